"""From attributes to a matrix of numbers: filling, one column for each label, centring and scaling."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.filters.projection import kernels

MOST_COLUMNS = 10_000  # a square matrix of this order takes 800 MB, and minutes to decompose


@dataclass(eq=False, kw_only=True, repr=False)
class Encoding:
    """How rows under `header` become numbers. Each array has an entry for each encoded column."""

    header: Dataset
    sources: Ints  # the attribute that the column comes from
    labels: Ints  # the label that it marks with 1, or -1 if it holds the attribute's own value
    fills: Floats  # the attribute's value where that is missing
    means: Floats
    scales: Floats

    @property
    def columns(self) -> list[str]:
        """The names of the encoded columns."""
        attributes = [self.header.attributes[source] for source in self.sources.tolist()]
        return [
            a.name if label < 0 else f"{a.name}={a.values[label]}"
            for a, label in zip(attributes, self.labels.tolist(), strict=True)
        ]

    def encode_rows(self, data: Dataset) -> Floats:
        out = np.empty((len(data), len(self.sources)))
        recipe = _recipe(self.sources, self.labels, self.fills)
        kernels.encode(read_only(data.matrix), recipe, read_only(self.means), read_only(self.scales), out)
        return out


def _recipe(sources: Ints, labels: Ints, fills: Floats) -> kernels.Recipe:
    return kernels.Recipe(sources.astype(np.int64), labels.astype(np.float64), fills.astype(np.float64))


def _all_columns(data: Dataset) -> tuple[Ints, Ints]:
    """The sources and labels of every column. An attribute of two labels gets one, for the second."""
    pairs = [
        (source, label)
        for source, count in enumerate(len(a.values) for a in data.attributes)
        if source != data.class_index
        for label in (range(count) if count > 2 else [1] if count == 2 else [-1])
    ]
    sources, labels = np.array(pairs, np.int64).reshape(-1, 2).T
    return sources, labels


def plain_encoding(data: Dataset) -> Encoding:
    """Every column, unscaled, with 0 for a missing value."""
    sources, labels = _all_columns(data)
    return Encoding(
        header=data.header(),
        sources=sources,
        labels=labels,
        fills=np.where(labels < 0, 0.0, -1.0),
        means=np.zeros(len(sources)),
        scales=np.ones(len(sources)),
    )


def _filled_columns(data: Dataset, matrix: Floats) -> tuple[Ints, Ints, Floats]:
    """The columns but for those of unused labels, each with its attribute's mean or commonest label."""
    sizes = np.array([len(a.values) for a in data.attributes])
    starts = np.where(sizes > 0, np.cumsum(sizes) - sizes, -1)
    sums, known, counts = np.zeros(len(sizes)), np.zeros(len(sizes)), np.zeros(sizes.sum() + 1, np.int64)
    kernels.tally(matrix, starts, sums, known, counts)
    fills = sums / np.maximum(known, 1)
    for source in np.flatnonzero(sizes):
        fills[source] = counts[starts[source] : starts[source] + sizes[source]].argmax()
    sources, labels = _all_columns(data)
    used = (labels < 0) | (counts[starts[sources] + labels.clip(0)] > 0)
    return sources[used], labels[used], fills[sources[used]]


def learn_encoding(data: Dataset, owner: str, scaled: Literal["all", "numeric", "none"]) -> Encoding:
    """The columns that vary in `data`, centred, with the `scaled` ones divided by their deviation."""
    if len(data) < 2:
        raise DataError(f"{owner} needs two rows or more to learn from, and one sample is all it has.")
    matrix = read_only(data.matrix)
    sources, labels, fills = _filled_columns(data, matrix)
    sums, squares, varies = np.zeros(len(sources)), np.zeros(len(sources)), np.zeros(len(sources), np.int64)
    # Weka calls a column constant by its bits, so rounding in a filled mean is enough to keep one.
    kernels.describe(matrix, _recipe(sources, labels, fills), sums, squares, varies, np.zeros((3, len(sums))))
    if len(wrong := sources[~np.isfinite(squares)]):
        raise DataError(
            f"{owner} cannot use attribute '{data.attributes[wrong[0]].name}': it holds infinity, or "
            "numbers too large to square. Make them missing, or rescale it."
        )
    kept = np.flatnonzero(varies)
    if not len(kept):
        raise DataError(f"{owner} has nothing to work on: no attribute besides the class varies.")
    if len(kept) > MOST_COLUMNS:
        raise DataError(
            f"{owner} takes at most {MOST_COLUMNS} columns, one for each number or label, but the data has "
            f"{len(kept)}. Remove attributes, starting with those of many labels."
        )
    deviations = np.sqrt(squares / (len(data) - 1))
    divided = (deviations > 0) & (labels < 0 if scaled == "numeric" else scaled == "all")
    return Encoding(
        header=data.header(),
        sources=sources[kept],
        labels=labels[kept],
        fills=fills[kept],
        means=sums[kept] / len(data),
        scales=np.where(divided, deviations, 1.0)[kept],
    )

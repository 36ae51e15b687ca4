"""ReliefF, which scores an attribute by how it tells a row from its nearest neighbours of other classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.options import at_least, option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.tables import is_sparse
from wekabridge.data.validation import label_counts
from wekabridge.errors import StricterThanWekaError, warn
from wekabridge.filters.cells import refuse_dense_table
from wekabridge.filters.selection.contract import Evaluator, Scores, input_columns
from wekabridge.filters.selection.relief_kernels import ScaledRows, Slots, add_samples
from wekabridge.javalike.exponential import exponentials
from wekabridge.javalike.random import generator, next_int32
from wekabridge.javalike.sorting import new_spare
from wekabridge.learners.lazy.distances import (
    COMPLETE,
    LABELS,
    POINTS_AT_ONCE,
    WITH_MISSING,
    Columns,
    add_sizes,
    unit_columns,
)
from wekabridge.progress import report

_NARROWEST = 1e-6


def _scale_numbers(values: Floats, is_number: Any, data: Dataset) -> None:
    """As in Weka, a zero that a sparse row omits does not count towards its column's range."""
    omitted = (values == 0) & data.sparse_rows if data.sparse_rows.any() else None
    counted = values if omitted is None else np.where(omitted, np.nan, values)
    lows, highs = np.fmin.reduce(counted, axis=1), np.fmax.reduce(counted, axis=1)
    widths = highs - lows
    if len(wrong := np.flatnonzero(is_number & (np.isinf(widths) | np.isinf(lows)))):
        raise StricterThanWekaError(
            f"ReliefF cannot score '{data.attributes[wrong[0]].name}': it holds infinity, or numbers too "
            "large. Make them missing."
        )
    omits_zeros = omitted is not None and omitted.any(axis=1)
    if len(lost := np.flatnonzero(is_number & (widths < _NARROWEST) & omits_zeros)):
        warn(
            "As in Weka, ReliefF does not see the zeros that sparse rows omit, so a column of 0 and 1 like "
            f"'{data.attributes[lost[0]].name}' scores 0. Use InfoGain, or dense rows."
        )
    for column in np.flatnonzero(is_number).tolist():
        line = values[column]
        line[:] = (line - lows[column]) / widths[column] if widths[column] >= _NARROWEST else line - line


def _scaled_rows(data: Dataset) -> ScaledRows:
    if is_sparse(data.cells):
        refuse_dense_table(len(data), len(data.attributes), "ReliefF")
    values, sizes = np.array(data.matrix.T, order="C"), label_counts(data)
    is_number = np.array([attribute.type == "numeric" for attribute in data.attributes])
    with np.errstate(all="ignore"):
        _scale_numbers(values, is_number, data)
    is_ignored = ~is_number & (sizes <= 0)
    # Such a column counts as one label, from which a missing one differs by 0.
    values[is_ignored] = np.where(np.isnan(values[is_ignored]), np.nan, 0.0)
    kinds = np.where(is_number, np.where(np.isnan(values).any(axis=1), WITH_MISSING, COMPLETE), LABELS)
    widths = np.where(is_number, 1.0, 1.0 - 1.0 / np.maximum(sizes, 1))
    n_classes, inputs = sizes[data.class_index], input_columns(data)
    groups = np.fmin(values[data.class_index], n_classes) if n_classes >= 0 else np.zeros(len(data))
    columns = unit_columns(kinds)._replace(widths=widths)
    return ScaledRows(values, columns, inputs[~is_ignored[inputs]], groups.astype(np.int64), data.class_index)


class ReliefFAttributeEvalScheme(Evaluator):
    classname = "weka.attributeSelection.ReliefFAttributeEval"

    by_rank: bool = option("-W", False, "Weigh the neighbours by their rank.", java="m_weightByDistance")
    n_samples: int = option(
        "-M", -1, "Rows to sample; -1 is every row.", java="m_sampleM", fuzz=(5, 40, 10**6)
    )
    random_state: int = seed_option("-D", help="Seed of the sample.", java="m_seed", role=None)
    n_neighbors: int = option(
        "-K", 10, "Neighbours of each class.", java="m_Knn", allowed=at_least(1), fuzz=(1, 3, 30)
    )
    sigma: int = option(
        "-A",
        2,
        "How slowly those weights fall. It turns on `-W`.",
        java="m_sigma",
        allowed=at_least(1),
        always_shown=lambda scheme: scheme.by_rank,
        fuzz=(1, 7),
    )

    @classmethod
    def _read_flags(cls, words: Sequence[str]) -> dict[str, Any]:
        values = super()._read_flags(words)
        return values | {"by_rank": True} if "sigma" in values else values

    def _check_together(self) -> None:
        if not self.by_rank:
            self._set("sigma", 2)

    def _samples(self, n_rows: int) -> Ints:
        if not 0 <= self.n_samples < n_rows:
            return np.arange(n_rows)
        random = generator(self.random_state)
        return np.array([abs(next_int32(random)) % n_rows for _ in range(self.n_samples)], np.int64)

    def _slots(self, n_groups: int, n_rows: int) -> Slots:
        k = min(self.n_neighbors, n_rows)
        steps = np.arange(k if self.by_rank else 0) / self.sigma
        return Slots(
            rows=np.empty((n_groups, k), np.int64),
            distances=np.empty((n_groups, k)),
            filled=np.empty(n_groups, np.int64),
            farthest=np.empty(n_groups + 1),
            shares=np.empty(k),
            by_rank=exponentials(-(steps * steps)),
            ranks=np.empty(k, np.int32),
            items=np.empty(k, np.int64),
            spare=new_spare(k),
        )

    def _merits(self, data: Dataset) -> Floats:
        rows, drawn = _scaled_rows(data), self._samples(len(data))
        n_classes = len(data.class_attribute.values)
        samples = drawn[~np.isnan(rows.values[data.class_index, drawn])]
        priors = np.bincount(rows.groups, minlength=n_classes)[:n_classes] / len(data)
        slots, totals = self._slots(max(n_classes, 1), len(data)), np.zeros((2, len(data.attributes)))
        lines, columns = rows.values[rows.inputs], Columns(*(each[rows.inputs] for each in rows.columns))
        for start in range(0, len(samples), POINTS_AT_ONCE):
            report(start / len(samples))
            at_hand = samples[start : start + POINTS_AT_ONCE]
            distances = np.zeros((len(at_hand), len(data)))
            add_sizes(lines, columns, np.ascontiguousarray(lines.T[at_hand]), distances)
            add_samples(rows, at_hand, priors, slots, distances, totals)
        with np.errstate(all="ignore"):
            if n_classes:
                return np.asarray(totals[0] * (1.0 / np.float64(len(drawn))))
            (alone, with_class), of_class = totals, totals[0, data.class_index]
            return np.asarray(with_class / of_class - (alone - with_class) / (len(drawn) - of_class))

    def score(self, data: Dataset) -> Scores:
        influence = "Equal influence nearest neighbours"
        if self.by_rank:
            influence = "Exponentially decreasing (with distance) influence for\n"
            influence += f"\tnearest neighbours. Sigma: {self.sigma}"
        text = (
            "\tReliefF Ranking Filter\n"
            f"\tInstances sampled: {'all' if self.n_samples == -1 else self.n_samples}\n"
            f"\tNumber of nearest neighbours (k): {self.n_neighbors}\n\t{influence}\n"
        )
        return Scores(text, self._merits(data))

"""SMOTE, as version 1.0.3 of Weka's package has it."""

import math
from dataclasses import replace
from typing import Any, Self

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.core.options import at_least, option, seed_option
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import refuse_row_weights
from wekabridge.data.validation import label_counts
from wekabridge.errors import DataError, StricterThanWekaError, did_you_mean, warn
from wekabridge.filters.cells import each_column, refuse_dense_table
from wekabridge.filters.sampling import SamplerScheme, class_codes
from wekabridge.filters.smote.neighbours import Points, nearest_rows
from wekabridge.javalike.random import generator, next_below, next_double, shuffle
from wekabridge.phrases import count_text


@inlined
def _commonest_label(labels: Floats, row: int, neighbours: Ints) -> float:
    """Among the row and all its neighbours; the first declared wins a tie."""
    best, most = 0.0, 0
    for candidate in range(-1, len(neighbours)):
        label = labels[row if candidate < 0 else neighbours[candidate]]
        count = int(labels[row] == label)
        for other in neighbours:
            count += labels[other] == label
        if count > most or (count == most and label < best):
            best, most = label, count
    return best


@kernel
def _make_rows(points: Points, nearest: Ints, bases: Ints, random: Ints, made: Floats) -> None:
    for i, row in enumerate(bases):
        other = nearest[row, next_below(random, nearest.shape[1])]
        for column in range(len(points.values)):
            values = points.values[column]
            if points.first_label[column] < 0:
                made[i, column] = values[row] + next_double(random) * (values[other] - values[row])
            else:
                made[i, column] = _commonest_label(values, row, nearest[row])


def _points(data: Dataset, members: Dataset) -> Points:
    """The members' inputs. Two labels are near if the classes share their rows alike, in all the data."""
    inputs = np.delete(np.arange(len(data.attributes)), data.class_index)
    sizes, classes = label_counts(data), class_codes(data)
    n_classes, is_nominal = sizes[data.class_index], sizes[inputs] >= 0
    shares = [np.empty((0, n_classes))]
    for column, labels in each_column(data, inputs[is_nominal]):
        cells = np.fmax(labels, 0).astype(np.int64) * n_classes + classes
        counts = np.bincount(cells, minlength=sizes[column] * n_classes).reshape(-1, n_classes)
        shares.append(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    first_label = np.full(len(inputs), -1)
    first_label[is_nominal] = np.cumsum(list(map(len, shares)))[:-1]
    values = np.ascontiguousarray(members.matrix.T[inputs])
    values[is_nominal] = np.fmax(values[is_nominal], 0)
    return Points(values, first_label, np.concatenate(shares))


def _with_new_rows(data: Dataset, cells: Floats) -> Dataset:
    """Weka's new rows are dense ones, even among sparse rows."""
    if isinstance(data.cells, np.ndarray):
        joined: Any = np.concatenate([data.cells, cells])
    else:
        from scipy.sparse import csr_array, vstack

        joined = csr_array(vstack([data.cells, csr_array(cells)], "csr"))
    sparse_rows: Bools = np.concatenate([data.sparse_rows, np.zeros(len(cells), bool)])
    return data.replace(cells=joined, weights=None, sparse_rows=sparse_rows)


class SMOTEScheme(SamplerScheme):
    classname = "weka.filters.supervised.instance.SMOTE"
    weka_package = "SMOTE"

    class_position: str = option(
        "-C",
        "0",
        "The class to add to, by its place among the labels from 1, `first` or `last`; or by a label that is "
        "none of those. 0 is the smallest class with rows.",
        java="m_ClassValueIndex",
        fuzz=("1", "last"),
    )
    k_neighbors: int = option(
        "-K", 5, "Number of neighbours.", java="m_NearestNeighbors", allowed=at_least(1), fuzz=(1, 3)
    )
    percent: float = option(
        "-P",
        100.0,
        "New rows, in percent of the class.",
        java="m_Percentage",
        allowed=at_least(0),
        fuzz=(30.0, 250.0),
    )
    # Weka's FilteredClassifier and MultiFilter leave this seed alone.
    random_state: int = seed_option(java="m_RandomSeed", role=None)

    def check(self, data: Dataset) -> None:
        super().check(data.replace(weights=None))
        try:
            refuse_row_weights(data, self.name)
        except DataError as error:
            # The package refuses them too. Weka 3.6 takes them, and gives new rows a weight of 1.
            raise StricterThanWekaError(str(error)) from None
        for attribute in data.attributes:
            if attribute.type in ("string", "relational"):
                raise StricterThanWekaError(
                    f"SMOTE cannot use the {attribute.type} attribute '{attribute.name}'. Remove it, or "
                    "put StringToWordVector or StringToNominal in front."
                )
            if attribute.type == "nominal" and not attribute.values:
                raise DataError(
                    f"SMOTE cannot use attribute '{attribute.name}', which has no labels. Remove it."
                )

    def _named_class(self, labels: tuple[str, ...]) -> int:
        """As in a range, what Weka can read as a position is never a label."""
        word = {"first": "1", "last": str(len(labels))}.get(self.class_position.lower(), self.class_position)
        if word.isascii() and word.isdigit() and 1 <= int(word[:12]) <= len(labels):
            if self.class_position in labels and labels.index(self.class_position) != int(word) - 1:
                warn(
                    f"SMOTE -C {self.class_position} is read as a position, so it adds to the class "
                    f"{labels[int(word) - 1]}. The class of that name is "
                    f"{labels.index(self.class_position) + 1}."
                )
            return int(word) - 1
        if word not in labels:
            raise DataError(
                f"SMOTE -C {word} is no label of the class, and no number from 1 to {len(labels)}."
                f"{did_you_mean(word, labels)}"
            )
        return labels.index(word)

    def with_column_numbers(self, data: Dataset) -> Self:
        if self.class_position in ("0", "first", "last"):
            return self
        return replace(self, class_position=str(self._named_class(data.class_attribute.values) + 1))

    def _class_and_k(self, data: Dataset) -> tuple[int, int]:
        labels, classes, k = data.class_attribute.values, data.column(data.class_index), self.k_neighbors
        if self.class_position == "0":
            counts = np.bincount(classes[~np.isnan(classes)].astype(np.int64), minlength=len(labels))
            if not counts.any():
                raise StricterThanWekaError("SMOTE has no row with a class to learn from.")
            label = int(np.where(counts > 0, counts, len(data) + 1).argmin())
            count, k = counts[label], min(k, counts[label] - 1)
            advice = "Remove that class, or name another with -C"
        else:
            label = self._named_class(labels)
            count = np.count_nonzero(class_codes(data) == label)
            advice = "Lower -K, or name another class with -C"
        if k < 1 or 0 < count <= k:
            raise StricterThanWekaError(
                f"SMOTE needs {max(k, 1) + 1} training rows or more of the class {labels[label]}, which has "
                f"{count_text(count, 'row')}. {advice}."
            )
        return label, int(k)

    def _sample(self, data: Dataset) -> tuple[Dataset, Ints]:
        label, k = self._class_and_k(data)
        members, random = np.flatnonzero(class_codes(data) == label), generator(self.random_state)
        self._check_size(len(data) + self.percent / 100 * len(members), data)
        if not isinstance(data.cells, np.ndarray):
            refuse_dense_table(len(members), len(data.attributes), self.name)
        fraction, each = math.modf(self.percent / 100)
        yields = np.full(len(members), int(each))
        if n_extra := int(fraction * len(members)):
            shuffle(order := np.arange(len(members)), random)
            yields[order[:n_extra]] += 1
        bases, points = np.repeat(np.arange(len(members)), yields), _points(data, data.take(members))
        made = np.empty((len(bases), len(points.values)))
        if len(bases):
            _make_rows(points, nearest_rows(points, k), bases, random, made)
        rows = _with_new_rows(data, np.insert(made, data.class_index, label, axis=1))
        return rows, np.concatenate([np.arange(len(data)), members[bases]])

"""The rule that each attribute would make."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekabridge import progress
from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.data.dense import dense_cells
from wekabridge.data.requirements import refuse_infinite_and_missing
from wekabridge.data.validation import label_counts
from wekabridge.learners.rules.one_r.branches import Buckets, count_labels, fill_buckets, new_class_counts
from wekabridge.learners.rules.one_r.model import NO_BRANCH
from wekabridge.learners.rules.one_r.sorting import sorted_columns

_LARGEST = np.finfo(np.float64).max
_MOST_COUNTS = 1 << 16  # that are held at once, unless one attribute needs more


class Candidate(NamedTuple):
    """Fields of a `OneRModel`."""

    column: int
    thresholds: Floats
    labels: Ints
    missing_label: int
    n_right: int


def _missing_branch(counts: Ints) -> tuple[int, int]:
    """Its class, and the rows that it gets right."""
    label = int(counts.argmax())
    return label if counts[label] else NO_BRANCH, int(counts[label])


def _nominal_candidates(data: Dataset, matrix: Floats, columns: Ints, classes: Ints) -> Iterator[Candidate]:
    """The first best of each group of columns that are counted together."""
    sizes = label_counts(data)
    n_classes, widest = sizes[data.class_index], sizes[columns].max()
    step = max(1, _MOST_COUNTS // (n_classes * (widest + 1)))
    for first in range(0, len(columns), step):
        group = columns[first : first + step]
        counts = np.zeros((n_classes, len(group), sizes[group].max() + 1), np.int64)
        count_labels(matrix, group, sizes[group].astype(float), classes, counts)
        scores = counts.max(axis=0).sum(axis=1)
        best = scores.argmax()
        n_labels = sizes[group[best]]
        labels = counts[:, best, :n_labels].argmax(axis=0)
        missing_label = _missing_branch(counts[:, best, n_labels])[0]
        yield Candidate(int(group[best]), np.zeros(0), labels, missing_label, int(scores[best]))


def _numeric_candidates(
    data: Dataset, matrix: Floats, columns: Ints, classes: Ints, least_count: int
) -> Iterator[Candidate]:
    """Each that is better than those before it. Weka fails on a column with no known value; this skips it."""
    n_classes, most_right = len(data.class_attribute.values), 0
    counts = new_class_counts(n_classes), new_class_counts(n_classes)
    buckets = Buckets(*np.empty((2, len(data)), np.int64))
    for number, (column, values, known, missing) in enumerate(sorted_columns(matrix, columns)):
        progress.report(number / len(columns))
        if not len(known):
            continue
        n_buckets, n_right = fill_buckets(values, known, classes, least_count, *counts, buckets)
        missing_label = NO_BRANCH
        if len(missing):
            if values[known[-1]] >= _LARGEST:
                refuse_infinite_and_missing(data.attributes[column])
            missing_label, n_missing_right = _missing_branch(np.bincount(classes[missing]))
            n_right += n_missing_right
        if n_right > most_right:
            most_right, ends = n_right, buckets.ends[: n_buckets - 1]
            with np.errstate(over="ignore", invalid="ignore"):
                thresholds = (values[known[ends - 1]] + values[known[ends]]) / 2
            yield Candidate(column, thresholds, buckets.labels[:n_buckets].copy(), missing_label, n_right)


def best_candidate(data: Dataset, least_count: int) -> Candidate | None:
    """That of the first attribute which gets most rows right. Every row of `data` has a class."""
    matrix, inputs = dense_cells(data), np.delete(np.arange(len(data.attributes)), data.class_index)
    classes, is_nominal = matrix[:, data.class_index].astype(np.uint32), label_counts(data)[inputs] >= 0
    candidates: list[Candidate] = []
    if is_nominal.any():
        candidates += _nominal_candidates(data, matrix, inputs[is_nominal], classes)
    if not is_nominal.all():
        candidates += _numeric_candidates(data, matrix, inputs[~is_nominal], classes, least_count)
    return max(candidates, key=lambda candidate: (candidate.n_right, -candidate.column), default=None)

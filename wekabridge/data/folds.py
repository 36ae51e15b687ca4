"""Weka's way of dealing rows into folds, which evaluation and several learners share."""

import numpy as np

from wekabridge.arrays import Floats, Ints, codes_of
from wekabridge.compiled import kernel


@kernel
def group_by_class(rows: Ints, labels: Ints) -> None:
    # Not a stable sort: the swaps disturb the rows that are still to be grouped.
    position = 0
    while position < len(rows):
        label = labels[rows[position]]
        position += 1
        for other in range(position, len(rows)):
            if labels[rows[other]] == label:
                rows[position], rows[other] = rows[other], rows[position]
                position += 1


def stratify_rows(rows: Ints, classes: Floats, n_folds: int) -> Ints:
    """`rows` reordered so that each fold gets its share of each class. Missing is a class of its own."""
    grouped = rows.astype(np.int64)
    group_by_class(grouped, codes_of(classes))
    return np.concatenate([grouped[fold::n_folds] for fold in range(n_folds)])


def split_fold(rows: Ints, n_folds: int, fold: int) -> tuple[Ints, Ints]:
    """The training rows and the test rows of one fold, both in the order of `rows`."""
    size, longer = divmod(len(rows), n_folds)
    start = fold * size + min(fold, longer)
    stop = start + size + (fold < longer)
    return np.concatenate([rows[:start], rows[stop:]]), rows[start:stop]

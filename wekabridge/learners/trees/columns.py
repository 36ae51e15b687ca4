"""Training data in the form that the learners scan: each value replaced by its rank."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined
from wekabridge.javalike.items import rank_of, row_of

MISSING = 2**31 - 1  # the rank of a missing value, which sorts last
NUMERIC = -1  # in place of a number of labels


class Columns(NamedTuple):
    matrix: Floats  # [row, attribute], read-only
    inputs: Ints  # the attributes other than the class
    n_labels: Ints  # by attribute
    ranks: Ints  # [attribute, row]; for a nominal attribute, the label's index
    distinct: Floats  # [attribute's slot, rank]: the values, ascending
    n_distinct: Ints  # by attribute
    slot: Ints  # by attribute: which of the numeric attributes it is
    label: Ints  # by row: the class, if it is nominal
    target: Floats  # by row: the class's value
    n_classes: int  # 0 for a numeric class
    widest: int  # the most branches that a test can have
    spread: int  # the most extra rows that one split can make by copying those with missing values
    extreme: bool  # whether some midpoint may overflow, so that a test need not part the rows as scored


class RowValues(NamedTuple):
    """What is summed over rows, by row."""

    label: Ints  # some learners number the classes afresh at each node
    target: Floats
    weight: Floats  # in the node being visited
    packed: Ints  # [row]: the label and the weight's whole part, side by side for the hottest loops


def new_row_values(columns: Columns, weights: Floats) -> RowValues:
    packed = np.empty((len(weights), 2), np.uint32)
    packed[:, 0], packed[:, 1] = columns.label, np.minimum(weights, 2**31)
    return RowValues(columns.label.copy(), columns.target, weights.astype(np.float64), packed)


@inlined
def value_of(columns: Columns, attribute: int, item: int) -> float:
    return float(columns.matrix[row_of(item), attribute])


@inlined
def count_known(items: Ints) -> int:
    """How many of the sorted `items` come before those with a missing value."""
    known = len(items)
    while known and rank_of(items[known - 1]) == MISSING:
        known -= 1
    return known

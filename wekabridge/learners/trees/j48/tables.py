"""J48's table of class weights by branch.

The last line holds the class totals and the last column the branch totals. Each is a running sum of
its own, as in Weka, because its rounding shows in the probabilities.
"""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import MISSING, RowValues
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy, total


@inlined
def majority(counts: Floats) -> int:
    """The heaviest class. A later class must be heavier by more than the tolerance."""
    best, most = 0, 0.0
    for c in range(len(counts)):
        if counts[c] - most > EPSILON:
            best, most = c, counts[c]
    return best


@kernel
def _fill_majorities(counts: Floats, labels: Ints) -> None:
    for line in range(len(counts)):
        labels[line] = majority(counts[line])


def majorities(counts: Floats) -> Ints:
    """The `majority` of each line."""
    labels = np.empty(len(counts), np.int64)
    _fill_majorities(np.ascontiguousarray(counts), labels)
    return labels


def tolerant_labels(probabilities: Floats) -> Ints:
    """The labels that J48 and PART give when asked for one. Their best so far starts at -1, not at 0."""
    return majorities(probabilities + 1.0)


@inlined
def error_of(counts: Floats, weight: float) -> float:
    return float(weight - counts[majority(counts)])


@routine
def tally_known(table: Floats, items: Ints, side: Ints, row_values: RowValues) -> None:
    """Fill the table from the rows whose `side` is known."""
    branches, classes = table.shape[0] - 1, table.shape[1] - 1
    table[:] = 0.0
    known = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        b, c, w = np.uint32(side[row]), row_values.label[row], row_values.weight[row]
        if b != MISSING:
            table[b, c] += w
            table[b, classes] += w
            table[branches, c] += w
            known += w
    table[branches, classes] = known


@inlined
def add_totals(table: Floats, counts: Floats, weight: float) -> None:
    """Fill in the totals for rows of these class weights. Only exact sums can do without running ones."""
    branches, classes = table.shape[0] - 1, table.shape[1] - 1
    for b in range(branches):
        table[b, classes] = total(table[b, :classes])
    copy(counts, table[branches])
    table[branches, classes] = weight


@routine
def tally_cut(table: Floats, items: Ints, position: int, row_values: RowValues) -> None:
    """Fill a two-branch table from sorted known `items`, of which `position` go to the first branch."""
    classes = table.shape[1] - 1
    table[:] = 0.0
    table[0, classes] = add_class_weights(items[:position], row_values, table[0, :classes])
    table[1, classes] = add_class_weights(items[position:], row_values, table[1, :classes])
    copy(table[0], table[2])
    add_class_weights(items[position:], row_values, table[2, :classes])
    table[2, classes] += table[1, classes]


@routine
def share_missing(table: Floats, items: Ints, side: Ints, row_values: RowValues, shares: Floats) -> None:
    """Spread the rows whose `side` is missing over the branches, then work out the branches' shares."""
    branches, classes = table.shape[0] - 1, table.shape[1] - 1
    known = table[branches, classes]
    for b in range(branches):
        shares[b] = 1.0 / branches if abs(known) < EPSILON else table[b, classes] / known
    for i in range(len(items)):
        row = row_of(items[i])
        if side[row] == MISSING:
            c, w = row_values.label[row], row_values.weight[row]
            table[branches, c] += w
            table[branches, classes] += w
            for b in range(branches):
                table[b, c] += shares[b] * w
                table[b, classes] += shares[b] * w
    for b in range(branches):
        shares[b] = table[b, classes] / table[branches, classes]

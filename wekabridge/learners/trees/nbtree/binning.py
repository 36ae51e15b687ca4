"""Cutting numeric attributes into bins by Fayyad and Irani's minimum description length."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.javalike.logarithm import LN2, ln
from wekabridge.learners.trees.columns import Columns, RowValues
from wekabridge.learners.trees.entropy import Cuts, Terms, new_cuts
from wekabridge.learners.trees.gains import Known, best_cut, prior_entropy
from wekabridge.learners.trees.nbtree.bayes import UNKNOWN
from wekabridge.learners.trees.sums import add_class_weights


class Cutter(NamedTuple):
    """Work space."""

    counts: Floats  # a table of one line
    walk: Floats
    table: Floats
    screen: Cuts
    ends: Ints  # of the runs that wait to be cut


def new_cutter(columns: Columns, n_rows: int) -> Cutter:
    counts, walk, table = np.empty((3, 2, columns.n_classes))
    return Cutter(
        counts[:1], walk, table, new_cuts(n_rows, columns.n_classes), np.empty(n_rows + 1, np.int64)
    )


@inlined
def _log2(x: float) -> float:
    return ln(x) / LN2 if x < np.inf else x


@inlined
def _n_classes(counts: Floats) -> int:
    """Weka counts a class of which subtraction has left only a rounding error."""
    present = 0
    for c in range(len(counts)):
        present += counts[c] > 0
    return present


@routine
def _accepted_cut(items: Ints, row_values: RowValues, terms: Terms, cutter: Cutter) -> int:
    """The position of the best cut of sorted known `items`, or 0 if it does not pay for its description."""
    if rank_of(items[0]) == rank_of(items[-1]):
        return 0
    counts, table = cutter.counts[0], cutter.table
    counts[:] = 0.0
    weight = add_class_weights(items, row_values, counts)
    k, entropy = _n_classes(counts), prior_entropy(cutter.counts, terms)
    if k < 2:
        return 0
    position_bits, class_bits = _log2(len(items) - 1.0), _log2(3.0**k - 2)
    least_price = (position_bits + class_bits - k * entropy) * LN2
    # Weka ranks these cuts by their entropy alone, which rounds otherwise than their gain.
    known = Known(counts, weight, entropy)
    position, score = best_cut(
        items, row_values, known, cutter.walk, table, terms, cutter.screen, least_price, 0.0
    )
    if not position:
        return 0
    gain = entropy + score
    left = _n_classes(table[0]) * prior_entropy(table[:1], terms)
    right = _n_classes(table[1]) * prior_entropy(table[1:], terms)
    price = position_bits + (class_bits - (k * entropy - right - left))
    return position if gain > 0 and gain > price / weight else 0


@routine
def find_cuts(
    items: Ints, values: Floats, row_values: RowValues, terms: Terms, cutter: Cutter, cuts: Floats
) -> int:
    """Write the ascending cuts of sorted known `items`, and say how many. `values` is by rank."""
    start, found, waiting = 0, 0, 1
    cutter.ends[0] = len(items)
    while start < len(items):
        end = cutter.ends[waiting - 1]
        position = _accepted_cut(items[start:end], row_values, terms, cutter)
        if position:
            cutter.ends[waiting] = start + position
            waiting += 1
            continue
        if end < len(items):
            cuts[found] = (values[rank_of(items[end - 1])] + values[rank_of(items[end])]) / 2
            found += 1
        start, waiting = end, waiting - 1
    return found


@routine
def assign_bins(items: Ints, n_known: int, values: Floats, cuts: Floats, bins: Ints, attribute: int) -> None:
    """Give each of the sorted `items` the number of cuts below its value."""
    below = 0
    for i in range(n_known):
        while below < len(cuts) and cuts[below] < values[rank_of(items[i])]:
            below += 1
        bins[row_of(items[i]), attribute] = below
    for i in range(n_known, len(items)):
        bins[row_of(items[i]), attribute] = UNKNOWN

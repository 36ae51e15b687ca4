"""Cutting numeric attributes into bins by Fayyad and Irani's minimum description length."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.javalike.items import rank_of
from wekabridge.javalike.logarithm import LN2, ln
from wekabridge.learners.trees.columns import Columns, RowValues
from wekabridge.learners.trees.entropy import Terms
from wekabridge.learners.trees.gains import Known, best_cut, prior_entropy
from wekabridge.learners.trees.screen import Cuts, new_cuts
from wekabridge.learners.trees.sums import add_class_weights


class Cutter(NamedTuple):
    """Work space."""

    counts: Floats  # a table of one line
    walk: Floats
    table: Floats
    screen: Cuts
    ends: Ints  # of the runs that wait to be cut
    counts_gaps: bool  # a cut's place is a gap between distinct values, and not between any two rows


def new_cutter(columns: Columns, n_rows: int, counts_gaps: bool = False) -> Cutter:
    counts, walk, table = np.empty((3, 2, columns.n_classes))
    return Cutter(
        counts[:1],
        walk,
        table,
        new_cuts(n_rows, columns.n_classes),
        np.empty(n_rows + 1, np.int64),
        counts_gaps,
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


@inlined
def count_gaps(items: Ints) -> int:
    gaps = 0
    for i in range(len(items) - 1):
        gaps += rank_of(items[i]) != rank_of(items[i + 1])
    return gaps


@routine
def best_split(items: Ints, row_values: RowValues, terms: Terms, cutter: Cutter, priced: bool) -> int:
    """The position of the best cut of sorted known `items`. It is 0 if that gains nothing or, if it is
    `priced`, does not pay for its description. The cutter is left with the run's counts and the cut's table.
    """
    if rank_of(items[0]) == rank_of(items[-1]):
        return 0
    counts, table = cutter.counts[0], cutter.table
    counts[:] = 0.0
    weight = add_class_weights(items, row_values, counts)
    k, entropy = _n_classes(counts), prior_entropy(cutter.counts, terms)
    if k < 2:
        return 0
    n_places = count_gaps(items) if cutter.counts_gaps else len(items) - 1
    position_bits, class_bits = _log2(float(n_places)), _log2(3.0**k - 2)
    least_price = (position_bits + class_bits - k * entropy) * LN2 if priced else 0.0
    # Weka ranks these cuts by their entropy alone, which rounds otherwise than their gain.
    known = Known(counts, weight, entropy)
    position, score = best_cut(
        items, row_values, known, cutter.walk, table, terms, cutter.screen, least_price, 0.0
    )
    gain = entropy + score
    if not position or not gain > 0:
        return 0
    left = _n_classes(table[0]) * prior_entropy(table[:1], terms)
    right = _n_classes(table[1]) * prior_entropy(table[1:], terms)
    price = position_bits + (class_bits - (k * entropy - right - left))
    return position if gain > price / weight or not priced else 0


@routine
def find_cuts(
    items: Ints, values: Floats, row_values: RowValues, terms: Terms, cutter: Cutter, cuts: Floats
) -> int:
    """Write the ascending cuts of sorted known `items`, and say how many. `values` is by rank."""
    start, found, waiting = 0, 0, 1
    cutter.ends[0] = len(items)
    while start < len(items):
        end = cutter.ends[waiting - 1]
        position = best_split(items[start:end], row_values, terms, cutter, True)
        if position:
            cutter.ends[waiting] = start + position
            waiting += 1
            continue
        if end < len(items):
            cuts[found] = (values[rank_of(items[end - 1])] + values[rank_of(items[end])]) / 2
            found += 1
        start, waiting = end, waiting - 1
    return found

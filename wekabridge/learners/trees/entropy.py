"""Entropy terms, and a fast screen that scores every cut of a sorted attribute."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, signed, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.javalike.logarithm import LN2, ln, split_exponent
from wekabridge.learners.trees.columns import RowValues

_BLOCK = 256  # rows whose terms are taken at once; the block stays in the first-level cache


class Terms(NamedTuple):
    """How a learner takes x ln x."""

    table: Floats  # for the whole numbers from 0
    floor: float  # the term is 0 below this
    whole: bool  # whether every sum of weights is in the table


class Cuts(NamedTuple):
    """The places where a sorted list's value changes, as `screen` leaves them."""

    position: Ints  # rows to the left
    left_weight: Floats
    impurity: Floats  # the two sides' entropies times their weights, in nats
    by_class: Floats  # work space
    whole_by_class: Ints
    block: Floats


@kernel
def _fill(table: Floats) -> None:
    table[0] = 0.0
    for i in range(1, len(table)):
        table[i] = i * ln(float(i))


def new_terms(total_weight: float, n_rows: int, floor: float, whole: bool) -> Terms:
    table = np.empty(2 + int(total_weight if whole else n_rows))
    _fill(table)
    return Terms(table, floor, whole)


def new_cuts(n_rows: int, n_classes: int) -> Cuts:
    return Cuts(
        position=np.empty(n_rows, np.uint32),
        left_weight=np.empty(n_rows),
        impurity=np.empty(n_rows),
        by_class=np.empty((3, n_classes)),
        whole_by_class=np.empty((2, n_classes), np.uint64),
        block=np.empty(4 * _BLOCK),
    )


@inlined
def term(terms: Terms, x: float) -> float:
    """x ln x, with the same bits as in Java."""
    if terms.whole:
        return float(terms.table[unsigned(signed(x))])
    if x < terms.floor:
        return 0.0
    if x < len(terms.table) and x == signed(x):
        return float(terms.table[unsigned(signed(x))])
    return x * ln(x)


@inlined
def impurity_of(terms: Terms, counts: Floats, weight: float) -> float:
    """The entropy of class weights times their total `weight`, in nats."""
    result = term(terms, weight)
    for c in range(len(counts)):
        result -= term(terms, counts[c])
    return result


@inlined
def _near_term(x: float, floor: float) -> float:
    """x ln x to about 14 digits, by a series with no calls or look-ups, so that loops vectorise."""
    exponent, u = split_exponent(x)
    s = (u - 1.0) / (u + 1.0)
    z = s * s
    series = 1 / 9 + z * (1 / 11 + z * (1 / 13 + z * (1 / 15 + z * (1 / 17))))
    series = 1.0 + z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * series)))
    result = x * (exponent * LN2 + 2.0 * s * series)
    return result if x >= floor else 0.0


@inlined
def _lesser(least: float, impurity: float, counts: bool) -> float:
    """A branch on `counts` would be mispredicted on few-valued data."""
    impurity += (1 - counts) * 1e300
    return impurity if impurity < least else least


@routine
def _screen_whole(
    items: Ints, row_values: RowValues, counts: Floats, table: Floats, cuts: Cuts
) -> tuple[int, float]:
    left, right = cuts.whole_by_class[0], cuts.whole_by_class[1]
    moved = remaining = unsigned(0)
    cells = 0.0
    for c in range(len(counts)):
        left[c], right[c] = 0, signed(counts[c])
        remaining += right[c]
        cells += table[right[c]]
    found, least = 0, np.inf
    for i in range(len(items) - 1):
        row = row_of(items[i])
        c, w = row_values.packed[row, 0], unsigned(row_values.packed[row, 1])
        had, kept = left[c], right[c]
        left[c], right[c] = had + w, kept - w
        cells += (table[had + w] + table[kept - w]) - (table[had] + table[kept])
        moved += w
        remaining -= w
        at = unsigned(found)
        cuts.position[at], cuts.left_weight[at] = i + 1, signed(moved)
        impurity = cuts.impurity[at] = table[moved] + table[remaining] - cells
        parts = rank_of(items[i]) != rank_of(items[i + 1])
        found, least = found + parts, _lesser(least, impurity, parts)
    return found, least


@routine
def _screen_fractions(
    items: Ints, row_values: RowValues, counts: Floats, floor: float, cuts: Cuts
) -> tuple[int, float]:
    left, right, last_terms = cuts.by_class[0], cuts.by_class[1], cuts.by_class[2]
    moved = remaining = cells = 0.0
    for c in range(len(counts)):
        left[c], right[c] = 0.0, counts[c]
        last_terms[c] = _near_term(counts[c], floor) if counts[c] else 0.0
        remaining += counts[c]
        cells += last_terms[c]
    found, least = 0, np.inf
    for first in range(0, len(items) - 1, _BLOCK):
        part = items[first : first + _BLOCK + 1]
        block = cuts.block[: 4 * (len(part) - 1)]
        noted = found
        for i in range(len(part) - 1):
            row = row_of(part[i])
            c, w = row_values.label[row], row_values.weight[row]
            left[c] += w
            right[c] -= w
            moved += w
            remaining -= w
            block[4 * i], block[4 * i + 1], block[4 * i + 2], block[4 * i + 3] = (
                left[c],
                right[c],
                moved,
                remaining,
            )
            cuts.position[unsigned(noted)], cuts.left_weight[unsigned(noted)] = first + i + 1, moved
            noted += rank_of(part[i]) != rank_of(part[i + 1])
        for j in range(len(block)):
            block[j] = _near_term(block[j], floor)
        for i in range(len(part) - 1):
            c, pair = row_values.label[row_of(part[i])], block[4 * i] + block[4 * i + 1]
            cells += pair - last_terms[c]
            last_terms[c] = pair
            impurity = cuts.impurity[unsigned(found)] = block[4 * i + 2] + block[4 * i + 3] - cells
            parts = rank_of(part[i]) != rank_of(part[i + 1])
            found, least = found + parts, _lesser(least, impurity, parts)
    return found, least


@inlined
def screen(items: Ints, row_values: RowValues, counts: Floats, terms: Terms, cuts: Cuts) -> tuple[int, float]:
    """Fill `cuts` for sorted known `items` of class weights `counts`. Gives their number and least impurity.

    Moving a row across changes two cells of the table, so a cut costs the same for any number of
    classes. Impurities are good to about 1e-12 of the rows' weight.
    """
    if terms.whole:
        return _screen_whole(items, row_values, counts, terms.table, cuts)
    return _screen_fractions(items, row_values, counts, terms.floor, cuts)

"""The terms that entropies are made of: x ln x, exactly and nearly."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, kernel, routine, signed, unsigned
from wekabridge.javalike.logarithm import LN2, ln, split_exponent


class Terms(NamedTuple):
    """How a learner takes x ln x."""

    table: Floats  # for the whole numbers from 0
    floor: float  # the term is 0 below this
    whole: bool  # whether every sum of weights is in the table


@kernel
def _fill(table: Floats) -> None:
    table[0] = 0.0
    for i in range(1, len(table)):
        table[i] = i * ln(float(i))


def new_terms(total_weight: float, n_rows: int, floor: float, whole: bool) -> Terms:
    table = np.empty(2 + int(total_weight if whole else n_rows))
    _fill(table)
    return Terms(table, floor, whole)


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
def near_term(x: float, floor: float) -> float:
    """x ln x to about 14 digits, by a series with no calls or look-ups, so that loops vectorise."""
    exponent, u = split_exponent(x)
    s = (u - 1.0) / (u + 1.0)
    z = s * s
    series = 1 / 9 + z * (1 / 11 + z * (1 / 13 + z * (1 / 15 + z * (1 / 17))))
    series = 1.0 + z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * series)))
    result = x * (exponent * LN2 + 2.0 * s * series)
    return result if x >= floor else 0.0


@routine
def take_near_terms(weights: Floats, floor: float) -> None:
    """Replace each weight by its `near_term`."""
    for i in range(len(weights)):
        weights[i] = near_term(weights[i], floor)

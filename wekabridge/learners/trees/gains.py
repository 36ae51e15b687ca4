"""Scoring an attribute for a nominal class by plain information gain, as RandomTree and REPTree do.

Gains are compared with no tolerance and many are equal on paper, so the formulas here must round
exactly as Weka's do: do not reorder or simplify them. A table has a line for each branch.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.javalike.logarithm import LN2
from wekabridge.learners.trees.columns import MISSING, RowValues
from wekabridge.learners.trees.entropy import Terms, term
from wekabridge.learners.trees.screen import Cuts, screen
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy, subtract_class_weights, total

_MARGIN = 1e-9  # of the rows' weight: far above the screen's error, so the true best is never screened out


@routine
def prior_entropy(table: Floats, terms: Terms) -> float:
    result = weight = 0.0
    for c in range(table.shape[1]):
        column = 0.0
        for b in range(table.shape[0]):
            column += table[b, c]
        result -= term(terms, column)
        weight += column
    return 0.0 if abs(weight) < EPSILON else (result + term(terms, weight)) / (weight * LN2)


@routine
def branch_entropy(table: Floats, terms: Terms) -> float:
    result = weight = 0.0
    for b in range(table.shape[0]):
        line = 0.0
        for c in range(table.shape[1]):
            result += term(terms, table[b, c])
            line += table[b, c]
        result -= term(terms, line)
        weight += line
    return 0.0 if abs(weight) < EPSILON else -result / (weight * LN2)


@inlined
def has_one_label(items: Ints, codes: Ints) -> bool:
    i = len(items) - 1
    while i > 0 and codes[row_of(items[unsigned(i)])] == codes[row_of(items[0])]:
        i -= 1
    return i <= 0


@inlined
def tally_labels(table: Floats, items: Ints, codes: Ints, row_values: RowValues, missing: Ints) -> int:
    """Fill the table from the known rows. The others go into `missing`, and their number is returned."""
    table[:] = 0.0
    n_missing = 0
    for i in range(len(items)):
        row = row_of(items[i])
        if codes[row] != MISSING:
            table[np.uint32(codes[row]), row_values.label[row]] += row_values.weight[row]
        else:
            missing[unsigned(n_missing)] = items[i]
            n_missing += 1
    return n_missing


@inlined
def margin_of(weight: float) -> float:
    """How far above the least a screened impurity may lie, and yet be the best."""
    return _MARGIN * weight if weight > 2 * EPSILON else np.inf  # a lighter table scores 0 at every cut


class Known(NamedTuple):
    """Rows whose value is known."""

    counts: Floats  # by class
    weight: float
    entropy: float


@inlined
def best_cut(
    items: Ints,
    row_values: RowValues,
    known: Known,
    walk: Floats,
    table: Floats,
    terms: Terms,
    cuts: Cuts,
    to_beat: float,
    prior: float,
) -> tuple[int, float]:
    """The position and gain of the best cut in sorted known `items`, with its table left in `table`.

    The gain is `prior` less the cut's entropy. The position is 0 if no cut can lower the impurity by
    `to_beat`, which the screen alone can tell. `walk` is a table to work in.
    """
    margin = margin_of(known.weight)
    ceiling = known.entropy * known.weight * LN2 - to_beat + margin
    found, least = screen(items, row_values, known.counts, terms, cuts, ceiling, margin)
    if least > ceiling:
        return 0, 0.0

    walk[0] = 0.0
    copy(known.counts, walk[1])
    best_gain, best, moved = -np.inf, 0, 0
    for k in range(found):
        if cuts.impurity[k] <= least + margin:
            part = items[moved : cuts.position[k]]
            add_class_weights(part, row_values, walk[0])
            if terms.whole:
                for c in range(len(known.counts)):
                    walk[1, c] = known.counts[c] - walk[0, c]
            else:
                subtract_class_weights(part, row_values, walk[1])
            moved += len(part)
            gain = prior - branch_entropy(walk, terms)
            if gain > best_gain:
                best_gain, best = gain, moved
                copy(walk[0], table[0])
                copy(walk[1], table[1])
    return best, best_gain


@inlined
def set_shares(table: Floats, shares: Floats, least_known: float) -> None:
    branches = len(table)
    for b in range(branches):
        shares[b] = total(table[b])
    known = total(shares[:branches])
    for b in range(branches):
        shares[b] = 1.0 / branches if known < least_known else shares[b] / known


@inlined
def completed_gain(
    table: Floats, shares: Floats, missing: Ints, row_values: RowValues, terms: Terms
) -> float:
    """Spread the rows with a `missing` value over the table, and return its gain."""
    for i in range(len(missing)):
        row = row_of(missing[i])
        for b in range(len(table)):
            table[b, row_values.label[row]] += shares[b] * row_values.weight[row]
    return prior_entropy(table, terms) - branch_entropy(table, terms)

"""Scoring an attribute for a nominal class by plain information gain, as RandomTree and REPTree do.

Gains are compared with no tolerance and many are equal on paper, so the formulas here must round
exactly as Weka's do: do not reorder or simplify them. A table has a line for each branch.
"""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.javalike.logarithm import LN2
from wekabridge.trees.columns import MISSING, Cases, row_of
from wekabridge.trees.entropy import Cuts, Terms, impurity_of, screen, term
from wekabridge.trees.sums import EPSILON, copy, total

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
def tally_labels(table: Floats, items: Ints, codes: Ints, cases: Cases) -> None:
    table[:] = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        if codes[row] != MISSING:
            table[np.uint32(codes[row]), cases.label[row]] += cases.weight[row]


@inlined
def best_cut(
    items: Ints,
    cases: Cases,
    walk: Floats,
    table: Floats,
    terms: Terms,
    cuts: Cuts,
    to_beat: float,
    by_gain: bool,
) -> int:
    """The position of the best cut in sorted known `items`, with its table left in `table`.

    `walk` is a table with all the items in its second line. The result is 0 if no cut can lower the
    impurity by `to_beat`, which the screen alone can tell. Cuts are ranked `by_gain`, or else by
    their entropy alone, which rounds otherwise.
    """
    impurities = cuts.impurity[: screen(items, cases, walk[1], terms, cuts)]
    least = np.inf
    for k in range(len(impurities)):
        least = impurities[k] if impurities[k] < least else least
    known = total(walk[1])
    margin = _MARGIN * known if known > 2 * EPSILON else np.inf  # a lighter table scores 0 at every cut
    if impurity_of(terms, walk[1], known) - least + margin < to_beat:
        return 0

    prior, best_gain, best, moved = prior_entropy(walk, terms) if by_gain else 0.0, -np.inf, 0, 0
    for k in range(len(impurities)):
        if impurities[k] <= least + margin:
            part = items[moved : cuts.position[k]]
            for i in range(len(part)):
                row = row_of(part[i])
                walk[0, cases.label[row]] += cases.weight[row]
                walk[1, cases.label[row]] -= cases.weight[row]
            moved += len(part)
            gain = prior - branch_entropy(walk, terms)
            if gain > best_gain:
                best_gain, best = gain, moved
                copy(walk[0], table[0])
                copy(walk[1], table[1])
    return best


@inlined
def completed_gain(
    table: Floats, shares: Floats, items: Ints, ranks: Ints, cases: Cases, terms: Terms, least_known: float
) -> float:
    """Set the shares, spread the `items` whose rank is missing over the table, and return its gain."""
    branches = len(table)
    for b in range(branches):
        shares[b] = total(table[b])
    known = total(shares[:branches])
    for b in range(branches):
        shares[b] = 1.0 / branches if known < least_known else shares[b] / known
    for i in range(len(items)):
        row = row_of(items[i])
        if ranks[row] == MISSING:
            for b in range(branches):
                table[b, cases.label[row]] += shares[b] * cases.weight[row]
    return prior_entropy(table, terms) - branch_entropy(table, terms)

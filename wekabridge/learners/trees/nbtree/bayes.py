"""Naive Bayes on binned rows: its counts, its probabilities, and its five-fold error."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import RowValues
from wekabridge.learners.trees.sums import copy, first_largest, total

FOLDS = 5
UNKNOWN = -1  # the bin of a missing value
LEAST_CHANCE = 1e-75


class Bayes(NamedTuple):
    """One model, or those of all a tree's nodes end to end.

    An attribute has a line for each of its bins, then one for their total. The class has one bin,
    whose line holds the class counts, and its total line repeats their sum.
    """

    starts: Ints  # by attribute, or by node and attribute: its first line; and last, the number of lines
    cuts: Floats  # by line, for a numeric attribute: the largest value of the bin
    counts: Floats  # [line, class], counted from 1


class Binned(NamedTuple):
    """Rows as a model sees them."""

    bins: Ints  # [row, attribute]
    attributes: Ints  # those to count or multiply, in order
    class_index: int


@inlined
def _add_rows(
    bayes: Bayes, counts: Floats, binned: Binned, items: Ints, row_values: RowValues, sign: float
) -> None:
    prior = bayes.starts[binned.class_index]
    weight = counts[prior + 1, 0]
    for i in range(len(items)):
        row = row_of(items[i])
        c, w, bins = row_values.label[row], sign * row_values.weight[row], binned.bins[row]
        counts[prior, c] += w
        weight += w
        for j in range(len(binned.attributes)):
            attribute = unsigned(binned.attributes[j])
            if bins[attribute] != UNKNOWN:
                counts[unsigned(bayes.starts[attribute] + bins[attribute]), c] += w
                counts[unsigned(bayes.starts[attribute + unsigned(1)] - 1), c] += w
    counts[prior + 1] = weight


@routine
def count(bayes: Bayes, binned: Binned, items: Ints, row_values: RowValues) -> None:
    for attribute in range(len(bayes.starts) - 1):
        first, last = bayes.starts[attribute], bayes.starts[attribute + 1] - 1
        bayes.counts[first:last] = 1.0
        bayes.counts[last] = bayes.counts.shape[1] if attribute == binned.class_index else last - first
    _add_rows(bayes, bayes.counts, binned, items, row_values, 1.0)


@routine
def to_chances(starts: Ints, counts: Floats) -> None:
    """Divide each bin's line by its attribute's total."""
    for attribute in range(len(starts) - 1):
        last = starts[attribute + 1] - 1
        for line in range(starts[attribute], last):
            for c in range(counts.shape[1]):
                chance = counts[line, c] / counts[last, c]
                counts[line, c] = LEAST_CHANCE if chance < LEAST_CHANCE else chance


@inlined
def posterior(starts: Ints, chances: Floats, binned: Binned, bins: Ints, result: Floats) -> None:
    """The class probabilities of one row. It is a product, because rounding settles ties between classes."""
    copy(chances[starts[binned.class_index]], result)
    for j in range(len(binned.attributes)):
        attribute = unsigned(binned.attributes[j])
        if bins[attribute] == UNKNOWN:
            continue
        line, small = unsigned(starts[attribute] + bins[attribute]), True
        for c in range(len(result)):
            result[c] *= chances[line, c]
            small &= result[c] < LEAST_CHANCE
        if small:
            for c in range(len(result)):
                result[c] *= 1e75
    whole = total(result)
    for c in range(len(result)):
        result[c] /= whole


@routine
def five_fold_error(
    bayes: Bayes, binned: Binned, items: Ints, row_values: RowValues, spare: Floats, enough: float
) -> float:
    """The weight that is misclassified when each fifth in turn is taken out of the counts.

    The result is infinite as soon as it passes `enough`.
    """
    n_lines, error, start = bayes.starts[-1], 0.0, 0
    chances, result = spare[:n_lines], spare[n_lines]
    for fold in range(FOLDS):
        block = items[start : start + len(items) // FOLDS + (fold < len(items) % FOLDS)]
        start += len(block)
        for line in range(n_lines):
            copy(bayes.counts[line], chances[line])
        _add_rows(bayes, chances, binned, block, row_values, -1.0)
        to_chances(bayes.starts, chances)
        for i in range(len(block)):
            row = row_of(block[i])
            posterior(bayes.starts, chances, binned, binned.bins[row], result)
            error += row_values.weight[row] if first_largest(result) != row_values.label[row] else 0.0
        if error > enough:
            return np.inf
    return error


def join_models(models: Sequence[Bayes]) -> Bayes:
    """The models of a tree's nodes, end to end."""
    sizes = np.concatenate([[0], *(np.diff(model.starts) for model in models)])
    cuts, counts = [model.cuts for model in models], [model.counts for model in models]
    return Bayes(np.cumsum(sizes), np.concatenate(cuts), np.concatenate(counts))

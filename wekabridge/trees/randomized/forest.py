"""Training RandomForest, and adding up its trees' answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import kernel
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, next_int32, wrap32
from wekabridge.javalike.sums import ordered_sum
from wekabridge.threads import in_threads
from wekabridge.trees.predictor import add_answers, answers
from wekabridge.trees.randomized.bagging import alias_table, draw_bag
from wekabridge.trees.randomized.learner import Member, Planter, TreeOptions
from wekabridge.trees.sums import EPSILON, total
from wekabridge.trees.tree import Tree


@dataclass(frozen=True)
class Forest:
    trees: Sequence[Tree]
    importance: Floats  # by attribute: the mean gain of the nodes that test it
    wins: Ints  # by attribute: how many nodes test it


@kernel
def _normalise(totals: Floats) -> None:
    for i in range(len(totals)):
        whole = total(totals[i])
        if abs(whole) >= EPSILON:
            for c in range(totals.shape[1]):
                totals[i, c] /= whole


def _combined(totals: Floats, votes: Floats) -> Floats:
    """Probabilities from summed ones; or for a numeric class, the mean of the votes cast."""
    if totals.shape[1] == 1:
        return np.divide(totals, votes, out=np.full_like(totals, np.nan), where=votes > 0)
    _normalise(totals)
    return totals


def _vote(trees: Sequence[Tree], matrix: Floats, voters: Iterable[Ints | slice]) -> Floats:
    """The forest's answers when each tree answers only for its own choice of rows."""
    totals, votes = np.zeros((len(matrix), trees[0].counts.shape[1])), np.zeros((len(matrix), 1))
    for tree, rows in zip(trees, voters, strict=True):
        if totals.shape[1] > 1:
            totals[rows] = add_answers(tree, matrix[rows], totals[rows])
        else:
            answer = answers(tree, matrix[rows])
            totals[rows] += np.where(np.isnan(answer), 0.0, answer)
            votes[rows] += ~np.isnan(answer)
    return _combined(totals, votes)


def forest_answers(trees: Sequence[Tree], matrix: Floats, threads: int) -> Floats:
    parts = np.array_split(matrix, min(threads, 1 + len(matrix) // 1000))
    everyone = [slice(None)] * len(trees)
    if len(parts) == 1:
        return _vote(trees, matrix, everyone)
    voted = in_threads(lambda rows: _vote(trees, rows, everyone), parts, len(parts), len(parts))
    return np.concatenate(list(voted))


def train_forest(
    data: Dataset,
    options: TreeOptions,
    threads: int,
    *,
    n_estimators: int,
    random_state: int,
    bag_percent: int,
    oob_score: bool,
) -> tuple[Forest, Floats | None]:
    """The forest; and with `oob_score`, for each training row the answer of the trees that did not see it."""
    if not data.weights.any():
        raise DataError("RandomForest needs a training row whose weight is above zero")
    planter = Planter(data, options, np.ones(len(data)))
    table, seeder = alias_table(data.weights), generator(random_state)
    seeds = [next_int32(seeder) for _ in range(n_estimators)]

    def bag(index: int) -> Floats:
        return draw_bag(table, wrap32(random_state + index), bag_percent)

    def member(index: int) -> Member:
        counts = bag(index)
        return planter.grow(np.flatnonzero(counts), counts, seeds[index])

    members = in_threads(member, range(n_estimators), n_estimators, threads)
    trees, gains, wins = zip(*members, strict=True)
    all_wins = np.sum(wins, axis=0)
    unseen = (np.flatnonzero(bag(index) == 0) for index in range(n_estimators))
    forest = Forest(trees, ordered_sum(np.transpose(gains)) / np.maximum(all_wins, 1), all_wins)
    return forest, _vote(trees, data.matrix, unseen) if oob_score else None

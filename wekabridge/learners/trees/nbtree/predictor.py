"""NBTree's answers: the common predictor's walk, with naive Bayes at the leaves."""

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel
from wekabridge.data.dataset import Dataset
from wekabridge.learners.bayes.counts import UNKNOWN, Binned, posterior, to_chances
from wekabridge.learners.trees.layout import LANES, Layout
from wekabridge.learners.trees.nbtree.bayes import Bayes
from wekabridge.learners.trees.predictor import BLOCK, Walk, add_up, new_walk, walk_block


@inlined
def _ask(bayes: Bayes, binned: Binned, numeric: Ints, node: int, row: Floats, result: Floats) -> None:
    starts, bins = bayes.starts[node * len(row) :], binned.bins[0]
    for attribute in binned.attributes:
        if np.isnan(row[attribute]):
            bins[attribute] = UNKNOWN
        elif numeric[attribute]:
            bins[attribute] = 0
            while bayes.cuts[starts[attribute] + bins[attribute]] < row[attribute]:
                bins[attribute] += 1
        else:
            bins[attribute] = row[attribute]
    posterior(starts, bayes.counts, binned, bins, result)


@kernel
def _add_answers(
    layout: Layout,
    bayes: Bayes,
    binned: Binned,
    numeric: Ints,
    matrix: Floats,
    walk: Walk,
    answers: Floats,
    totals: Floats,
) -> None:
    """Each walker at a leaf gets a row of `answers` to itself."""
    to_chances(bayes.starts, bayes.counts)
    done, size = 0, BLOCK
    while done < len(matrix):
        block = walk_block(layout, matrix, walk, done, size)
        for i in range(block.walkers):
            walker = walk.walkers[i]
            if walker.end:
                node, walker.end = int(layout.answers[walker.end, 0]), 1 + i
                _ask(bayes, binned, numeric, node, matrix[walker.row], answers[1 + i, : totals.shape[1]])
        add_up(answers, walk, block, totals, totals[0, :0])
        done, size = done + block.trips, block.trips


def bayes_answers(layout: Layout, bayes: Bayes, header: Dataset, matrix: Floats) -> Floats:
    """For each row, the class probabilities in declared order. Each node answers with its index."""
    width = len(header.attributes)
    inputs = np.delete(np.arange(width), header.class_index)
    numeric = np.array([attribute.type != "nominal" for attribute in header.attributes], np.uint8)
    n_classes, room = len(header.class_attribute.values), len(layout.steps) + 8 * min(len(matrix), BLOCK)
    totals, answers = np.zeros((len(matrix), n_classes)), np.zeros((1 + room, n_classes + -n_classes % LANES))
    binned = Binned(np.empty((1, width), np.int32), inputs, header.class_index)
    chances = bayes._replace(counts=bayes.counts.copy())
    _add_answers(layout, chances, binned, numeric, read_only(matrix), new_walk(room), answers, totals)
    return totals

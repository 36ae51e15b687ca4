"""NBTree's answers: those of the common predictor, once the nodes that a row reaches have been asked."""

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel
from wekabridge.data.dataset import Dataset
from wekabridge.trees.nbtree.bayes import UNKNOWN, Bayes, Binned, posterior, to_chances
from wekabridge.trees.predictor import Forks, add_answer, new_forks
from wekabridge.trees.tree import LEAF, Tree, branch_of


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
    tree: Tree,
    bayes: Bayes,
    binned: Binned,
    numeric: Ints,
    matrix: Floats,
    totals: Floats,
    forks: Forks,
    pending: Ints,
) -> None:
    to_chances(bayes.starts, bayes.counts)
    for i in range(len(matrix)):
        row, pending[0], waiting = matrix[i], 0, 1
        while waiting:
            waiting -= 1
            index = pending[waiting]
            node = tree.nodes[index]
            if node.test != LEAF and np.isnan(row[node.attribute]):
                for b in range(node.branches):
                    pending[waiting] = node.child + b
                    waiting += 1
                continue
            if node.test != LEAF:
                pending[waiting] = node.child + branch_of(node, tree.routes, row[node.attribute])
                if not tree.nodes[pending[waiting]].empty:
                    waiting += 1
                    continue
            _ask(bayes, binned, numeric, index, row, tree.counts[index])
        add_answer(tree, row, totals[i], forks, 0, 0)


def bayes_answers(tree: Tree, bayes: Bayes, header: Dataset, matrix: Floats) -> Floats:
    """For each row, the class probabilities in declared order."""
    width = len(header.attributes)
    inputs = np.delete(np.arange(width), header.class_index)
    numeric = np.array([attribute.type != "nominal" for attribute in header.attributes], np.uint8)
    totals = np.zeros((len(matrix), tree.counts.shape[1]))
    _add_answers(
        tree._replace(counts=np.empty_like(tree.counts)),
        bayes._replace(counts=bayes.counts.copy()),
        Binned(np.empty((1, width), np.int32), inputs, header.class_index),
        numeric,
        read_only(matrix),
        totals,
        new_forks(tree),
        np.empty(len(tree.nodes) + 1, np.int64),
    )
    return totals

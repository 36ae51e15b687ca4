"""J48's printed form."""

import math

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import decimal_text, double_text
from wekabridge.trees.printer import Spelling, body_text, dot_text, leaf_count
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import AT_MOST, EQUALS, LABEL, Tree


def _count_text(count: float) -> str:
    return double_text(math.floor(count * 100 + 0.5) / 100)


def j48_spelling(tree: Tree, header: Dataset, *, binary_splits: bool) -> Spelling:
    leaves = tree.nodes[["label", "weight", "error"]].tolist()

    def leaf(node: int) -> str:
        label, weight, error = leaves[node]
        errors = f"/{_count_text(error)}" if error > EPSILON else ""
        return f"{header.class_attribute.values[label]} ({_count_text(weight)}{errors})"

    operators = {AT_MOST: (" <= ", " > "), LABEL: (" = ",), EQUALS: (" = ", " != ")}
    return Spelling("|   ", operators, double_text if binary_splits else lambda t: decimal_text(t, 6), leaf)


def j48_text(tree: Tree, header: Dataset, *, unpruned: bool, binary_splits: bool) -> str:
    body = body_text(tree, header.attributes, j48_spelling(tree, header, binary_splits=binary_splits), ": ")
    sizes = f"Number of Leaves  : \t{leaf_count(tree)}\n\nSize of the tree : \t{len(tree.nodes)}\n"
    return f"J48 {'unpruned' if unpruned else 'pruned'} tree\n{'-' * 18}\n{body}\n\n{sizes}"


def j48_graph(tree: Tree, header: Dataset, *, binary_splits: bool) -> str:
    return dot_text(
        tree, header.attributes, j48_spelling(tree, header, binary_splits=binary_splits), "J48Tree"
    )

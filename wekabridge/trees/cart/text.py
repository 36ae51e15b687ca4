"""SimpleCart's printed form."""

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import double_text
from wekabridge.trees.printer import Spelling, body_text, leaf_count
from wekabridge.trees.tree import BELOW, SUBSET, Tree


def _count_text(count: float) -> str:
    return double_text(int(min(count * 100, 2**31 - 1)) / 100)


def cart_spelling(tree: Tree, header: Dataset) -> Spelling:
    leaves = tree.nodes[["label", "weight", "error"]].tolist()

    def leaf(node: int) -> str:
        label, heaviest, others = leaves[node]
        return f"{header.class_attribute.values[label]}({_count_text(heaviest)}/{_count_text(others)})"

    return Spelling("|  ", {BELOW: (" < ", " >= "), SUBSET: ("=", "!=")}, double_text, leaf)


def cart_text(tree: Tree, header: Dataset) -> str:
    spelling = cart_spelling(tree, header)
    sizes = f"Number of Leaf Nodes: {leaf_count(tree)}\n\nSize of the Tree: {len(tree.nodes)}"
    return f"CART Decision Tree\n{body_text(tree, header.attributes, spelling, ': ')}\n\n{sizes}"

"""A fitted SimpleCart, and its printed form."""

from wekabridge.javalike.numbers import double_text
from wekabridge.learners.trees.model import TreeModel
from wekabridge.learners.trees.printer import Notation, leaf_count
from wekabridge.learners.trees.tree import BELOW, SUBSET


def _count_text(count: float) -> str:
    return double_text(int(min(count * 100, 2**31 - 1)) / 100)


class SimpleCartModel(TreeModel):
    stored_as = "SimpleCart"
    tests = (BELOW, SUBSET)

    def notation(self) -> Notation:
        leaves = self.tree.nodes[["label", "weight", "error"]].tolist()
        labels = self.header.class_attribute.values

        def leaf(node: int) -> str:
            label, heaviest, others = leaves[node]
            return f"{labels[label]}({_count_text(heaviest)}/{_count_text(others)})"

        return Notation("|  ", {BELOW: (" < ", " >= "), SUBSET: ("=", "!=")}, double_text, leaf)

    def text(self) -> str:
        sizes = f"Number of Leaf Nodes: {leaf_count(self.tree)}\n\nSize of the Tree: {len(self.tree.nodes)}"
        return f"CART Decision Tree\n{self.body(': ')}\n\n{sizes}"

    def validate(self) -> None:
        super().validate()
        self._check_leaf_weights()

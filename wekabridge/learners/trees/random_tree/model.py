"""A fitted RandomTree, and its printed form."""

from dataclasses import replace
from functools import partial

from wekabridge.javalike.old_numbers import old_decimal_text
from wekabridge.jvm.blueprints import MODEL
from wekabridge.learners.rules.zero_r.scheme import fallback_text
from wekabridge.learners.trees.expansion import full_size
from wekabridge.learners.trees.model import TreeModel
from wekabridge.learners.trees.printer import Notation
from wekabridge.learners.trees.random_tree.options import RandomTreeOptions
from wekabridge.learners.trees.random_tree.weka_file import add_random_trees
from wekabridge.learners.trees.tree import BELOW, LABEL, LISTED
from wekabridge.learners.trees.weka_writing import blueprint_of, full_nodes


class RandomTreeModel(TreeModel):
    stored_as = "RandomTree"
    tests = (BELOW, LABEL, LISTED)

    scheme: RandomTreeOptions

    @property
    def printed_spec(self) -> str:
        tried = self.scheme.attributes_tried(len(self.header.attributes) - 1)
        return replace(self.scheme, max_features=tried).printed_spec

    def notation(self) -> Notation:
        leaves = self.tree.nodes[["label", "weight", "error"]].tolist()
        labels = self.header.class_attribute.values
        number = partial(self._decimal_text, decimals=self.scheme.decimals)

        def leaf(node: int) -> str:
            label, weight, error = leaves[node]
            if labels:
                return f"{labels[label]} ({number(weight)}/{number(error)})"
            variance = error / weight if weight > 0 else 0
            return f"{number(self.tree.counts[node, 0])} ({number(weight)}/{number(variance)})"

        return Notation("|   ", {BELOW: (" < ", " >= "), LABEL: (" = ",)}, number, leaf)

    def text(self) -> str:
        if len(self.header.attributes) == 1:
            return fallback_text(self.scheme.name, self.tree.counts[0], self.header)
        limit = f"\nMax depth of tree: {self.scheme.max_depth}" if self.scheme.max_depth > 0 else ""
        size = f"Size of the tree : {full_size(self.tree, self.header)}"
        return f"\nRandomTree\n==========\n{self.body(' : ')}\n\n{size}{limit}"

    def weka_file(self) -> bytes:
        blueprint = blueprint_of(self)
        add_random_trees(
            blueprint, full_nodes([self.tree], self.header), MODEL, self.scheme.allow_unclassified
        )
        return blueprint.file_content()


class OldRandomTreeModel(RandomTreeModel):
    stored_as = "RandomTree/3.6"
    _decimal_text = staticmethod(old_decimal_text)

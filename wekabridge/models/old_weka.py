"""Models that predict and print as in Weka 3.6.

That version rounds printed numbers in its own way. Its J48 and NBTree also send a value that is less than
1e-6 above a threshold to the first branch.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import double_text
from wekabridge.javalike.text import quote
from wekabridge.models.j48 import J48Model
from wekabridge.models.native import NativeModel, TreeModel
from wekabridge.models.nbtree import NBTreeModel
from wekabridge.models.randomized import RandomForestModel, RandomTreeModel
from wekabridge.models.reptree import REPTreeModel
from wekabridge.trees.nbtree.predictor import bayes_answers
from wekabridge.trees.nbtree.text import nbtree_spelling, nbtree_text
from wekabridge.trees.predictor import answers
from wekabridge.trees.printer import Spelling, body_text, dot_text
from wekabridge.trees.randomized.text import random_tree_spelling
from wekabridge.trees.reptree.estimates import predictions
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import AT_MOST, Tree

_DOT_LABEL = re.compile(r'(?<=\[label=")(?:[^"\\]|\\.)*')


def _rounded(x: float, decimals: int = 2) -> str:
    scaled = abs(x) * 10.0**decimals
    if not scaled < 2**63:
        return double_text(x)
    whole, fraction = divmod(math.trunc(scaled + 0.5), 10**decimals)
    sign = "-" * bool(x < 0 and (whole or fraction))
    return f"{sign}{whole}.{fraction:0{decimals}}".rstrip("0").rstrip(".")


@np.errstate(invalid="ignore")
def _last_values_near(thresholds: Floats) -> Floats:
    """For each threshold t, the largest x for which x - t < 1e-6, as doubles subtract."""
    low, high = thresholds, thresholds + 2 * EPSILON
    for _ in range(160):
        middle = low + (high - low) / 2
        near = middle - thresholds < EPSILON
        low, high = np.where(near, middle, low), np.where(near, high, middle)
    return low


class _Tolerant(TreeModel[Any]):
    """`tree` has the thresholds that are printed, and `_routed` those that rows are sent by."""

    @cached_property
    def _routed(self) -> Tree:
        nodes = self.tree.nodes.copy()
        numeric = nodes["test"] == AT_MOST
        nodes["threshold"][numeric] = _last_values_near(nodes["threshold"][numeric])
        return self.tree._replace(nodes=nodes)

    def members(self) -> Iterator[tuple[Tree, Spelling]]:
        spelling, numeric = self.spelling(), self.tree.nodes["test"] == AT_MOST
        routed, printed = (tree.nodes["threshold"][numeric].tolist() for tree in (self._routed, self.tree))
        shown = dict(zip(routed, printed, strict=True))
        yield self._routed, replace(spelling, threshold=lambda t: spelling.threshold(shown.get(t, t)))


def _respelled(text: str, tree: Tree, header: Dataset, new: Spelling, old: Spelling, leaf_mark: str) -> str:
    """The lines above and below the tree are the same in both versions."""
    new_body, old_body = (body_text(tree, header.attributes, spelling, leaf_mark) for spelling in (new, old))
    return text.replace(new_body, old_body, 1)


class OldJ48(_Tolerant, J48Model):
    def distributions(self, data: Dataset) -> Floats:
        return answers(self._routed, data.matrix)

    def spelling(self) -> Spelling:
        new = J48Model.spelling(self)
        return new if self.options.binary_splits else replace(new, threshold=lambda t: _rounded(t, 6))

    def text(self) -> str:
        new = J48Model.spelling(self)
        return _respelled(J48Model.text(self), self.tree, self.header, new, self.spelling(), ": ")

    def graph(self) -> str:
        """Its labels are in single quotes as well, wherever ARFF would need them."""
        source = dot_text(self.tree, self.header.attributes, self.spelling(), "J48Tree")
        return _DOT_LABEL.sub(
            lambda label: label[0] if quote(label[0]) == label[0] else f"'{label[0]}'", source
        )


class OldNBTree(_Tolerant, NBTreeModel):
    def distributions(self, data: Dataset) -> Floats:
        return bayes_answers(self._routed, self.bayes, self.header, data.matrix)

    def spelling(self) -> Spelling:
        return nbtree_spelling(self.tree, _rounded)

    def text(self) -> str:
        return nbtree_text(self.tree, self.bayes, self.header, _rounded)


def _pair(weight: float, error: float, header: Dataset) -> str:
    mean = error if header.class_attribute.values else error / weight if weight > 0 else 0
    return f"{_rounded(weight)}/{_rounded(mean)}"


def _old_spelling(new: Spelling, tree: Tree, header: Dataset, answered: Floats) -> Spelling:
    """Of a REPTree or a RandomTree. `answered` is each node's label or mean."""
    labels, grown = header.class_attribute.values, tree.nodes[["weight", "error"]].tolist()

    def leaf(node: int) -> str:
        answer = labels[int(answered[node])] if labels else _rounded(answered[node])
        return f"{answer} ({_pair(grown[node][0], grown[node][1], header)})"

    return replace(new, threshold=_rounded, leaf=leaf)


class OldREPTree(REPTreeModel):
    def spelling(self) -> Spelling:
        old = _old_spelling(super().spelling(), self.tree, self.header, predictions(self.tree))
        held = self.held_out.tolist()
        return replace(old, leaf=lambda n: f"{old.leaf(n)} [{_pair(held[n][0], held[n][1], self.header)}]")

    def text(self) -> str:
        return _respelled(super().text(), self.tree, self.header, super().spelling(), self.spelling(), " : ")


class OldRandomTree(RandomTreeModel):
    def spelling(self) -> Spelling:
        return _old_spelling(super().spelling(), self.tree, self.header, self.tree.nodes["label"])

    def text(self) -> str:
        return _respelled(super().text(), self.tree, self.header, super().spelling(), self.spelling(), " : ")


class OldRandomForest(RandomForestModel):
    out_of_bag_error: float

    def members(self) -> Iterator[tuple[Tree, Spelling]]:
        for tree in self.forest.trees:
            new = random_tree_spelling(tree, self.header, decimals=2)
            yield tree, _old_spelling(new, tree, self.header, tree.nodes["label"])

    def _text(self, with_trees: bool) -> str:
        options, trees = self.options, self.forest.trees
        text = (
            f"Random forest of {len(trees)} trees, each constructed while considering {options.max_features} "
            f"random feature{'s' * (options.max_features != 1)}.\n"
            f"Out of bag error: {_rounded(self.out_of_bag_error, 4)}\n"
        )
        text += f"Max. depth of trees: {options.max_depth}\n" * (options.max_depth > 0) + "\n"
        members = (OldRandomTree.restored(options, self.header, tree=tree) for tree in trees)
        return text + "".join(f"{member.text()}\n\n" for member in members) if with_trees else text


_OLD: tuple[type[NativeModel[Any]], ...] = (OldJ48, OldNBTree, OldREPTree, OldRandomTree, OldRandomForest)
OLD_LEARNERS = {model.options_type.learner: model for model in _OLD}

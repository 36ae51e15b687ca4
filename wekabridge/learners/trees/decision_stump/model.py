"""A fitted DecisionStump."""

from collections.abc import Sequence

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.recipes import Column, Recipe
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import label_counts
from wekabridge.javalike.numbers import java_17_text
from wekabridge.learners.trees.decision_stump.search import LACKING
from wekabridge.learners.trees.model import MadeOfTrees
from wekabridge.learners.trees.printer import Notation
from wekabridge.learners.trees.recipe import tree_recipe
from wekabridge.learners.trees.tree import AT_MOST, EQUALS, NODE, Tree
from wekabridge.learners.trees.views.tree_view import TreeView
from wekabridge.metrics.figures import likeliest

_OPERATORS = {AT_MOST: (" <= ", " > "), EQUALS: (" = ", " != ")}


class StumpModel(MadeOfTrees):
    stored_as = "DecisionStump"

    column: int
    split_point: float  # a threshold, or the index of a label
    answers: Floats  # for the rows that pass the test, fail it and lack a value: probabilities, or a mean

    @property
    def _test(self) -> int:
        return EQUALS if self.header.attributes[self.column].type == "nominal" else AT_MOST

    def _branches(self, data: Dataset) -> Ints:
        cells = np.ascontiguousarray(data.column(self.column))
        fails = cells != self.split_point if self._test == EQUALS else ~(cells <= self.split_point)
        return np.add(fails, np.isnan(cells), dtype=np.intp)  # a missing value fails too

    def distributions(self, data: Dataset) -> Floats:
        return self.answers.take(self._branches(data), axis=0)

    @property
    def keeps_rows_sparse(self) -> bool:
        return True

    def own_labels(self, data: Dataset) -> Ints:
        return likeliest(self.answers).take(self._branches(data))

    def _prediction_text(self, branch: int) -> str:
        labels, answer = self.header.class_attribute.values, self.answers[branch]
        return labels[answer.argmax()] if labels else java_17_text(answer[0])

    def text(self) -> str:
        attribute, point = self.header.attributes[self.column], self.split_point
        operand = attribute.values[int(point)] if self._test == EQUALS else java_17_text(point)
        conditions = [attribute.name + operator + operand for operator in _OPERATORS[self._test]]
        conditions.append(f"{attribute.name} is missing")
        text = "Decision Stump\n\nClassifications\n\n"
        text += "".join(f"{each} : {self._prediction_text(b)}\n" for b, each in enumerate(conditions))
        if labels := self.header.class_attribute.values:
            text += "\nClass distributions\n\n"
            for condition, answer in zip(conditions, self.answers.tolist(), strict=True):
                lines = ("\t".join(labels), "\t".join(map(java_17_text, answer)))
                text += f"{condition}\n{lines[0]}\t\n{lines[1]}\t\n"
        return text

    def _notation(self) -> Notation:
        """Weka keeps no counts in a stump, so a leaf shows its label's probability."""

        def leaf(node: int) -> str:
            is_nominal = self.header.class_attribute.type == "nominal"
            figure = f"{100 * self.answers[node - 1].max():.4g}%" if is_nominal else "mean"
            return f"{self._prediction_text(node - 1)} ({figure})"

        return Notation("|   ", _OPERATORS, java_17_text, leaf)

    def tree_views(self) -> Sequence[TreeView]:
        nodes = np.zeros(4, NODE)
        nodes["divisor"] = 1.0
        root = nodes[0]
        root["test"], root["attribute"], root["threshold"] = self._test, self.column, self.split_point
        root["child"], root["branches"] = 1, 3
        counts = np.vstack([self.answers[LACKING], self.answers])  # the root's are never shown
        return [TreeView(Tree(nodes, counts, np.zeros(0, np.int32), depth=1), self.header, self._notation)]

    def importances(self) -> Floats:
        return np.asarray(np.arange(len(self.header.attributes)) == self.column, float)

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        return tree_recipe(self.tree_views()[0], columns)

    def validate(self) -> None:
        sizes, class_index = label_counts(self.header), self.header.class_index
        require(
            0 <= self.column < len(sizes) and self.column != class_index,
            "it tests an attribute that does not exist",
        )
        types = {self.header.attributes[at].type for at in (self.column, class_index)}
        require(types <= {"nominal", "numeric", "date"}, "an attribute has a type that no stump uses")
        require(
            sizes[self.column] < 0 or self.split_point in range(sizes[self.column]),
            "it tests a label that does not exist",
        )
        require(
            sizes[class_index] and self.answers.shape == (3, max(1, sizes[class_index])),
            "its answers do not fit the class",
        )

"""A tree of scikit-learn's in J48's layout, so that a report can set it beside Weka's."""

import re
from collections.abc import Sequence
from typing import Any

from wekabridge.javalike.numbers import decimal_text


def sklearn_tree_text(estimator: Any, columns: Sequence[str]) -> str | None:
    """The branches of a DecisionTreeClassifier, or None for any other estimator."""
    from sklearn.tree import DecisionTreeClassifier

    if not isinstance(estimator, DecisionTreeClassifier):
        return None
    tree = estimator.tree_
    lefts, rights = tree.children_left.tolist(), tree.children_right.tolist()

    def ending(node: int) -> str:
        if lefts[node] >= 0:
            return ""
        shares, weight = tree.value[node, 0], float(tree.weighted_n_node_samples[node])
        wrong = round(weight * (1 - float(shares.max())), 2)
        errors = f"/{wrong}" if wrong > 0 else ""
        return f": {estimator.classes_[shares.argmax()]} ({round(weight, 2)}{errors})"

    def branches(node: int, depth: int) -> list[tuple[int, int, str]]:
        if lefts[node] < 0:
            return []
        name, threshold = columns[tree.feature[node]], decimal_text(float(tree.threshold[node]), 6)
        return [
            (rights[node], depth, f"{name} > {threshold}"),
            (lefts[node], depth, f"{name} <= {threshold}"),
        ]

    lines, pending = [], branches(0, 0)
    while pending:
        node, depth, test = pending.pop()
        lines.append(f"{'|   ' * depth}{test}{ending(node)}")
        pending += branches(node, depth + 1)
    return "\n".join(lines) or ending(0)


def title_and_tree(weka: str) -> tuple[str, str]:
    """The title of a printed model, and its lines as far as the next blank one."""
    title, rest = re.split(r"\A([^:\n]*(?:\n[-=]+)?\n*)", weka.strip("\n"))[1:]
    return title, rest.partition("\n\n")[0]

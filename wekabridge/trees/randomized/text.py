"""The printed forms of RandomTree and of a forest's attribute importances."""

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import column_text, decimal_text
from wekabridge.trees.printer import Spelling, body_text
from wekabridge.trees.randomized.forest import Forest
from wekabridge.trees.sorting import weka_argsort
from wekabridge.trees.tree import BELOW, LABEL, Tree


def random_tree_spelling(tree: Tree, header: Dataset, *, decimals: int) -> Spelling:
    leaves, labels = tree.nodes[["label", "weight", "error"]].tolist(), header.class_attribute.values

    def number(x: float) -> str:
        return decimal_text(x, decimals)

    def leaf(node: int) -> str:
        label, weight, error = leaves[node]
        if labels:
            return f"{labels[label]} ({number(weight)}/{number(error)})"
        return (
            f"{number(tree.counts[node, 0])} ({number(weight)}/{number(error / weight if weight > 0 else 0)})"
        )

    return Spelling("|   ", {BELOW: (" < ", " >= "), LABEL: (" = ",)}, number, leaf)


def random_tree_text(tree: Tree, header: Dataset, *, max_depth: int, decimals: int) -> str:
    body = body_text(tree, header.attributes, random_tree_spelling(tree, header, decimals=decimals), " : ")
    limit = f"\nMax depth of tree: {max_depth}" if max_depth > 0 else ""
    return f"\nRandomTree\n==========\n{body}\n\nSize of the tree : {len(tree.nodes)}{limit}"


def importance_text(forest: Forest, header: Dataset, decimals: int) -> str:
    names = [attribute.name for attribute in header.attributes]
    lines = [
        f"{column_text(forest.importance[a], 10, decimals)} ({forest.wins[a]:6})  {names[a]}\n"
        for a in weka_argsort(forest.importance)[::-1]
        if a != header.class_index
    ]
    title = (
        "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
    )
    return f"{title}\n\n{''.join(lines)}"

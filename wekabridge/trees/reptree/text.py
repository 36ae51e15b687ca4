"""REPTree's printed form."""

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import decimal_text, double_text
from wekabridge.trees.printer import Spelling, body_text
from wekabridge.trees.reptree.estimates import RepTree, predictions
from wekabridge.trees.tree import BELOW, LABEL


def reptree_spelling(fitted: RepTree, header: Dataset, *, decimals: int) -> Spelling:
    labels, predicted = header.class_attribute.values, predictions(fitted.tree).tolist()
    grown, held = fitted.tree.nodes[["weight", "error"]].tolist(), fitted.held_out.tolist()

    def number(x: float) -> str:
        return decimal_text(x, decimals)

    def pair(weight: float, error: float) -> str:
        return f"{number(weight)}/{number(error if labels else error / weight if weight > 0 else 0)}"

    def leaf(node: int) -> str:
        answer = labels[int(predicted[node])] if labels else number(predicted[node])
        return f"{answer} ({pair(*grown[node])}) [{pair(*held[node])}]"

    return Spelling("|   ", {BELOW: (" < ", " >= "), LABEL: (" = ",)}, number, leaf)


def reptree_text(fitted: RepTree, header: Dataset, *, decimals: int) -> str:
    tree, labels = fitted.tree, header.class_attribute.values
    if len(header.attributes) == 1:
        answer = labels[tree.nodes["label"][0]] if labels else double_text(tree.counts[0, 0])
        return f"No attributes other than class. Using ZeroR.\n\nZeroR predicts class value: {answer}"
    body = body_text(tree, header.attributes, reptree_spelling(fitted, header, decimals=decimals), " : ")
    return f"\nREPTree\n{'=' * 12}\n{body}\n\nSize of the tree : {len(tree.nodes)}"

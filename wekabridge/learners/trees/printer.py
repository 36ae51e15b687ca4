"""The one printer for all trees. A learner supplies only its notation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.data.attribute import Attribute
from wekabridge.javalike.text import escape
from wekabridge.learners.trees.tree import EQUALS, LABEL, LEAF, SUBSET, Tree


@dataclass(frozen=True)
class Notation:
    indent: str
    operators: Mapping[int, Sequence[str]]  # by test: for the first branch, and for the others
    threshold: Callable[[float], str]
    leaf: Callable[[int], str]


class Branch(NamedTuple):
    depth: int
    parent: int
    child: int
    condition: str  # without the attribute's name


def _subset_text(tree: Tree, node: int, labels: Sequence[str]) -> str:
    places = tree.routes[tree.nodes["routes"][node] :][: len(labels)]
    return "|".join(f"({labels[label]})" for label in np.argsort(places) if places[label] > 0)


def branches(tree: Tree, attributes: Sequence[Attribute], notation: Notation) -> Iterator[Branch]:
    """Every branch, depth first."""
    inner = np.flatnonzero(tree.nodes["test"] != LEAF)  # the leaves can be millions
    records = tree.nodes[["test", "attribute", "threshold", "child"]][inner].tolist()
    tests = dict(zip(inner.tolist(), records, strict=True))

    def below(node: int, depth: int) -> list[Branch]:
        if node not in tests:
            return []
        test, attribute, threshold, child = tests[node]
        labels, operators = attributes[attribute].values, notation.operators[test]
        if test == LABEL:
            conditions = [operators[0] + label for label in labels]
        else:
            if test == EQUALS:
                operand = labels[int(threshold)]
            elif test == SUBSET:
                operand = _subset_text(tree, node, labels)
            else:
                operand = notation.threshold(threshold)
            conditions = [operator + operand for operator in operators]
            if tree.nodes["branches"][node] == 3:  # as in a stump
                conditions.append(" is missing")
        return [Branch(depth, node, child + b, condition) for b, condition in enumerate(conditions)][::-1]

    pending = below(0, 0)
    while pending:
        branch = pending.pop()
        yield branch
        pending += below(branch.child, branch.depth + 1)


def preorder(tree: Tree) -> Iterator[int]:
    """Every node, depth first."""
    nodes, pending = tree.nodes[["test", "child", "branches"]].tolist(), [0]
    while pending:
        yield pending[-1]
        test, child, n_branches = nodes[pending.pop()]
        pending += reversed(range(child, child + n_branches * (test != LEAF)))


def leaves_in_order(tree: Tree) -> Ints:
    """From left to right."""
    nodes = np.fromiter(preorder(tree), np.int64)
    return nodes.compress(tree.nodes["test"][nodes] == LEAF)


def _names(tree: Tree, attributes: Sequence[Attribute]) -> list[str | None]:
    """Each node's attribute name, or None for a leaf."""
    tests = zip(tree.nodes["test"].tolist(), tree.nodes["attribute"].tolist(), strict=True)
    return [None if test == LEAF else attributes[attribute].name for test, attribute in tests]


def body_text(tree: Tree, attributes: Sequence[Attribute], notation: Notation, leaf_mark: str) -> str:
    """A line for each branch, each after a line break; or the root's own text if it is a leaf."""
    names = _names(tree, attributes)

    def ending(node: int) -> str:
        return leaf_mark + notation.leaf(node) if names[node] is None else ""

    text = StringIO()
    text.write(ending(0))
    for depth, parent, child, condition in branches(tree, attributes, notation):
        text.write(f"\n{notation.indent * depth}{names[parent]}{condition}{ending(child)}")
    return text.getvalue()


def dot_text(tree: Tree, attributes: Sequence[Attribute], notation: Notation, title: str) -> str:
    """The tree for Graphviz, laid out as J48 does it."""
    names = _names(tree, attributes)
    numbers = {0: 0}

    def declare(node: int) -> str:
        name = names[node]
        if name is None:
            return f'N{numbers[node]} [label="{escape(notation.leaf(node))}" shape=box style=filled ]\n'
        return f'N{numbers[node]} [label="{escape(name)}" ]\n'

    lines = [f"digraph {title} {{\n", declare(0)]
    for branch in branches(tree, attributes, notation):
        numbers[branch.child] = len(numbers)
        label = escape(branch.condition.strip("".join(map(chr, range(33)))))
        lines += [f'N{numbers[branch.parent]}->N{numbers[branch.child]} [label="{label}"]\n']
        lines += [declare(branch.child)]
    return "".join(lines) + "}\n"


def leaf_count(tree: Tree) -> int:
    return int(np.count_nonzero(tree.nodes["test"] == LEAF))


def size_text(tree: Tree) -> str:
    """The lines that end the text of J48 and of NBTree."""
    return f"Number of Leaves  : \t{leaf_count(tree)}\n\nSize of the tree : \t{len(tree.nodes)}\n"

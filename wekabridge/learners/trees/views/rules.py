"""A tree as rules: one for each leaf."""

from collections.abc import Iterator
from typing import Any

from wekabridge.javalike.text import quote
from wekabridge.learners.trees.views.conditions import condition_of
from wekabridge.learners.trees.views.tree_view import TreeView


def _rules(view: TreeView) -> Iterator[str]:
    """The tests of one attribute are merged, so that a rule's length does not grow with the depth."""
    target = view.header.class_attribute
    # A node, its parent, and by attribute the condition above the node with its text.
    pending: list[tuple[int, int, dict[int, tuple[Any, str]]]] = [(0, 0, {})]
    while pending:
        node, parent, above = pending.pop()
        if node:
            attribute, condition = view.node(parent).attribute, condition_of(view, parent, node)
            merged = above[attribute][0].intersect(condition) if attribute in above else condition
            above = above | {attribute: (merged, str(merged))}
        if children := view.children(node):
            pending += [(child, node, above) for child in reversed(children)]
            continue
        outcome = view.outcome(node, parent)
        if outcome.answer is not None:
            name = quote(outcome.name) if target.values and outcome.answer.any() else outcome.name
            outcome = outcome._replace(name=f"{quote(target.name)} = {name}")
        elif outcome.formula is not None:
            outcome = outcome._replace(name=f"{quote(target.name)} = {outcome.formula}")
        tests = " AND ".join(text for _, text in above.values())
        yield f"IF {tests} THEN {outcome}" if tests else f"ALWAYS {outcome}"


def rules_text(views: dict[int, TreeView]) -> str:
    """A line for each rule. If there are several trees, each has its number as a heading."""
    heading = "Tree {}\n" if len(views) > 1 else ""
    return "\n\n".join(
        heading.format(number) + "\n".join(_rules(view.in_full())) for number, view in views.items()
    )

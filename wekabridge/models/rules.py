"""A tree as rules: one for each leaf."""

from collections.abc import Iterator
from typing import Any

from wekabridge.javalike.text import quote
from wekabridge.models.conditions import condition_of
from wekabridge.models.members import Member, members_of, parts_of, tree_count
from wekabridge.models.training import Model


def _rules(member: Member) -> Iterator[str]:
    """The tests of one attribute are merged, so that a rule's length does not grow with the depth."""
    target = member.header.class_attribute
    # A node, its parent, and by attribute the condition above the node with its text.
    pending: list[tuple[int, int, dict[int, tuple[Any, str]]]] = [(0, 0, {})]
    while pending:
        node, parent, above = pending.pop()
        if node:
            attribute, condition = member.node(parent).attribute, condition_of(member, parent, node)
            merged = above[attribute][0].narrowed(condition) if attribute in above else condition
            above = above | {attribute: (merged, str(merged))}
        if children := member.children(node):
            pending += [(child, node, above) for child in reversed(children)]
            continue
        outcome = member.outcome(node, parent)
        if outcome.answer is not None:
            name = quote(outcome.name) if target.values and outcome.answer.any() else outcome.name
            outcome = outcome._replace(name=f"{quote(target.name)} = {name}")
        tests = " AND ".join(text for _, text in above.values())
        yield f"IF {tests} THEN {outcome}" if tests else f"ALWAYS {outcome}"


def rules_text(model: Model, number: int | None = None) -> str:
    """A line for each rule. A whole forest has a heading for each tree."""
    learner = parts_of(model).learner
    headed = number is None and tree_count(learner) > 1
    return "\n\n".join(
        f"Tree {member.number}\n" * headed + "\n".join(_rules(member))
        for member in members_of(learner, number)
    )

"""What SimpleCart needs to know of the labels' notation.

Weka keeps a subset as text, `(b)|(a)`, and sends a label left when `(label)` occurs anywhere in it.
So `a` follows `x(a)`. It also ignores letter case when it counts rows for its heuristic.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.data.attribute import Attribute
from wekabridge.learners.trees.sums import copy

_BAR = ord("|")


class Labels(NamedTuple):
    """The labels of all attributes in one sequence."""

    first: Ints  # by attribute: where its labels start
    tangled: Bools  # by attribute: whether one label can be found in the text of others
    same_letters: Ints  # by label: the attribute's first label that differs from it only in case
    text: Ints  # every "(label)", as bytes
    text_start: Ints  # by label, and one more


def _is_tangled(labels: Sequence[str]) -> bool:
    bracketed = "|".join(f"({label})" for label in labels if "(" in label or ")" in label)
    plain_found = any(f"({label})" in bracketed for label in labels if "(" not in label and ")" not in label)
    return plain_found or any(")|(" in label or bracketed.count(f"({label})") > 1 for label in labels)


def _fold_label(label: str) -> str:
    """Java compares letter by letter, so it never takes one letter for two."""
    return "".join((c.upper() if len(c.upper()) == 1 else c).lower()[0] for c in label)


def new_labels(attributes: Sequence[Attribute]) -> Labels:
    same_letters = []
    for attribute in attributes:
        seen: dict[str, int] = {}
        same_letters += [seen.setdefault(_fold_label(label), i) for i, label in enumerate(attribute.values)]
    texts = [f"({label})".encode() for attribute in attributes for label in attribute.values]
    return Labels(
        first=np.cumsum([0] + [len(attribute.values) for attribute in attributes]),
        tangled=np.array([_is_tangled(attribute.values) for attribute in attributes]),
        same_letters=np.array(same_letters, np.int64),
        text=np.frombuffer(bytearray(b"".join(texts)), np.uint8),
        text_start=np.cumsum([0, *map(len, texts)]),
    )


@inlined
def _occurs(part: Ints, text: Ints) -> bool:
    for start in range(len(text) - len(part) + 1):
        matched = 0
        while matched < len(part) and text[start + matched] == part[matched]:
            matched += 1
        if matched == len(part):
            return True
    return False


@routine
def set_routes(labels: Labels, attribute: int, sequence: Ints, routes: Ints, spare_text: Ints) -> None:
    """Fill an attribute's `routes`, as `Tree` defines them, for the subset `sequence`."""
    routes[:] = 0
    for place in range(len(sequence)):
        routes[sequence[place]] = place + 1
    if not labels.tangled[attribute]:
        return
    starts, length = labels.text_start[labels.first[attribute] :], 0
    for label in sequence:
        copy(labels.text[starts[label] : starts[label + 1]], spare_text[length:])
        length += starts[label + 1] - starts[label] + 1
        spare_text[length - 1] = _BAR
    for label in range(len(routes)):
        if not routes[label] and _occurs(labels.text[starts[label] : starts[label + 1]], spare_text[:length]):
            routes[label] = -1

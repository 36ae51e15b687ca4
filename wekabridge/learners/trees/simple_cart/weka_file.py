"""SimpleCart's tree in Weka's model file, where the model is its own root node."""

from collections.abc import Sequence

import numpy as np

from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.serialization.objects import Object
from wekabridge.javalike.sums import ordered_sum
from wekabridge.learners.trees.tree import BELOW, SUBSET, Tree
from wekabridge.learners.trees.weka_reading import LinkedNodes

_BETWEEN = ")|("


def read_cart(model: Object, header: Dataset) -> Tree:
    linked = LinkedNodes(model.alone, lambda nodes: nodes.numbers("m_isLeaf") == 0, "m_Successors")
    nodes, inner = linked.nodes, linked.objects[linked.inner]
    attributes = inner.follow("m_Attribute").numbers("m_Index")
    linked.set_tests(header, attributes, inner.numbers("m_SplitValue"), BELOW, SUBSET)
    nodes["share"][linked.children] = linked.by_branch(inner.follow("m_Props")).doubles()

    counts = linked.objects.follow("m_Distribution").table(len(header.class_attribute.values))
    nodes["divisor"], nodes["weight"] = ordered_sum(counts), counts.max(axis=1)
    nodes["error"] = nodes["divisor"] - nodes["weight"]
    nodes["label"] = (counts / nodes["divisor"][:, None]).argmax(axis=1)

    routes: list[int] = []
    subsets = np.flatnonzero(nodes["test"] == SUBSET)
    for node, text in zip(subsets, linked.objects[subsets].follow("m_SplitString"), strict=True):
        labels = header.attributes[nodes["attribute"][node]].values
        model.stream.spend(len(labels))
        nodes["routes"][node] = len(routes)
        routes += _routes(text, labels)
    return linked.trees(counts, routes=np.array(routes, np.int32))[0]


def _routes(text: str, labels: Sequence[str]) -> list[int]:
    """For a subset such as `(b)|(a)`. Weka sends a label with it if `(label)` occurs anywhere in the text."""
    unplaced, places, begun = set(labels), dict[str, int](), list[str]()
    for piece in text[1:-1].split(_BETWEEN):
        begun.append(piece)
        if (label := _BETWEEN.join(begun)) in unplaced:
            unplaced.remove(label)
            places[label], begun = len(places) + 1, []
        require(len(begun) < 100, "a subset names a label that does not exist")
    require(not begun, "a subset names a label that does not exist")
    return [places.get(label) or -(f"({label})" in text) for label in labels]

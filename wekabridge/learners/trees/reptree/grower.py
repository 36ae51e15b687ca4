"""Growing a REPTree."""

from typing import NamedTuple

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, kernel, signed
from wekabridge.learners.trees.columns import NUMERIC, Columns
from wekabridge.learners.trees.growth import Growth, Visit, may_visit, pop
from wekabridge.learners.trees.rows import Rows, enter, in_order_of, with_missing_last
from wekabridge.learners.trees.splits import (
    Splits,
    is_settled,
    make_empty,
    open_node,
    score,
    split,
    summarise,
)
from wekabridge.learners.trees.sums import EPSILON, total
from wekabridge.learners.trees.variances import WEIGHT, moments


class Settings(NamedTuple):
    min_weight: float
    min_variance: float  # as a share of the root's
    max_depth: int  # negative for no limit


@inlined
def _heavy_branches(table: Floats, n_classes: int, min_weight: float) -> int:
    heavy = 0
    for b in range(len(table)):
        heavy += (total(table[b, :n_classes]) if n_classes else table[b, WEIGHT]) >= min_weight
    return heavy


@inlined
def _split_if_worthwhile(
    growth: Growth, rows: Rows, columns: Columns, visit: Visit, splits: Splits, settings: Settings
) -> None:
    best_gain, best, slot = EPSILON, -1, 0
    node = open_node(splits, growth, rows, columns, visit)
    for attribute in columns.inputs:
        gain = score(splits, slot, rows, columns, visit, node, attribute, best_gain)
        if gain > best_gain:
            best_gain, best, slot = gain, attribute, 1 - slot
    if best < 0:
        return
    # The least weight is asked only of the winner. If it falls short, Weka tries no other split.
    table = splits.tables[1 - slot, : 2 if columns.n_labels[best] == NUMERIC else columns.n_labels[best]]
    if _heavy_branches(table, len(node.counts), settings.min_weight) >= 2:
        split(splits, 1 - slot, growth, rows, columns, visit, best, len(node.counts), settings.min_weight)


@kernel
def grow(growth: Growth, rows: Rows, columns: Columns, splits: Splits, settings: Settings) -> bool:
    root, first = growth.nodes[0], columns.inputs[0]
    while growth.used[0].visits:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        node, items = signed(visit.node), enter(rows, visit.start, visit.size)
        if not len(items):
            make_empty(growth, node)
            continue
        if not node:
            squared_error = summarise(growth, rows, columns, node, items)[1]
            root.weight = moments(items, rows.row_values)[WEIGHT]
            growth.notes[0, 0] = settings.min_variance * (squared_error / root.weight)
        # Weka sums a node's squared error in the order of its first attribute.
        if not columns.n_classes and columns.n_labels[first] == NUMERIC:
            items = in_order_of(rows, columns, visit.start, visit.size, first)
        elif not columns.n_classes:
            items = with_missing_last(rows, items, columns.ranks[first])
        if not (
            is_settled(growth, rows, columns, node, items, growth.notes[0, 0])
            or growth.nodes[node].weight < 2 * settings.min_weight
            or 0 <= settings.max_depth <= visit.depth
        ):
            _split_if_worthwhile(growth, rows, columns, visit, splits, settings)
    return True

"""Pruning a REPTree against the rows that were held out of growing."""

from typing import NamedTuple

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import Columns, RowValues
from wekabridge.learners.trees.growth import Growth, make_leaf, may_visit, pop, send_down, sum_of_children
from wekabridge.learners.trees.rows import Rows, enter
from wekabridge.learners.trees.sums import add_class_weights, weight_of_others
from wekabridge.learners.trees.tree import LEAF

_COST = 0  # the note that holds the held-out error of the leaves below a node


class HeldOut(NamedTuple):
    """What the held-out rows that reach each node add up to."""

    sums: Floats  # class weights; for a numeric class, the weight and the weighted sum
    errors: Floats


@inlined
def _add_squared_errors(items: Ints, row_values: RowValues, mean: float, sums: Floats) -> float:
    error = 0.0
    for i in range(len(items)):
        y, w = row_values.target[row_of(items[i])], row_values.weight[row_of(items[i])]
        sums[0] += w
        sums[1] += w * y
        error += (mean - y) * (mean - y) * w
    return error


@kernel
def prune_against(growth: Growth, rows: Rows, columns: Columns, predictions: Floats, held: HeldOut) -> bool:
    """`predictions` has each node's label or mean."""
    while growth.used[0].visits:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        node = growth.nodes[visit.node]
        if visit.stage:  # the children are done
            below = sum_of_children(growth, visit.node, _COST)
            if below >= held.errors[visit.node]:
                make_leaf(growth, visit.node)
            else:
                growth.notes[visit.node, _COST] = below
            continue

        items, predicted = enter(rows, visit.start, visit.size), predictions[visit.node]
        if columns.n_classes:
            add_class_weights(items, rows.row_values, held.sums[visit.node])
            error = weight_of_others(items, rows.row_values, int(predicted))
        else:
            error = _add_squared_errors(items, rows.row_values, predicted, held.sums[visit.node])
        held.errors[visit.node] = growth.notes[visit.node, _COST] = error
        if node.test != LEAF:
            send_down(growth, rows, columns, visit, 0.0)
    return True

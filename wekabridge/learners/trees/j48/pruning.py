"""J48's pruning by estimated errors, with subtree raising."""

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, routine, signed
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.growth import Growth, Visit, has_room, pop, push, push_children
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.tables import error_of, share_missing, tally_known
from wekabridge.learners.trees.rows import Rows, enter, store_weights
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy
from wekabridge.learners.trees.tree import LEAF

# J48's two notes on a node: the summed errors of the leaves that grew below it, and the summed
# estimates of those that are below it now.
GROWN_ERROR = 0
ESTIMATE = 1


@routine
def _upper_limit(weight: float, error: float, z: float) -> float:
    """What the confidence limit adds to an error of at least 1."""
    if error + 0.5 >= weight:
        return max(weight - error, 0.0)
    f = (error + 0.5) / weight
    spread = z * np.sqrt(f / weight - f * f / weight + z * z / (4 * weight * weight))
    return float((f + z * z / (2 * weight) + spread) / (1 + z * z / weight) * weight - error)


@routine
def estimated_errors(counts: Floats, weight: float, settings: Settings) -> float:
    if abs(weight) < EPSILON:
        return 0.0
    error = error_of(counts, weight)
    if settings.confidence > 0.5:
        return error
    if error >= 1:
        return error + _upper_limit(weight, error, settings.z)
    at_zero = weight * (1 - settings.confidence ** (1 / weight))
    return float(error + at_zero + error * (_upper_limit(weight, 1.0, settings.z) - at_zero))


@inlined
def heaviest_branch(growth: Growth, node: int) -> int:
    """Of equal branches Weka takes the last here, unlike at every other tie."""
    first = growth.nodes[node].child
    best, most = 0, 0.0
    for b in range(growth.nodes[node].branches):
        if most - growth.nodes[first + b].weight < EPSILON:
            best, most = b, growth.nodes[first + b].weight
    return best


@inlined
def estimate_if_raised(
    growth: Growth, rows: Rows, columns: Columns, visit: Visit, at: int, table: Floats, settings: Settings
) -> float:
    """The estimate if all a node's rows went down its heaviest branch; NaN if there is no room to tell.

    With nothing missing, that branch's own rows would reach the leaves that already count them, so
    only the others are sent. The lists from `at` and the free part of the stack are work space.
    """
    heaviest = heaviest_branch(growth, visit.node)
    items, sent, size = enter(rows, visit.start, visit.size), rows.lists[0, at:], 0
    if not rows.divided:
        mark_sides(rows, columns, items, growth.nodes[visit.node], growth.routes)
    for i in range(len(items)):
        sent[size] = items[i]
        size += rows.divided or rows.side[row_of(items[i])] != heaviest
    store_weights(rows, at, size)

    estimate, base = 0.0, growth.used[0].visits
    push(growth, Visit(signed(growth.nodes[visit.node].child + heaviest), at, size, visit.depth, 0))
    while growth.used[0].visits > base:
        trial = pop(growth)
        node, items = growth.nodes[trial.node], enter(rows, trial.start, trial.size)
        if not trial.size:
            estimate += 0.0 if rows.divided else growth.notes[trial.node, ESTIMATE]
        elif node.test == LEAF:
            counts, weight = table[0, : columns.n_classes], 0.0 if rows.divided else node.divisor
            copy(growth.counts[trial.node], counts)
            if rows.divided:
                counts[:] = 0.0
            weight += add_class_weights(items, rows.row_values, counts)
            estimate += estimated_errors(counts, weight, settings)
        elif has_room(growth, rows, columns, trial.start, trial.size):
            mark_sides(rows, columns, items, node, growth.routes)
            if rows.divided:
                lines = table[: node.branches + 1]
                tally_known(lines, items, rows.side, rows.row_values)
                share_missing(lines, items, rows.side, rows.row_values, rows.shares)
            deal(rows, trial.start, trial.size, trial.start, 1, node.branches, EPSILON)
            push_children(growth, rows, trial, 0)
        else:
            growth.used[0].visits = base
            return np.nan
    return estimate


@inlined
def no_worse(estimate: float, other: float) -> bool:
    """The simpler of two trees wins unless it is worse by a tenth of an error."""
    return estimate - (other + 0.1) < EPSILON

"""Growing, collapsing and pruning a J48 tree in one depth-first walk.

Weka does the three in turn. Collapsing a node depends only on the tree as it grew below it, and
pruning it only on its pruned children, so both can be done on the way back up, while the node's
rows are still at hand.
"""

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.dealing import mark_cut, mark_sides
from wekabridge.learners.trees.growth import (
    Growth,
    Visit,
    make_leaf,
    may_visit,
    pop,
    push,
    push_children,
    sum_of_children,
)
from wekabridge.learners.trees.j48.candidates import Candidates, table_of
from wekabridge.learners.trees.j48.nodes import add_test, branch_out, count_as_leaf, describe_root, may_split
from wekabridge.learners.trees.j48.pruning import (
    ESTIMATE,
    GROWN_ERROR,
    estimate_if_raised,
    estimated_errors,
    heaviest_branch,
    no_worse,
)
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.splitting import best_attribute
from wekabridge.learners.trees.j48.tables import error_of, tally_known
from wekabridge.learners.trees.rows import Rows, enter
from wekabridge.learners.trees.sums import EPSILON
from wekabridge.learners.trees.tree import LEAF

_GROW = 0
_RECOUNT = 1  # a raise has sent other rows here
_COLLAPSE = 2  # the children have grown; then prune
_PRUNE = 3  # the children are pruned


@inlined
def _save_rows(growth: Growth, rows: Rows, items: Ints) -> None:
    saved = growth.saved[growth.used[0].saved :]
    for i in range(len(items)):
        saved[i].row, saved[i].weight = row_of(items[i]), rows.row_values.weight[row_of(items[i])]
    growth.used[0].saved += len(items)


@inlined
def _restore_rows(growth: Growth, rows: Rows, visit: Visit) -> None:
    saved = growth.saved[growth.used[0].saved - visit.size :]
    items, fractions = rows.lists[0, visit.start :], rows.fractions[visit.start :]
    for i in range(visit.size):
        items[i] = saved[i].row
        if rows.divided:
            fractions[i] = saved[i].weight


@inlined
def _descend(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    candidates: Candidates,
    settings: Settings,
) -> None:
    """Count a node's rows, give it a test if it is growing and one is worthwhile, and queue its children."""
    node, items = growth.nodes[visit.node], enter(rows, visit.start, visit.size)
    growing = visit.stage == _GROW
    if node.test == LEAF:
        count_as_leaf(growth, rows, visit.node, items, settings)
        node.empty = (growing or node.empty) and abs(node.divisor) < EPSILON
        if not growing:
            return
        counts, weight = growth.counts[visit.node], node.divisor
        error = growth.notes[visit.node, GROWN_ERROR] = error_of(counts, weight)
        if not may_split(weight, error, settings):
            return
        attribute = best_attribute(candidates, columns, rows, visit, counts, weight, settings, False)
        if attribute < 0:
            return
        add_test(growth, columns, visit.node, attribute, candidates, settings)

    table = table_of(candidates, node.attribute, node.branches)
    if growing:
        position = candidates.by_attribute[node.attribute].position
        mark_cut(rows, columns, visit.start, visit.size, node, growth.routes, position)
    else:
        mark_sides(rows, columns, items, node, growth.routes)
        tally_known(table, items, rows.side, rows.row_values)
    if len(growth.saved):
        _save_rows(growth, rows, items)
    branch_out(growth, rows, visit, visit.start, table, growing, settings)
    push(growth, Visit(visit.node, visit.start, visit.size, visit.depth, _COLLAPSE if growing else _PRUNE))
    push_children(growth, rows, visit, visit.stage)


@inlined
def _ascend(
    growth: Growth, rows: Rows, columns: Columns, visit: Visit, at: int, table: Floats, settings: Settings
) -> bool:
    """Collapse or prune a node whose children are done. False if that needs more room."""
    node, counts = growth.nodes[visit.node], growth.counts[visit.node]
    as_leaf = growth.notes[visit.node, ESTIMATE] = estimated_errors(counts, node.divisor, settings)
    if visit.stage == _COLLAPSE and settings.collapse:
        error = growth.notes[visit.node, GROWN_ERROR] = sum_of_children(growth, visit.node, GROWN_ERROR)
        if error >= error_of(counts, node.divisor) - 1e-3:
            make_leaf(growth, visit.node)
            return True
    if not settings.prune:
        return True

    as_tree, as_raised = sum_of_children(growth, visit.node, ESTIMATE), np.inf
    if settings.subtree_raising:
        as_raised = estimate_if_raised(growth, rows, columns, visit, at, table, settings)
        if np.isnan(as_raised):
            return False
    if no_worse(as_leaf, as_tree) and no_worse(as_leaf, as_raised):
        make_leaf(growth, visit.node)
    elif no_worse(as_raised, as_tree):
        raised = growth.nodes[node.child + heaviest_branch(growth, visit.node)]
        node.test, node.attribute, node.threshold = raised.test, raised.attribute, raised.threshold
        node.child, node.branches = raised.child, raised.branches
        push(growth, Visit(visit.node, visit.start, visit.size, visit.depth, _RECOUNT))
    else:
        growth.notes[visit.node, ESTIMATE] = as_tree
    return True


@kernel
def grow(
    growth: Growth, rows: Rows, columns: Columns, candidates: Candidates, settings: Settings, n_rows: int
) -> bool:
    # Raising sends a node's rows down again. Where their order matters, they are saved from the children.
    saving, used = len(growth.saved) > 0, growth.used[0]
    while used.visits:
        visit = pop(growth)
        descending = visit.stage <= _RECOUNT
        free = visit.start + visit.size if saving else n_rows  # where trial rows may be written
        if saving and descending and used.saved + visit.size > len(growth.saved):
            push(growth, visit)
            return False
        if not may_visit(growth, rows, columns, visit, visit.start if descending else free):
            return False
        if descending:
            _descend(growth, rows, columns, visit, candidates, settings)
            continue
        if saving:
            _restore_rows(growth, rows, visit)
        if not _ascend(growth, rows, columns, visit, free, candidates.spare_table, settings):
            push(growth, visit)
            return False
        used.saved -= visit.size * saving
    describe_root(growth, 0)
    return True

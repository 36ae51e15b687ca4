"""Replacing a random tree's estimates with those of rows that were held out of growing."""

from wekabridge.compiled import kernel
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import MISSING, Columns
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.growth import Growth, make_leaf, may_visit, pop, push_children
from wekabridge.learners.trees.rows import Rows, enter
from wekabridge.learners.trees.splits import make_empty, summarise
from wekabridge.learners.trees.sums import total
from wekabridge.learners.trees.tree import LEAF


@kernel
def backfit(growth: Growth, rows: Rows, columns: Columns, fold_weight: float) -> bool:
    while growth.used[0].visits:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        node, items = growth.nodes[visit.node], enter(rows, visit.start, visit.size)
        if not len(items):
            make_empty(growth, visit.node)
            continue
        node.empty = False
        _, squared_error = summarise(growth, rows, columns, visit.node, items)
        if node.test == LEAF:
            continue

        mark_sides(rows, columns, items, node, growth.routes)
        shares = rows.shares[: node.branches]
        shares[:] = 0.0
        for i in range(len(items)):
            if rows.side[row_of(items[i])] != MISSING:
                shares[rows.side[row_of(items[i])]] += rows.row_values.weight[row_of(items[i])]
        known = total(shares)
        if known <= 0:
            make_leaf(growth, visit.node)
            if not columns.n_classes:
                node.weight, node.error = fold_weight, squared_error  # Weka prints the whole fold's weight
            continue
        for b in range(node.branches):
            growth.nodes[node.child + b].share = shares[b] = shares[b] / known
        deal(rows, visit.start, visit.size, visit.start, 1, node.branches, 0.0)
        push_children(growth, rows, visit, 0)
    return True

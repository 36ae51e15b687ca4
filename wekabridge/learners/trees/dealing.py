"""How a split deals a node's rows to its branches."""

from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, signed, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.learners.trees.columns import MISSING, NUMERIC, Columns, is_sparse, stored_column
from wekabridge.learners.trees.rows import Rows
from wekabridge.learners.trees.sums import copy
from wekabridge.learners.trees.tree import LABEL, branch_of


@inlined
def _first_rank_beyond(values: Floats, node: Any, routes: Ints) -> int:
    """How many of the ascending `values` take a numeric test's first branch."""
    low, size = 0, len(values)
    while size > 1:
        half = size >> 1
        low += 0 if branch_of(node, routes, values[unsigned(low + half - 1)]) else half
        size -= half
    return low + (size > 0 and not branch_of(node, routes, values[low]))


@routine
def _side_of(node: Any, routes: Ints, value: float) -> int:
    return MISSING if np.isnan(value) else branch_of(node, routes, value)


@inlined
def _mark_by_values(rows: Rows, columns: Columns, items: Ints, node: Any, routes: Ints) -> None:
    if not is_sparse(columns):
        for i in range(len(items)):
            row = row_of(items[i])
            rows.side[row] = _side_of(node, routes, columns.matrix[row, node.attribute])
        return
    side_of_zero = _side_of(node, routes, 0.0)
    for i in range(len(items)):
        rows.side[row_of(items[i])] = side_of_zero
    stored_rows, values = stored_column(columns, signed(node.attribute))
    for k in range(len(stored_rows)):
        rows.side[stored_rows[k]] = _side_of(node, routes, values[k])


@routine
def mark_sides(rows: Rows, columns: Columns, items: Ints, node: Any, routes: Ints) -> None:
    """Set `rows.side` from a node's test. Other rows than `items` may get a side too."""
    if not columns.ranked:
        _mark_by_values(rows, columns, items, node, routes)
        return
    ranks, slot = columns.ranks[node.attribute], columns.slot[node.attribute]
    if columns.n_labels[node.attribute] == NUMERIC:
        values = columns.distinct[slot, : columns.n_distinct[node.attribute]]
        beyond = _first_rank_beyond(values, node, routes)
        for i in range(len(items)):
            row = row_of(items[i])
            rows.side[row] = (ranks[row] >= beyond) | (ranks[row] == MISSING) * MISSING
        return
    for i in range(len(items)):
        row = row_of(items[i])
        as_it_is = node.test == LABEL or ranks[row] == MISSING
        rows.side[row] = ranks[row] if as_it_is else branch_of(node, routes, float(ranks[row]))


@inlined
def mark_cut(
    rows: Rows, columns: Columns, start: int, size: int, node: Any, routes: Ints, position: int
) -> None:
    """`mark_sides` for a test just chosen. A sorted list, if there is one, is simply cut at `position`."""
    slot = columns.slot[node.attribute]
    if slot < 0 or len(rows.lists) == 1 or columns.extreme or not position:
        mark_sides(rows, columns, rows.lists[0, start : start + size], node, routes)
        return
    items = rows.lists[1 + slot, start : start + size]
    for i in range(len(items)):
        rows.side[row_of(items[i])] = (i >= position) | (rank_of(items[i]) == MISSING) * MISSING


@inlined
def _deal_two_ways(items: Ints, target: Ints, flags: Ints, spare: Ints) -> tuple[int, int]:
    """Write each item to both outputs, and advance only those that it belongs to: no branches."""
    first = second = 0
    for i in range(len(items)):
        item = items[i]
        flag = signed(flags[row_of(item)])
        spare[unsigned(first)] = target[unsigned(second)] = item
        first += flag & 1
        second += flag >> 1
    copy(spare[:first], target[second:])
    return first, second


@inlined
def _deal_many_ways(rows: Rows, items: Ints, target: Ints, branches: int, least_share: float) -> None:
    """Fill each branch from its end, which leaves `rows.starts` at its start."""
    copy(items, rows.spare)
    for b in range(branches):
        rows.starts[b] += rows.sizes[b]
    for i in range(len(items) - 1, -1, -1):
        item = rows.spare[unsigned(i)]
        side = np.uint32(rows.side[row_of(item)])
        if side != MISSING:
            rows.starts[side] -= 1
            target[unsigned(rows.starts[side])] = item
            continue
        for b in range(branches):
            if rows.shares[b] > least_share:
                rows.starts[b] -= 1
                target[rows.starts[b]] = item


@inlined
def _lay_out(rows: Rows, items: Ints, branches: int, least_share: float, at: int) -> None:
    rows.sizes[:branches] = 0
    n_missing = 0
    for i in range(len(items)):
        side = np.uint32(rows.side[row_of(items[i])])
        if side == MISSING:
            n_missing += 1
        else:
            rows.sizes[side] += 1
    for b in range(branches - 1, -1, -1):
        rows.sizes[b] += n_missing * (rows.shares[b] > least_share)
        rows.starts[b] = at
        at += rows.sizes[b]


@routine
def deal(rows: Rows, start: int, size: int, at: int, n_lists: int, branches: int, least_share: float) -> None:
    """Deal the current node's rows to its branches by `rows.side`, keeping their order.

    A row with a missing value goes to every branch whose share is above `least_share`, with that
    share of its weight. The branches are laid out from `at`, which may be `start`, last branch first.
    """
    items = rows.lists[0, start : start + size]
    if branches == 2:
        both = (rows.shares[0] > least_share) + 2 * (rows.shares[1] > least_share)
        for i in range(size):
            row = row_of(items[i])
            rows.flags[row] = both if rows.side[row] == MISSING else rows.side[row] + 1
        for k in range(n_lists):
            source, target = rows.lists[k, start : start + size], rows.lists[k, at:]
            rows.sizes[0], rows.sizes[1] = _deal_two_ways(source, target, rows.flags, rows.spare)
        rows.starts[0], rows.starts[1] = at + rows.sizes[1], at
    else:
        _lay_out(rows, items, branches, least_share, at)
        for k in range(n_lists):
            _deal_many_ways(rows, rows.lists[k, start : start + size], rows.lists[k], branches, least_share)

    if rows.divided:
        for b in range(branches):
            dealt, fractions = rows.lists[0, rows.starts[b] :], rows.fractions[rows.starts[b] :]
            for i in range(rows.sizes[b]):
                row = row_of(dealt[i])
                share = rows.shares[b] if rows.side[row] == MISSING else 1.0
                fractions[i] = rows.row_values.weight[row] * share

"""Ranking one attribute among the rows of one node, where ranking all the data first would cost too much.

That is so for a few random trees on many columns, and for sparse data. There, only the stored cells of a
column are looked at: the other rows hold 0, and one row of each class stands in for them all.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import item_of, rank_of, row_of
from wekabridge.javalike.sorting import sort_items
from wekabridge.learners.trees.columns import (
    NUMERIC,
    Columns,
    RowValues,
    is_sparse,
    set_row_value,
    stored_column,
    value_of,
)
from wekabridge.learners.trees.sums import add_class_weights, copy, subtract_class_weights
from wekabridge.learners.trees.value_order import code_of, leading_item, rank_sorted

_CELLS_PER_SEARCH = 32  # scanning this many stored cells takes about as long as searching for one


class LocalRanks(NamedTuple):
    """The attribute that was ranked last, at the node that was opened last."""

    items: Ints
    values: Floats  # by row
    ranks: Ints  # by row
    distinct: Floats  # by rank
    member: Ints  # by row: `opened[0]`, if it is at the node
    opened: Ints  # how many nodes have been
    counts: Floats  # class weights: of the node, and of its rows that hold 0


def new_local_ranks(n_rows: int, n_classes: int) -> LocalRanks:
    """`n_rows` includes the stand-ins."""
    return LocalRanks(
        items=np.empty(n_rows, np.int64),
        values=np.zeros(n_rows),
        ranks=np.empty(n_rows, np.int32),
        distinct=np.empty(n_rows),
        member=np.zeros(n_rows, np.int64),
        opened=np.zeros(1, np.int64),
        counts=np.zeros((2, max(1, n_classes))),
    )


NO_LOCAL_RANKS = new_local_ranks(0, 0)


@routine
def open_sparse_node(local: LocalRanks, row_values: RowValues, items: Ints) -> None:
    """Note a node's rows, before any sparse attribute is ranked there."""
    local.opened[0] += 1
    for i in range(len(items)):
        local.member[row_of(items[i])] = local.opened[0]
    local.counts[0] = 0.0
    add_class_weights(items, row_values, local.counts[0])


@inlined
def _add_stand_ins(local: LocalRanks, first_stand_in: int, row_values: RowValues, n_stored: int) -> int:
    """At least one is added, as rows that weigh nothing still have a value. Gives the new number of items."""
    zeros, found = local.counts[1], n_stored
    copy(local.counts[0], zeros)
    subtract_class_weights(local.items[:n_stored], row_values, zeros)
    for c in range(len(zeros) - 1, -1, -1):
        if zeros[c] > 0 or (c == 0 and found == n_stored):
            set_row_value(row_values, first_stand_in + c, c, max(zeros[c], 0.0))
            local.items[found] = first_stand_in + c
            found += 1
    return found


@inlined
def _gather(local: LocalRanks, columns: Columns, row_values: RowValues, items: Ints, attribute: int) -> Ints:
    """The rows to rank, whose values are put into `local.values`."""
    if is_sparse(columns):
        rows, values = stored_column(columns, attribute)
        if len(rows) < _CELLS_PER_SEARCH * len(items):
            found, node = 0, local.opened[0]
            for k in range(len(rows)):
                local.items[unsigned(found)], local.values[rows[k]] = rows[k], values[k]
                found += local.member[rows[k]] == node
            if found < len(items):
                found = _add_stand_ins(local, len(columns.label), row_values, found)
            return local.items[:found]
    for i in range(len(items)):
        row = local.items[i] = row_of(items[i])
        local.values[row] = value_of(columns, attribute, row)
    return local.items[: len(items)]


@routine
def rank_locally(
    local: LocalRanks, columns: Columns, row_values: RowValues, items: Ints, attribute: int, spare: Ints
) -> Ints:
    """A node's `items` with the ranks of an attribute, sorted if that is numeric. Some may be stand-ins.

    A stand-in's weight is a difference of sums, and of use only where sums are exact.
    """
    ranked = _gather(local, columns, row_values, items, attribute)
    if columns.n_labels[attribute] != NUMERIC:
        for i in range(len(ranked)):
            row = row_of(ranked[i])
            local.ranks[row] = code_of(local.values[row])
            ranked[i] = item_of(local.ranks[row], row)
        return ranked
    for i in range(len(ranked)):
        ranked[i] = leading_item(local.values[row_of(ranked[i])], ranked[i])
    sort_items(ranked, ranked[:0], spare)
    rank_sorted(ranked, local.values, local.ranks, local.distinct, spare)
    return ranked


@routine
def rank_every_row(local: LocalRanks, columns: Columns, items: Ints, ranked: Ints) -> bool:
    """After `rank_locally`, give the rank of any stand-in to the rows behind it. Says if there was one."""
    for k in range(len(ranked)):
        if row_of(ranked[k]) >= len(columns.label):
            for i in range(len(items)):
                local.ranks[row_of(items[i])] = rank_of(ranked[k])
            for i in range(len(ranked)):
                local.ranks[row_of(ranked[i])] = rank_of(ranked[i])
            return True
    return False

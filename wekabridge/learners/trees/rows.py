"""The rows of the nodes that are still to be visited, and the orders that they are scored in."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.javalike.sorting import give_ranks, new_spare, sort_by, sort_items
from wekabridge.learners.trees.columns import (
    MISSING,
    Columns,
    RowValues,
    empty_row_values,
    fill_row_values,
    is_sparse,
)
from wekabridge.learners.trees.local_ranks import (
    NO_LOCAL_RANKS,
    LocalRanks,
    new_local_ranks,
    open_sparse_node,
    rank_every_row,
    rank_locally,
)

NO_LISTS = np.empty((0, 0), np.int64)
_FEW_VALUES = 100  # with no more in the average attribute, ties are everywhere, and no guide helps


class Rows(NamedTuple):
    """A node's rows are the same stretch of every list.

    List 0 is the node's own order. If there are more, list 1 + slot keeps a numeric attribute's rows sorted
    from the start. Where the learner `resorts`, they only guide the sort of list 0.
    """

    lists: Ints
    fractions: Floats  # beside list 0: each row's weight in that node, once missing values divide rows
    row_values: RowValues
    side: Ints  # by row: its branch at that node, or MISSING
    flags: Ints  # by row, for a two-way split: bit 0 if it goes to the first branch, bit 1 the second
    spare: Ints
    shares: Floats  # by branch
    starts: Ints  # by branch, after `deal`
    sizes: Ints  # by branch, after `deal`
    local: LocalRanks  # empty if the columns are ranked
    divided: bool  # whether some value is missing
    resorts: bool  # whether list 0 is sorted again for each numeric attribute, as Weka does it


def are_small_whole_numbers(weights: Floats) -> bool:
    return bool((weights == np.floor(weights)).all() and weights.sum() <= 16 * len(weights) + 10_000)


def sums_are_exact(columns: Columns, weights: Floats) -> bool:
    """Whether every sum of class weights is a small whole number, so that row order cannot matter."""
    whole = are_small_whole_numbers(weights)
    return bool(whole and columns.n_classes and not columns.spread and not columns.extreme)


def sorted_as_weka(columns: Columns, members: Ints) -> Ints:
    """Each numeric attribute's list with equal values in Weka's order, which rounding depends on."""
    numeric = np.flatnonzero(columns.slot >= 0)
    lists, spare = np.tile(members, (len(numeric), 1)), new_spare(len(members))
    for attribute, items in zip(numeric, lists, strict=True):
        sort_by(columns.ranks[attribute], items, spare)
    return lists


def sorted_in_turn(columns: Columns, attributes: Ints, members: Ints) -> Ints:
    """The orders that one list takes on, as Weka sorts it by each of some numeric attributes in turn."""
    lists, spare = np.empty((len(attributes), len(members)), np.int64), new_spare(len(members))
    for turn, attribute in enumerate(attributes):
        lists[turn] = lists[turn - 1] if turn else members
        sort_by(columns.ranks[attribute], lists[turn], spare)
    return lists


def is_worth_guiding(columns: Columns) -> bool:
    """Whether sorted lists pay as guides. Copies of rows that lack a label could swell them."""
    has_many_values = columns.n_distinct.sum() > _FEW_VALUES * len(columns.distinct)
    return bool(has_many_values and columns.spread <= 2 * len(columns.label))


def empty_rows(columns: Columns, most_rows: int, *, n_sorted: int, resorts: bool) -> Rows:
    """Work space for a root of up to `most_rows`, with `n_sorted` sorted lists."""
    n_rows, capacity = len(columns.label), 2 * most_rows + 1
    row_values = empty_row_values(columns)
    return Rows(
        lists=np.empty((1 + n_sorted, capacity), np.int64),
        fractions=np.empty(capacity if columns.spread else 0),
        row_values=row_values,
        side=np.empty(n_rows, np.int32),
        flags=np.empty(n_rows, np.uint8),
        spare=new_spare(most_rows + columns.n_classes),
        shares=np.empty(columns.widest),
        starts=np.empty(columns.widest, np.int64),
        sizes=np.empty(columns.widest, np.int64),
        local=NO_LOCAL_RANKS if columns.ranked else new_local_ranks(len(row_values.label), columns.n_classes),
        divided=columns.spread > 0,
        resorts=resorts,
    )


@kernel
def fill_root(rows: Rows, labels: Ints, members: Ints, weights: Floats, sorted_items: Ints) -> None:
    """Make `members`, in that order, the rows of the root. `weights` has an entry for every row."""
    fill_row_values(rows.row_values, labels, weights)
    rows.flags[:] = 0
    for i in range(len(members)):
        rows.lists[0, i], rows.flags[members[i]] = members[i], 1
    store_weights(rows, 0, len(members))
    for slot in range(len(sorted_items)):
        source, target, kept = sorted_items[slot], rows.lists[1 + slot], 0
        for i in range(len(source)):
            target[unsigned(kept)] = source[i]
            kept += rows.flags[row_of(source[i])]


def new_rows(
    columns: Columns, members: Ints, weights: Floats, sorted_items: Ints = NO_LISTS, *, resorts: bool = False
) -> Rows:
    """A root that holds the rows `members`. Each line of `sorted_items` gives a list, in its order."""
    rows = empty_rows(columns, len(members), n_sorted=len(sorted_items), resorts=resorts)
    fill_root(rows, columns.label, np.ascontiguousarray(members), read_only(weights), sorted_items)
    return rows


@inlined
def _load_weights(items: Ints, fractions: Floats, weight: Floats) -> None:
    for i in range(len(fractions)):  # none, unless rows are divided
        weight[row_of(items[i])] = fractions[i]


@inlined
def enter(rows: Rows, start: int, size: int) -> Ints:
    """Make a node the current one, and return its rows."""
    items = rows.lists[0, start : start + size]
    _load_weights(items, rows.fractions[start : start + size], rows.row_values.weight)
    return items


@inlined
def store_weights(rows: Rows, start: int, size: int) -> None:
    """Record the current weights beside a stretch of list 0, so that `enter` finds them there."""
    if rows.divided:
        items, fractions = rows.lists[0, start:], rows.fractions[start:]
        for i in range(size):
            fractions[i] = rows.row_values.weight[row_of(items[i])]


@inlined
def open_for_scoring(rows: Rows, columns: Columns, items: Ints) -> None:
    """Call this at a node before `in_order_of` or `with_labels`, once its classes are numbered."""
    if is_sparse(columns):
        open_sparse_node(rows.local, rows.row_values, items)


@routine
def _sorted_afresh(rows: Rows, columns: Columns, start: int, size: int, attribute: int) -> Ints:
    items = rows.lists[0, start : start + size]
    if columns.ranked:
        ranks, guide = columns.ranks[attribute], items[:0]
        if len(rows.lists) > 1:
            guide = rows.lists[1 + columns.slot[attribute], start : start + size]
    else:
        ranks, guide = (
            rows.local.ranks,
            rank_locally(rows.local, columns, rows.row_values, items, attribute, rows.spare),
        )
        if not rows.resorts:
            return guide
        if rank_every_row(rows.local, columns, items, guide):
            guide = guide[:0]
    give_ranks(ranks, items)
    sort_items(items, guide, rows.spare)
    return items


@inlined
def in_order_of(rows: Rows, columns: Columns, start: int, size: int, attribute: int) -> Ints:
    """A node's items sorted by a numeric attribute. This may reorder the node."""
    if len(rows.lists) > 1 and not rows.resorts:
        return rows.lists[1 + columns.slot[attribute], start : start + size]
    return _sorted_afresh(rows, columns, start, size, attribute)


@inlined
def distinct_values(rows: Rows, columns: Columns, attribute: int) -> Floats:
    """By the ranks that `in_order_of` has just given."""
    return columns.distinct[columns.slot[attribute]] if columns.ranked else rows.local.distinct


@inlined
def with_labels(rows: Rows, columns: Columns, start: int, size: int, attribute: int) -> tuple[Ints, Ints]:
    """A node's items, and by row the labels of a nominal attribute."""
    items = rows.lists[0, start : start + size]
    if columns.ranked:
        return items, columns.ranks[attribute]
    ranked = rank_locally(rows.local, columns, rows.row_values, items, attribute, rows.spare)
    if rows.resorts:
        rank_every_row(rows.local, columns, items, ranked)
    return items if rows.resorts else ranked, rows.local.ranks


@routine
def known_first(items: Ints, codes: Ints, ordered: Ints) -> int:
    """A nominal attribute's list: the known rows, then the others. Returns how many are known."""
    n_known = 0
    for i in range(len(items)):
        ordered[unsigned(n_known)] = items[i]
        n_known += codes[row_of(items[i])] != MISSING
    filled = n_known
    for i in range(len(items) if n_known < len(items) else 0):
        ordered[unsigned(filled)] = items[i]
        filled += codes[row_of(items[i])] == MISSING
    return n_known


@inlined
def with_missing_last(rows: Rows, items: Ints, codes: Ints) -> Ints:
    """The items with a known label, then the others, each in order. Any copy is in `rows.spare`."""
    if rows.divided:
        known_first(items, codes, rows.spare)
    return rows.spare[: len(items)] if rows.divided else items

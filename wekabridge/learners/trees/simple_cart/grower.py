"""Growing one unpruned CART tree."""

from typing import NamedTuple

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine
from wekabridge.learners.trees.columns import NUMERIC, Columns, count_known, value_of
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.growth import (
    Growth,
    Visit,
    add_children,
    make_leaf,
    may_visit,
    pop,
    push_children,
)
from wekabridge.learners.trees.rows import Rows, enter, known_first
from wekabridge.learners.trees.simple_cart.gini import Scoring, best_cut
from wekabridge.learners.trees.simple_cart.labels import set_routes
from wekabridge.learners.trees.simple_cart.subsets import Subsets, best_subset
from wekabridge.learners.trees.sums import add_class_weights, copy, first_largest, total, weight_of_others
from wekabridge.learners.trees.tree import BELOW, SUBSET

OWN_ERROR = 0  # the note that pruning needs: a node's error if it were a leaf
_WEIGHT = 1  # the note that says whether a node is heavy enough to split

# Faults, at which Weka fails too.
WEIGHTLESS_NODE = 1
EMPTY_BRANCH = 2

_CLASS = -1  # in place of an attribute: the class column competes too, with a gain of 0


class Search(NamedTuple):
    min_weight: float
    class_index: int
    scoring: Scoring
    subsets: Subsets
    table: Floats  # [side]: the best attribute's completed class weights
    sequence: Ints  # the best attribute's labels that go left


@routine
def _describe(growth: Growth, node: int) -> None:
    record, counts = growth.nodes[node], growth.counts[node]
    record.divisor, record.weight = total(counts), counts[first_largest(counts)]
    record.error = record.divisor - record.weight
    for c in range(len(counts)):  # the label comes from the probabilities, which may tie where weights do not
        if counts[c] / record.divisor > counts[record.label] / record.divisor:
            record.label = c


@inlined
def _list_of(rows: Rows, columns: Columns, visit: Visit, attribute: int) -> tuple[Ints, int]:
    """A node's rows in an attribute's own order, which its sums follow, and how many are known."""
    if columns.n_labels[attribute] == NUMERIC:
        items = rows.lists[1 + columns.slot[attribute], visit.start : visit.start + visit.size]
        return items, count_known(items)
    items = rows.lists[0, visit.start : visit.start + visit.size]
    if not rows.divided:
        return items, len(items)
    return rows.spare[: len(items)], known_first(items, columns.ranks[attribute], rows.spare)


@inlined
def _choose(rows: Rows, columns: Columns, visit: Visit, search: Search) -> tuple[int, float, int]:
    """The first attribute with the largest gain, that gain, and the cut's position or the subset's length."""
    best_attribute, best_gain, best_extent = _CLASS, 0.0, 0
    scoring, subsets = search.scoring, search.subsets
    weight = weight_of_others(rows.lists[0, visit.start : visit.start + visit.size], rows.row_values, -1)
    for attribute in columns.inputs:
        items, n_known = _list_of(rows, columns, visit, attribute)
        if columns.n_labels[attribute] == NUMERIC:
            gain, extent = best_cut(scoring, items, n_known, rows.row_values, weight, best_gain)
        else:
            gain, extent = best_subset(
                subsets, scoring, columns, attribute, items, n_known, rows.row_values, weight, best_gain
            )
        if gain > best_gain or (gain == 0 and best_attribute == _CLASS and attribute < search.class_index):
            best_attribute, best_gain, best_extent = attribute, gain, extent
            copy(scoring.best[0], search.table[0])
            copy(scoring.best[1], search.table[1])
            if columns.n_labels[attribute] != NUMERIC:
                copy(subsets.sequence[:extent], search.sequence)
    return best_attribute, best_gain, best_extent


@inlined
def _add_test(
    growth: Growth, columns: Columns, node: int, search: Search, attribute: int, ordered: Ints, extent: int
) -> None:
    if columns.n_labels[attribute] == NUMERIC:
        lower = value_of(columns, attribute, ordered[extent - 1])
        upper = value_of(columns, attribute, ordered[extent])
        add_children(growth, node, BELOW, attribute, (upper + lower) / 2, 2)
        return
    add_children(growth, node, SUBSET, attribute, 0.0, 2)
    first = growth.nodes[node].routes = growth.used[0].routes
    growth.used[0].routes += columns.n_labels[attribute]
    routes, subsets = growth.routes[first : growth.used[0].routes], search.subsets
    set_routes(subsets.labels, attribute, search.sequence[:extent], routes, subsets.spare_text)


@inlined
def _split(growth: Growth, rows: Rows, columns: Columns, visit: Visit, search: Search) -> bool:
    """Deal the rows by the node's new test, and queue its children. False if a side is too small."""
    node, left, right = growth.nodes[visit.node], total(search.table[0]), total(search.table[1])
    if left + right != 0:
        rows.shares[0], rows.shares[1] = left / (left + right), right / (left + right)
    else:
        rows.shares[:2] = 0.5 if node.test == SUBSET else 0.0
    if rows.shares[0] == 0 or rows.shares[1] == 0:
        return False
    mark_sides(rows, columns, rows.lists[0, visit.start : visit.start + visit.size], node, growth.routes)
    deal(rows, visit.start, visit.size, visit.start, len(rows.lists), 2, 0.0)
    if rows.sizes[0] < search.min_weight or rows.sizes[1] < search.min_weight:  # rows, not their weight
        return False
    for b in range(2):
        copy(search.table[b], growth.counts[node.child + b])
        growth.nodes[node.child + b].share = rows.shares[b]
        growth.notes[node.child + b, _WEIGHT] = right if b else left
    push_children(growth, rows, visit, 0)
    return True


@inlined
def _visit(growth: Growth, rows: Rows, columns: Columns, visit: Visit, search: Search) -> None:
    node, notes = growth.nodes[visit.node], growth.notes[visit.node]
    items = enter(rows, visit.start, visit.size)
    if not visit.node:
        notes[_WEIGHT] = add_class_weights(items, rows.row_values, growth.counts[0])
    _describe(growth, visit.node)
    if not visit.size or notes[_WEIGHT] == 0:
        growth.used[0].fault = WEIGHTLESS_NODE if visit.size else EMPTY_BRANCH
        return
    if not weight_of_others(items, rows.row_values, node.label):
        return

    # Even a node that is too light to split needs its winner: Weka sums the node's error over the
    # winner's list, and finds none when the class column wins.
    attribute, gain, extent = _choose(rows, columns, visit, search)
    if attribute == _CLASS:
        return
    ordered, _ = _list_of(rows, columns, visit, attribute)
    notes[OWN_ERROR] = weight_of_others(ordered, rows.row_values, node.label)
    if notes[_WEIGHT] < 2 * search.min_weight or gain == 0:
        return
    _add_test(growth, columns, visit.node, search, attribute, ordered, extent)
    if not _split(growth, rows, columns, visit, search):
        make_leaf(growth, visit.node)
        growth.used[0].nodes -= 2


@kernel
def grow(growth: Growth, rows: Rows, columns: Columns, search: Search) -> bool:
    while growth.used[0].visits and not growth.used[0].fault:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        _visit(growth, rows, columns, visit, search)
    return True

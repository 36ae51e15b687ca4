"""Growing one unpruned CART tree."""

from typing import NamedTuple

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine
from wekabridge.trees.cart.gini import Scoring, best_cut
from wekabridge.trees.cart.labels import set_routes
from wekabridge.trees.cart.subsets import Subsets, best_subset, known_first
from wekabridge.trees.columns import NUMERIC, Columns, count_known, row_of, value_of
from wekabridge.trees.growth import Growth, Visit, add_children, make_leaf, may_visit, pop, push_children
from wekabridge.trees.rows import Rows, deal, enter, mark_sides
from wekabridge.trees.sums import add_class_weights, copy, first_largest, total
from wekabridge.trees.tree import BELOW, SUBSET

OWN_ERROR = 0  # the note that pruning needs: a node's error if it were a leaf
_WEIGHT = 1  # the note that says whether a node is heavy enough to split

# Faults, at which Weka fails too.
WEIGHTLESS_NODE = 1
ENDLESS_SPLITS = 2
EMPTY_BRANCH = 3

_CLASS = -1  # in place of an attribute: the class column competes too, with a gain of 0


class Settings(NamedTuple):
    min_weight: float
    class_index: int
    max_depth: int


class Winner(NamedTuple):
    table: Floats  # [side]: the completed class weights
    sequence: Ints  # a nominal attribute's labels that go left


@routine
def _describe(growth: Growth, node: int) -> None:
    record, counts = growth.nodes[node], growth.counts[node]
    record.divisor, record.weight = total(counts), counts[first_largest(counts)]
    record.error = record.divisor - record.weight
    for c in range(len(counts)):  # the label comes from the probabilities, which may tie where weights do not
        if counts[c] / record.divisor > counts[record.label] / record.divisor:
            record.label = c


@routine
def _weight_of_others(items: Ints, label: Ints, weight: Floats, own: int) -> float:
    result = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        result += weight[row] if label[row] != own else 0.0
    return result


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
def _choose(
    rows: Rows,
    columns: Columns,
    visit: Visit,
    weight: float,
    scoring: Scoring,
    subsets: Subsets,
    winner: Winner,
    settings: Settings,
) -> tuple[int, float, int]:
    """The first attribute with the largest gain, that gain, and the cut's position or the subset's length."""
    best_attribute, best_gain, best_extent = _CLASS, 0.0, 0
    for attribute in columns.inputs:
        items, n_known = _list_of(rows, columns, visit, attribute)
        if columns.n_labels[attribute] == NUMERIC:
            gain, extent = best_cut(scoring, items, n_known, columns.label, rows.weight, weight, best_gain)
        else:
            gain, extent = best_subset(
                subsets, scoring, columns, attribute, items, n_known, rows.weight, weight, best_gain
            )
        if gain > best_gain or (gain == 0 and best_attribute == _CLASS and attribute < settings.class_index):
            best_attribute, best_gain, best_extent = attribute, gain, extent
            copy(scoring.best[0], winner.table[0])
            copy(scoring.best[1], winner.table[1])
            if columns.n_labels[attribute] != NUMERIC:
                copy(subsets.sequence[:extent], winner.sequence)
    return best_attribute, best_gain, best_extent


@inlined
def _visit(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    scoring: Scoring,
    subsets: Subsets,
    winner: Winner,
    settings: Settings,
) -> None:
    node, notes, items = (
        growth.nodes[visit.node],
        growth.notes[visit.node],
        enter(rows, visit.start, visit.size),
    )
    if not visit.node:
        notes[_WEIGHT] = add_class_weights(items, columns.label, rows.weight, growth.counts[0])
    _describe(growth, visit.node)
    if not visit.size or notes[_WEIGHT] == 0 or visit.depth > settings.max_depth:
        growth.used[0].fault = (
            EMPTY_BRANCH if not visit.size else WEIGHTLESS_NODE if notes[_WEIGHT] == 0 else ENDLESS_SPLITS
        )
        return
    if not _weight_of_others(items, columns.label, rows.weight, node.label):
        return

    # Even a node that is too light to split needs its winner: Weka sums the node's error over the
    # winner's list, and finds none when the class column wins.
    attribute, gain, extent = _choose(
        rows, columns, visit, notes[_WEIGHT], scoring, subsets, winner, settings
    )
    if attribute == _CLASS:
        return
    ordered, _ = _list_of(rows, columns, visit, attribute)
    notes[OWN_ERROR] = _weight_of_others(ordered, columns.label, rows.weight, node.label)
    if notes[_WEIGHT] < 2 * settings.min_weight or gain == 0:
        return
    numeric, left, right = (
        columns.n_labels[attribute] == NUMERIC,
        total(winner.table[0]),
        total(winner.table[1]),
    )
    if left + right != 0:
        rows.shares[0], rows.shares[1] = left / (left + right), right / (left + right)
    else:
        rows.shares[:2] = 0.0 if numeric else 0.5
    if rows.shares[0] == 0 or rows.shares[1] == 0:
        return

    if numeric:
        lower, upper = (
            value_of(columns, attribute, ordered[extent - 1]),
            value_of(columns, attribute, ordered[extent]),
        )
        add_children(growth, visit.node, BELOW, attribute, (upper + lower) / 2, 2)
    else:
        add_children(growth, visit.node, SUBSET, attribute, 0.0, 2)
        node.routes = growth.used[0].routes
        growth.used[0].routes += columns.n_labels[attribute]
        routes = growth.routes[node.routes : growth.used[0].routes]
        set_routes(subsets.labels, attribute, winner.sequence[:extent], routes, subsets.spare_text)
    mark_sides(rows, columns, items, node, growth.routes)
    deal(rows, visit.start, visit.size, visit.start, len(rows.lists), 2, 0.0)
    if rows.sizes[0] < settings.min_weight or rows.sizes[1] < settings.min_weight:  # rows, not their weight
        make_leaf(growth, visit.node)
        growth.used[0].nodes -= 2
        return
    for b in range(2):
        copy(winner.table[b], growth.counts[node.child + b])
        growth.nodes[node.child + b].share = rows.shares[b]
        growth.notes[node.child + b, _WEIGHT] = right if b else left
    push_children(growth, rows, visit, 0)


@kernel
def grow(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    scoring: Scoring,
    subsets: Subsets,
    winner: Winner,
    settings: Settings,
) -> bool:
    while growth.used[0].visits and not growth.used[0].fault:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        _visit(growth, rows, columns, visit, scoring, subsets, winner, settings)
    return True

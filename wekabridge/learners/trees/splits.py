"""Splits as RandomTree and REPTree make them, for either kind of class: scoring one attribute, keeping
the best so far, and handing each child its summary."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, signed, unsigned
from wekabridge.compiled.prefetch import prefetch
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.javalike.logarithm import LN2
from wekabridge.learners.trees.columns import NUMERIC, Columns, RowValues, count_known, is_sparse, value_of
from wekabridge.learners.trees.dealing import deal, mark_cut
from wekabridge.learners.trees.entropy import Terms
from wekabridge.learners.trees.gains import (
    Known,
    best_cut,
    branch_entropy,
    completed_gain,
    has_one_label,
    prior_entropy,
    set_shares,
    tally_labels,
)
from wekabridge.learners.trees.growth import Growth, Visit, add_children, push_children
from wekabridge.learners.trees.rows import Rows, in_order_of, open_for_scoring, with_labels, with_missing_last
from wekabridge.learners.trees.screen import Cuts, new_cuts
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy, first_largest, total
from wekabridge.learners.trees.tree import BELOW, LABEL, LEAF, LISTED
from wekabridge.learners.trees.variances import (
    MOMENTS,
    SUM,
    WEIGHT,
    completed_fall,
    least_error_cut,
    moments,
    squared_error,
    tally_moments,
)

_FEW_CLASSES = 4
_FEW_LABELS = 64


class Splits(NamedTuple):
    """Two slots: one holds the best split so far while the next attribute is scored in the other."""

    tables: Floats  # [slot, branch]: class weights, or moments
    totals: Floats  # [slot]: moments
    shares: Floats  # [slot, branch]
    cut: Ints  # [slot]: a numeric cut's position, and the items on either side of it
    classes: Ints  # the current node's classes, and for each class its number among them
    node_counts: Floats  # a table of one line
    known_counts: Floats  # likewise
    walk: Floats
    terms: Terms
    cuts: Cuts
    least_known: float  # with less weight known, the branches share the missing rows equally
    missing_last: bool  # whether a nominal attribute is scored with its missing values put last
    lists_labels: bool  # whether a test on many labels may leave out its empty branches


def new_splits(
    columns: Columns,
    n_rows: int,
    terms: Terms,
    *,
    least_known: float,
    missing_last: bool,
    lists_labels: bool = False,
) -> Splits:
    width = columns.n_classes or len(MOMENTS)
    return Splits(
        tables=np.empty((2, columns.widest, width)),
        totals=np.empty((2, len(MOMENTS))),
        shares=np.empty((2, columns.widest)),
        cut=np.zeros((2, 3), np.int64),
        classes=np.tile(np.arange(width, dtype=np.uint32), (2, 1)),
        node_counts=np.empty((1, width)),
        known_counts=np.empty((1, width)),
        walk=np.empty((2, width)),
        terms=terms,
        cuts=new_cuts(n_rows, columns.n_classes),
        least_known=least_known,
        missing_last=missing_last,
        lists_labels=lists_labels,
    )


@inlined
def _threshold(columns: Columns, attribute: int, cut: Ints) -> float:
    if not cut[0]:
        return np.nan
    lower, upper = value_of(columns, attribute, cut[1]), value_of(columns, attribute, cut[2])
    return upper if (upper + lower) / 2 <= lower else (upper + lower) / 2


@inlined
def _renumber_classes(splits: Splits, row_values: RowValues, labels: Ints, items: Ints) -> int:
    """Number the classes of a node's rows from 0, in their order, and say how many there are."""
    present, numbers, found = splits.classes[0], splits.classes[1], 0
    numbers[:] = 0
    for i in range(len(items)):
        numbers[labels[row_of(items[i])]] = 1
    for c in range(len(numbers)):
        present[unsigned(found)], here = c, numbers[c]
        numbers[c] = found
        found += here
    for i in range(len(items)):
        row = row_of(items[i])
        row_values.label[row] = row_values.packed[row, 0] = numbers[labels[row]]
    return found


@inlined
def open_node(splits: Splits, growth: Growth, rows: Rows, columns: Columns, visit: Visit) -> Known:
    """A node's class weights. Where sums are exact, they stand for the known rows of every attribute.

    Most nodes hold few of many classes. The others add exactly 0 to every sum, and are left out.
    """
    width, items = columns.n_classes, rows.lists[0, visit.start : visit.start + visit.size]
    if width > _FEW_CLASSES:
        width = _renumber_classes(splits, rows.row_values, columns.label, items)
    open_for_scoring(rows, columns, items)
    counts = splits.node_counts[:, :width]
    for c in range(width):
        counts[0, c] = growth.counts[visit.node, splits.classes[0, c]]
    entropy = prior_entropy(counts, splits.terms) if splits.terms.whole else 0.0
    return Known(splits.node_counts[0, :width], growth.nodes[visit.node].weight, entropy)


@inlined
def _numeric_gain(
    splits: Splits, slot: int, items: Ints, row_values: RowValues, node: Known, best: float
) -> tuple[float, int]:
    """The gain and position of the best cut of sorted `items`, for a nominal class."""
    n_known, width, terms, known = count_known(items), len(node.counts), splits.terms, node
    if not n_known or rank_of(items[0]) == rank_of(items[n_known - 1]):
        return 0.0, 0
    if not terms.whole:
        counts = splits.known_counts[0, :width]
        counts[:] = 0.0
        weight = add_class_weights(items[:n_known], row_values, counts)
        known = Known(counts, weight, prior_entropy(splits.known_counts[:, :width], terms))
    # Spreading the missing rows cannot add to the fall in impurity among the known ones.
    to_beat = (best - 1e-9) * node.weight * LN2
    table, walk = splits.tables[slot, :2, :width], splits.walk[:, :width]
    position, gain = best_cut(
        items[:n_known], row_values, known, walk, table, terms, splits.cuts, to_beat, known.entropy
    )
    if position and not terms.whole:
        set_shares(table, splits.shares[slot], splits.least_known)
        gain = completed_gain(table, splits.shares[slot], items[n_known:], row_values, terms)
    return gain, position


@inlined
def _nominal_gain(
    splits: Splits, table: Floats, shares: Floats, items: Ints, codes: Ints, rows: Rows, node: Known
) -> float:
    if has_one_label(items, codes):
        return 0.0
    n_missing = tally_labels(table, items, codes, rows.row_values, rows.spare)
    if splits.terms.whole:
        return node.entropy - branch_entropy(table, splits.terms)
    set_shares(table, shares, splits.least_known)
    return completed_gain(table, shares, rows.spare[:n_missing], rows.row_values, splits.terms)


@inlined
def score(
    splits: Splits,
    slot: int,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    node: Known,
    attribute: int,
    best: float,
) -> float:
    """An attribute's gain. One that is sure to be below `best` may be given as 0."""
    totals, shares = splits.totals[slot], splits.shares[slot]
    if columns.n_labels[attribute] != NUMERIC:
        table = splits.tables[slot, : columns.n_labels[attribute]]
        items, ranks = with_labels(rows, columns, visit.start, visit.size, attribute)
        if columns.n_classes:
            return _nominal_gain(splits, table[:, : len(node.counts)], shares, items, ranks, rows, node)
        if splits.missing_last:
            items = with_missing_last(rows, items, ranks)
        # Weka spreads every row from the first missing value on, so any known rows after it count twice.
        first_missing = tally_moments(table, totals, items, ranks, rows.row_values)
        return completed_fall(table, totals, shares, items[first_missing:], rows.row_values)

    items = in_order_of(rows, columns, visit.start, visit.size, attribute)
    if columns.n_classes:
        gain, position = _numeric_gain(splits, slot, items, rows.row_values, node, best)
    else:
        table, n_known = splits.tables[slot, :2], count_known(items)
        position = least_error_cut(table, totals, items[:n_known], rows.row_values)
        gain = completed_fall(table, totals, shares, items[n_known:], rows.row_values)
    cut = splits.cut[slot]
    cut[0], cut[1], cut[2] = position, items[position - 1], items[position]
    if position and not is_sparse(columns):  # the threshold will need these
        prefetch(columns.matrix[row_of(cut[1]), attribute:])
        prefetch(columns.matrix[row_of(cut[2]), attribute:])
    return gain


@inlined
def describe(growth: Growth, node: int) -> None:
    """Work out a node's weight, label and error from its class weights."""
    record, counts = growth.nodes[node], growth.counts[node]
    record.weight, record.label = total(counts), first_largest(counts)
    record.error = record.weight - counts[record.label]
    record.divisor = record.weight if record.weight else np.inf


@inlined
def summarise(growth: Growth, rows: Rows, columns: Columns, node: int, items: Ints) -> tuple[float, float]:
    """Set a node's class weights or mean from `items`, and return their weight and squared error."""
    if columns.n_classes:
        growth.counts[node] = 0.0
        add_class_weights(items, rows.row_values, growth.counts[node])
        describe(growth, node)
        return growth.nodes[node].weight, 0.0
    values, squares, weight = moments(items, rows.row_values)
    # A root that weighs nothing has Weka's 0/0 for its mean, and any other node 0.
    growth.counts[node, 0] = values / weight if weight > 0 or not node else 0.0
    growth.nodes[node].divisor = 1.0
    return weight, squared_error(values, squares, weight)


@inlined
def is_settled(
    growth: Growth, rows: Rows, columns: Columns, node: int, items: Ints, least_variance: float
) -> bool:
    """Whether a node is pure, or varies too little to split. Records a numeric class's squared error."""
    record = growth.nodes[node]
    if columns.n_classes:
        return bool(abs(record.error) < EPSILON)
    values, squares, weight = moments(items, rows.row_values)
    record.error = squared_error(values, squares, weight)
    return bool(record.error / record.weight < least_variance)


@routine
def _list_labels(
    splits: Splits, slot: int, growth: Growth, rows: Rows, columns: Columns, visit: Visit, attribute: int
) -> int:
    """Keep only the lines of the labels that will get rows, and one of zeros. Gives the number of lines.

    The labels go into the routes. If most of them get rows, nothing is changed.
    """
    n_labels, table, shares = columns.n_labels[attribute], splits.tables[slot], splits.shares[slot]
    gets_rows, items = rows.sizes[:n_labels], rows.lists[0, visit.start : visit.start + visit.size]
    for label in range(n_labels):
        gets_rows[label] = not splits.terms.whole and shares[label] > 0
    for i in range(len(items)):
        value = value_of(columns, attribute, items[i])
        if not np.isnan(value):
            gets_rows[int(value)] = 1
    listed, kept = growth.routes[growth.used[0].routes :], 0
    for label in range(n_labels):
        listed[unsigned(kept)] = label
        kept += gets_rows[label]
    if 2 * kept > n_labels:
        return int(n_labels)
    for b in range(kept):
        copy(table[listed[b]], table[b])
        shares[b] = shares[listed[b]]
    table[kept], shares[kept] = 0.0, 0.0
    growth.nodes[visit.node].routes = growth.used[0].routes
    growth.used[0].routes += kept
    return kept + 1


@inlined
def split(
    splits: Splits,
    slot: int,
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    attribute: int,
    width: int,
    min_weight: float,
) -> None:
    """Make the split in `slot`. A child's summary is its line of the table, never a recount of its rows."""
    numeric = columns.n_labels[attribute] == NUMERIC
    test, branches = (BELOW, 2) if numeric else (LABEL, columns.n_labels[attribute])
    if splits.lists_labels and branches > _FEW_LABELS:
        branches = _list_labels(splits, slot, growth, rows, columns, visit, attribute)
        test = LISTED if branches < columns.n_labels[attribute] else LABEL
    add_children(growth, visit.node, test, attribute, 0.0, branches)
    node, all_leaves = growth.nodes[visit.node], columns.n_classes > 0
    for b in range(branches):
        child, line = signed(node.child + b), splits.tables[slot, b]
        record = growth.nodes[child]
        if columns.n_classes:
            for c in range(width):
                growth.counts[child, splits.classes[0, c]] = line[c]
            describe(growth, child)
            all_leaves &= (abs(record.error) < EPSILON) | (record.weight < 2 * min_weight)
        else:
            source = line if line[WEIGHT] > 0 else splits.totals[slot]
            growth.counts[child, 0] = source[SUM] / source[WEIGHT]
            record.weight, record.divisor = line[WEIGHT], 1.0
        share = record.weight / node.weight if splits.terms.whole else splits.shares[slot, b]
        record.share = rows.shares[b] = share
    if numeric:
        node.threshold = _threshold(columns, attribute, splits.cut[slot])
    mark_cut(rows, columns, visit.start, visit.size, node, growth.routes, splits.cut[slot, 0])
    deal(rows, visit.start, visit.size, visit.start, 1 if all_leaves else len(rows.lists), branches, 0.0)
    push_children(growth, rows, visit, 0)


@inlined
def make_empty(growth: Growth, node: int) -> None:
    record = growth.nodes[node]
    record.test, record.empty, record.label, record.weight, record.error = LEAF, True, 0, 0.0, 0.0
    growth.counts[node] = 0.0

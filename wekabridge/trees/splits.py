"""Splits as RandomTree and REPTree make them, for either kind of class: scoring one attribute, keeping
the best so far, and handing each child its summary."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, pasted, signed
from wekabridge.javalike.logarithm import LN2
from wekabridge.trees.columns import NUMERIC, Cases, Columns, count_known, rank_of, value_of
from wekabridge.trees.entropy import Cuts, Terms, new_cuts
from wekabridge.trees.gains import best_cut, completed_gain, tally_labels
from wekabridge.trees.growth import Growth, Visit, add_children, push_children
from wekabridge.trees.rows import Rows, deal, in_order_of, mark_sides, with_missing_last
from wekabridge.trees.sums import EPSILON, add_class_weights, copy, first_largest, total
from wekabridge.trees.tree import BELOW, LABEL, LEAF
from wekabridge.trees.variances import (
    MOMENTS,
    SUM,
    WEIGHT,
    completed_fall,
    least_error_cut,
    moments,
    squared_error,
    tally_moments,
)


class Splits(NamedTuple):
    """Two slots: one holds the best split so far while the next attribute is scored in the other."""

    tables: Floats  # [slot, branch]: class weights, or moments
    totals: Floats  # [slot]: moments
    shares: Floats  # [slot, branch]
    walk: Floats
    terms: Terms
    cuts: Cuts
    least_known: float  # with less weight known, the branches share the missing rows equally
    missing_last: bool  # whether a nominal attribute is scored with its missing values put last


def new_splits(
    columns: Columns, n_rows: int, terms: Terms, *, least_known: float, missing_last: bool
) -> Splits:
    width = columns.n_classes or len(MOMENTS)
    return Splits(
        tables=np.empty((2, columns.widest, width)),
        totals=np.empty((2, len(MOMENTS))),
        shares=np.empty((2, columns.widest)),
        walk=np.empty((2, width)),
        terms=terms,
        cuts=new_cuts(n_rows, columns.n_classes),
        least_known=least_known,
        missing_last=missing_last,
    )


@inlined
def _threshold(columns: Columns, attribute: int, items: Ints, position: int) -> float:
    if not position:
        return np.nan
    lower, upper = (
        value_of(columns, attribute, items[position - 1]),
        value_of(columns, attribute, items[position]),
    )
    return upper if (upper + lower) / 2 <= lower else (upper + lower) / 2


@inlined
def _numeric_gain(
    splits: Splits, slot: int, items: Ints, ranks: Ints, cases: Cases, counts: Floats, best: float
) -> tuple[float, int]:
    """The gain and position of the best cut of sorted `items`, for a nominal class."""
    known, table, walk = items[: count_known(items)], splits.tables[slot, :2], splits.walk
    if not len(known) or rank_of(known[0]) == rank_of(known[-1]):
        return 0.0, 0
    walk[:] = 0.0
    if splits.terms.whole:
        copy(counts, walk[1])
        weight = total(counts)
    else:
        weight = add_class_weights(known, cases, walk[1]) + add_class_weights(
            items[len(known) :], cases, table[0]
        )
    # Spreading the missing rows cannot add to the fall in impurity among the known ones.
    to_beat = (best - 1e-9) * weight * LN2
    position = best_cut(known, cases, walk, table, splits.terms, splits.cuts, to_beat, True)
    if not position:
        return 0.0, 0
    shares, missing = splits.shares[slot], items[len(known) :]
    return completed_gain(table, shares, missing, ranks, cases, splits.terms, splits.least_known), position


@pasted
def score(
    splits: Splits,
    slot: int,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    counts: Floats,
    attribute: int,
    best: float,
) -> tuple[float, float]:
    """An attribute's gain and threshold. A gain that is sure to be below `best` may be given as 0."""
    totals, shares, ranks, cases = (
        splits.totals[slot],
        splits.shares[slot],
        columns.ranks[attribute],
        rows.cases,
    )
    if columns.n_labels[attribute] != NUMERIC:
        table = splits.tables[slot, : columns.n_labels[attribute]]
        items = rows.lists[0, visit.start : visit.start + visit.size]
        if columns.n_classes:
            tally_labels(table, items, ranks, cases)
            items = items if rows.divided else items[:0]
            return completed_gain(table, shares, items, ranks, cases, splits.terms, splits.least_known), 0.0
        if splits.missing_last:
            items = with_missing_last(rows, items, ranks)
        # Weka spreads every row from the first missing value on, so any known rows after it count twice.
        first_missing = tally_moments(table, totals, items, ranks, cases)
        return completed_fall(table, totals, shares, items[first_missing:], cases), 0.0

    items = in_order_of(rows, columns, visit.start, visit.size, attribute)
    if columns.n_classes:
        gain, position = _numeric_gain(splits, slot, items, ranks, cases, counts, best)
    else:
        table, n_known = splits.tables[slot, :2], count_known(items)
        position = least_error_cut(table, totals, items[:n_known], cases)
        gain = completed_fall(table, totals, shares, items[n_known:], cases)
    return gain, _threshold(columns, attribute, items, position)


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
        add_class_weights(items, rows.cases, growth.counts[node])
        describe(growth, node)
        return growth.nodes[node].weight, 0.0
    values, squares, weight = moments(items, rows.cases)
    growth.counts[node, 0], growth.nodes[node].divisor = values / weight if weight > 0 else 0.0, 1.0
    return weight, squared_error(values, squares, weight)


@inlined
def is_settled(
    growth: Growth, rows: Rows, columns: Columns, node: int, items: Ints, least_variance: float
) -> bool:
    """Whether a node is pure, or varies too little to split. Records a numeric class's squared error."""
    record = growth.nodes[node]
    if columns.n_classes:
        return bool(abs(record.error) < EPSILON)
    values, squares, weight = moments(items, rows.cases)
    record.error = squared_error(values, squares, weight)
    return bool(record.error / record.weight < least_variance)


@inlined
def split(
    splits: Splits,
    slot: int,
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    attribute: int,
    threshold: float,
) -> None:
    """Make the split in `slot`. A child's summary is its line of the table, never a recount of its rows."""
    numeric = columns.n_labels[attribute] == NUMERIC
    branches = 2 if numeric else columns.n_labels[attribute]
    add_children(growth, visit.node, BELOW if numeric else LABEL, attribute, threshold, branches)
    node = growth.nodes[visit.node]
    for b in range(branches):
        child, line = signed(node.child + b), splits.tables[slot, b]
        growth.nodes[child].share = rows.shares[b] = splits.shares[slot, b]
        if columns.n_classes:
            copy(line, growth.counts[child])
            describe(growth, child)
        else:
            source = line if line[WEIGHT] > 0 else splits.totals[slot]
            growth.counts[child, 0] = source[SUM] / source[WEIGHT]
            growth.nodes[child].weight, growth.nodes[child].divisor = line[WEIGHT], 1.0
    mark_sides(rows, columns, rows.lists[0, visit.start : visit.start + visit.size], node, growth.routes)
    deal(rows, visit.start, visit.size, visit.start, len(rows.lists), branches, 0.0)
    push_children(growth, rows, visit, 0)


@inlined
def make_empty(growth: Growth, node: int) -> None:
    record = growth.nodes[node]
    record.test, record.empty, record.label, record.weight, record.error = LEAF, True, 0, 0.0, 0.0
    growth.counts[node] = 0.0

"""Growing an NBTree: a node splits if naive Bayes in its branches beats naive Bayes in the node.

A node is visited once to fit its own model, once for each attribute, and once to split it.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Ints, Records
from wekabridge.compiled import inlined, kernel, routine
from wekabridge.data.folds import group_by_class
from wekabridge.javalike.items import row_of
from wekabridge.javalike.random import shuffle
from wekabridge.learners.bayes.counts import Binned
from wekabridge.learners.trees.columns import NUMERIC, Columns
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.growth import Growth, Visit, add_children, may_visit, pop, push, push_children
from wekabridge.learners.trees.j48.candidates import Candidates, table_of, threshold_of
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.splitting import score_attribute
from wekabridge.learners.trees.j48.tables import error_of
from wekabridge.learners.trees.nbtree.bayes import FOLDS, count, five_fold_error
from wekabridge.learners.trees.nbtree.fitting import WHOLE_NODE, Fitting, bin_rows
from wekabridge.learners.trees.rows import Rows, enter, in_order_of, store_weights
from wekabridge.learners.trees.sums import EPSILON, add_class_weights
from wekabridge.learners.trees.tree import AT_MOST, LABEL

_LEAST_WEIGHT = 30.0  # of a node that is split
_LEAST_GAIN = 0.05  # as a share of the node's error

STATE = np.dtype(
    [
        ("fitted", np.int64),  # the node whose model waits to be collected, or -1
        ("best", np.int64),  # the best attribute so far at the current node, or -1
        ("best_error", np.float64),
        ("own_error", np.float64),
    ]
)


class Search(NamedTuple):
    state: Records  # one record
    trial: Records  # one node, to hold the test that is being tried
    class_index: int
    seeded: Ints  # a generator as each attribute finds it
    random: Ints
    fitting: Fitting
    candidates: Candidates
    settings: Settings


@inlined
def _fit_node(growth: Growth, rows: Rows, columns: Columns, visit: Visit, search: Search) -> bool:
    """Fit the node's own model, and say whether to look for a split."""
    fitting, state, counts = search.fitting, search.state[0], growth.counts[visit.node]
    items = enter(rows, visit.start, visit.size)
    n_telling = bin_rows(fitting, rows, columns, search.class_index, items, visit.size, WHOLE_NODE)
    count(fitting.bayes, Binned(fitting.bins, columns.inputs, search.class_index), items, rows.row_values)
    weight = growth.nodes[visit.node].weight = add_class_weights(items, rows.row_values, counts)
    growth.nodes[visit.node].empty = abs(weight) < EPSILON
    if visit.size < FOLDS or _LEAST_WEIGHT - weight > EPSILON or abs(error_of(counts, weight)) < EPSILON:
        return False
    # Weka does not shuffle here, so a file that is sorted by class gives a larger tree.
    binned = Binned(fitting.bins, fitting.telling[:n_telling], search.class_index)
    error = five_fold_error(fitting.bayes, binned, items, rows.row_values, fitting.spare_counts, np.inf)
    state.best, state.best_error, state.own_error = -1, error, error
    return error != 0


@routine
def _stratify(items: Ints, labels: Ints, random: Ints, spare: Ints) -> None:
    for i in range(len(items)):
        spare[i] = row_of(items[i])
    shuffle(spare[: len(items)], random)
    group_by_class(spare[: len(items)], labels)
    at = 0
    for fold in range(FOLDS):
        for i in range(fold, len(items), FOLDS):
            items[at] = spare[i]
            at += 1


@routine
def _deal_by(
    rows: Rows, columns: Columns, visit: Visit, search: Search, attribute: int, at: int, least_share: float
) -> int:
    """Deal the node's rows by an attribute's test, which is left in `search.trial`."""
    node, numeric = search.trial[0], columns.n_labels[attribute] == NUMERIC
    node.test, node.attribute = AT_MOST if numeric else LABEL, attribute
    node.threshold = (
        threshold_of(search.candidates, columns, attribute) if columns.n_labels[attribute] == NUMERIC else 0.0
    )
    branches = 2 if numeric else columns.n_labels[attribute]
    table = table_of(search.candidates, attribute, branches)
    for b in range(branches):
        rows.shares[b] = table[b, -1] / table[branches, -1]
    mark_sides(rows, columns, enter(rows, visit.start, visit.size), node, rows.side[:0])
    deal(rows, visit.start, visit.size, at, 1, branches, least_share)
    return branches


@inlined
def _worthwhile(error: float, search: Search) -> bool:
    state = search.state[0]
    return bool(error < state.best_error and (state.own_error - error) / state.own_error >= _LEAST_GAIN)


@inlined
def _error_of_split(rows: Rows, columns: Columns, visit: Visit, search: Search, attribute: int) -> float:
    """The branches' five-fold error, or infinity once it is clear that the attribute cannot win."""
    # A row that lacks the value goes even to a branch whose share is 0, and counts as a row there.
    branches = _deal_by(rows, columns, visit, search, attribute, visit.start + visit.size, -1.0)
    large, n_large = FOLDS + (columns.n_labels[attribute] == NUMERIC), 0
    for b in range(branches):
        n_large += rows.sizes[b] >= large
    fitting, error = search.fitting, 0.0 if n_large >= 2 else np.inf
    search.random[0] = search.seeded[0]
    for b in range(branches):
        if not _worthwhile(error, search):
            return np.inf
        items = enter(rows, rows.starts[b], rows.sizes[b])
        if len(items) < large:
            for i in range(len(items)):
                error += rows.row_values.weight[row_of(items[i])]
            continue
        n_telling = bin_rows(fitting, rows, columns, search.class_index, items, visit.size, b)
        binned = Binned(fitting.bins, fitting.telling[:n_telling], search.class_index)
        _stratify(items, columns.label, search.random, rows.spare)
        count(fitting.bayes, binned, items, rows.row_values)
        enough = search.state[0].best_error * (1 + 1e-9) - error
        error += five_fold_error(fitting.bayes, binned, items, rows.row_values, fitting.spare_counts, enough)
    return error


@inlined
def _try_attribute(growth: Growth, rows: Rows, columns: Columns, visit: Visit, search: Search) -> None:
    attribute, state = columns.inputs[visit.stage - 1], search.state[0]
    counts, weight = growth.counts[visit.node], growth.nodes[visit.node].weight
    enter(rows, visit.start, visit.size)
    if columns.n_labels[attribute] == NUMERIC:
        # Weka sorts here and again to score. The second sort moves equal values, and so decides the folds.
        in_order_of(rows, columns, visit.start, visit.size, attribute)
    score_attribute(search.candidates, columns, rows, visit, counts, weight, attribute, search.settings)
    store_weights(rows, visit.start, visit.size)
    if search.candidates.by_attribute[attribute].usable:
        error = _error_of_split(rows, columns, visit, search, attribute)
        if _worthwhile(error, search):
            state.best, state.best_error = attribute, error


@inlined
def _split(growth: Growth, rows: Rows, columns: Columns, visit: Visit, search: Search) -> None:
    branches = _deal_by(rows, columns, visit, search, search.state[0].best, visit.start, EPSILON)
    test = search.trial[0]
    add_children(growth, visit.node, test.test, test.attribute, test.threshold, branches)
    for b in range(branches):
        growth.nodes[growth.nodes[visit.node].child + b].share = rows.shares[b]
    push_children(growth, rows, visit, 0)


@kernel
def grow(growth: Growth, rows: Rows, columns: Columns, search: Search) -> bool:
    """Returns after each model that it fits, which the caller must collect."""
    while growth.used[0].visits:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start + visit.size):
            return False
        again = Visit(visit.node, visit.start, visit.size, visit.depth, visit.stage + 1)
        if not visit.stage:
            if _fit_node(growth, rows, columns, visit, search):
                push(growth, again)
            search.state[0].fitted = visit.node
            return False
        if visit.stage <= len(columns.inputs):
            _try_attribute(growth, rows, columns, visit, search)
            push(growth, again)
        elif search.state[0].best >= 0:
            _split(growth, rows, columns, visit, search)
    return True

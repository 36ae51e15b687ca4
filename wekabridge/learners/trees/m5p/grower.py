"""Growing a model tree. A node is visited twice: to split it, and after its subtree to fit and prune it."""

import math
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints, Records
from wekabridge.compiled import inlined, kernel, signed
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.growth import (
    Growth,
    Visit,
    add_children,
    make_leaf,
    may_visit,
    pop,
    push,
    push_children,
    sum_of_children,
)
from wekabridge.learners.trees.m5p.regression import NodeRegression, fit_formula, note_errors
from wekabridge.learners.trees.m5p.splitting import Cuts, best_split, class_variance
from wekabridge.learners.trees.rows import Rows
from wekabridge.learners.trees.sums import copy
from wekabridge.learners.trees.tree import AT_MOST, LEAF

_SPLIT, _FIT = range(2)  # the stages of a visit
_PARAMETERS = 0  # a node's note: how many numbers its subtree has fitted
_SETTLED, _EXACT = 0.05, 0.00001  # shares of the root's deviation, below which a node is a leaf

STATE = np.dtype([("deviation", np.float64), ("n_held", np.int64), ("one_sided", np.int64)])


class Settings(NamedTuple):
    min_rows: float
    prunes: bool
    constant_leaves: bool


class Search(NamedTuple):
    """All that growing needs besides the tree. A node's intercept is in `Growth.counts`."""

    settings: Settings
    state: Records  # one record: the root's deviation, the length of `held`, and any split that failed
    held: Ints  # the rows of each node on the way down, in its own order, until it is fitted
    tested: Bools  # [node, attribute]: whether the subtree as grown tests it
    coefficients: Floats  # [node, attribute]
    errors: Floats  # by row: its squared error in the tree as pruned so far
    cuts: Cuts
    regression: NodeRegression


@inlined
def _split(growth: Growth, rows: Rows, columns: Columns, search: Search, visit: Visit) -> None:
    state, items = search.state[0], rows.lists[0, visit.start : visit.start + visit.size]
    node, deviation = growth.nodes[visit.node], math.sqrt(class_variance(items, columns.target))
    if not visit.node:
        state.deviation = deviation
    if not (visit.size < search.settings.min_rows or deviation < state.deviation * _SETTLED):
        split = best_split(rows, columns, visit.start, visit.size, search.cuts)
        if split.attribute >= 0:
            add_children(growth, visit.node, AT_MOST, split.attribute, split.threshold, 2)
    copy(items, search.held[state.n_held :])
    state.n_held += visit.size
    push(growth, Visit(visit.node, visit.start, visit.size, visit.depth, signed(_FIT)))
    if node.test != LEAF:
        mark_sides(rows, columns, items, node, growth.routes)
        deal(rows, visit.start, visit.size, visit.start, len(rows.lists), 2, 0.0)
        push_children(growth, rows, visit, _SPLIT)
        if not (rows.sizes[0] and rows.sizes[1]):
            state.one_sided = 1 + node.attribute


@inlined
def _adjusted(error: float, size: int, parameters: float) -> float:
    """The error that is expected on new rows."""
    return error * ((size + 2 * parameters) / (size - parameters) if size > parameters else 10.0)


@inlined
def _subtree_error(search: Search, items: Ints) -> float:
    total = 0.0
    for i in range(len(items)):
        total += search.errors[row_of(items[i])]
    return math.sqrt(total / len(items))


@inlined
def _keep_formula(growth: Growth, search: Search, index: int, size: int) -> int:
    """Store the formula that was just fitted as the node's. Gives the number of its parameters."""
    node, fit, parameters = growth.nodes[index], search.regression.selection.present, 1
    figures = fit.figures[0]
    for j in range(figures.size):
        search.coefficients[index, fit.columns[j]] = fit.coefficients[j]
        parameters += fit.coefficients[j] != 0
    growth.counts[index, 0] = figures.intercept
    node.weight, node.error = size, math.sqrt(figures.squared_error / size)
    return parameters


@inlined
def _fit_and_prune(growth: Growth, columns: Columns, search: Search, visit: Visit) -> None:
    state, node, tested = search.state[0], growth.nodes[visit.node], search.tested[visit.node]
    state.n_held -= visit.size
    items = search.held[state.n_held : state.n_held + visit.size]
    if node.test != LEAF and not search.settings.constant_leaves:
        for attribute in range(len(tested)):
            tested[attribute] = (
                search.tested[node.child, attribute] | search.tested[node.child + 1, attribute]
            )
        tested[node.attribute] = True
    fit_formula(search.regression, columns.matrix, items, tested)
    parameters = _keep_formula(growth, search, visit.node, visit.size)
    if node.test != LEAF:
        below = sum_of_children(growth, visit.node, _PARAMETERS) + 1
        own = _adjusted(node.error, visit.size, float(parameters))
        as_good = own <= _adjusted(_subtree_error(search, items), visit.size, below)
        if not (search.settings.prunes and (as_good or own < state.deviation * _EXACT)):
            growth.notes[visit.node, _PARAMETERS] = below
            return
        make_leaf(growth, visit.node)
    growth.notes[visit.node, _PARAMETERS] = parameters
    note_errors(search.regression, columns, items, search.errors)


@kernel
def grow(growth: Growth, rows: Rows, columns: Columns, search: Search) -> bool:
    """`search.held` must have room for the root's rows beyond those that it holds, or else it returns."""
    state = search.state[0]
    while growth.used[0].visits and not state.one_sided:
        visit = pop(growth)
        if state.n_held + visit.size > len(search.held):
            push(growth, visit)
            return False
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        if visit.stage == _SPLIT:
            _split(growth, rows, columns, search, visit)
        else:
            _fit_and_prune(growth, columns, search, visit)
    return True

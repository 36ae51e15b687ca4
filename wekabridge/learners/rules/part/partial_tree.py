"""Growing a partial tree: the purest branch first, and only for as long as each ends up as a leaf."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, routine, signed
from wekabridge.javalike.logarithm import LN2
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.dealing import deal, mark_cut, mark_sides
from wekabridge.learners.trees.entropy import Terms, impurity_of
from wekabridge.learners.trees.growth import Growth, Visit, make_leaf, push, sum_of_children
from wekabridge.learners.trees.j48.candidates import Candidates, table_of, tallies_together
from wekabridge.learners.trees.j48.holdout import held_out_error
from wekabridge.learners.trees.j48.nodes import add_test, branch_out, count_as_leaf, may_split
from wekabridge.learners.trees.j48.pruning import ESTIMATE, estimated_errors, no_worse
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.splitting import best_attribute
from wekabridge.learners.trees.j48.tables import error_of
from wekabridge.learners.trees.rows import Rows, enter, store_weights
from wekabridge.learners.trees.sums import EPSILON, copy

_NODE, _STAGE = Visit._fields.index("node"), Visit._fields.index("stage")

# The stages of a visit.
TAKE_RULE = 0  # the tree is done; this visit's rows are all those that no rule covers yet
EXPAND = 1
EXPAND_LIGHT = 2  # a branch too light to end a rule, which waits for all the others
FINISH = 3  # the children are done, or abandoned; `start` is where the free part of the lists began

# The notes on a node, beside J48's ESTIMATE, which with -R is the held-out error.
ENTROPY = 0
SIZE = 2  # the weight of the leaf that its chosen branches lead to; NaN until it is expanded
CHOSEN = 3  # the branch
GROWING = 4  # and the next: the start and the size of its stretch of the lists
HELD_OUT = 6  # and the next: the same for its held-out rows, which are only in list 0
N_NOTES = 8

STATE = np.dtype(
    [
        ("root", np.int64),  # of the current tree; the nodes before it are the paths of the rules so far
        ("free", np.int64),  # where the free part of the lists begins
        ("stopped", np.bool_),  # whether a node has stayed a split, which ends the tree
    ],
    align=True,
)


class Covering(NamedTuple):
    """What lasts from one partial tree to the next."""

    state: Records  # one record
    root_cells: Floats  # the `Candidates.cells` of the rows that are left, if they are tallied together
    coverage: Floats  # by row; work space
    first_free: int  # the lists before this hold the root's rows, and those held out
    holds_out: bool


@inlined
def stretch_of(growth: Growth, node: int, kind: int) -> tuple[int, int]:
    """The start and the number of a node's GROWING or HELD_OUT rows."""
    return signed(growth.notes[node, kind]), signed(growth.notes[node, kind + 1])


@inlined
def note_stretch(growth: Growth, node: int, kind: int, start: int, size: int) -> None:
    growth.notes[node, kind], growth.notes[node, kind + 1] = start, size


@inlined
def _deals_in_place(rows: Rows, visit: Visit) -> bool:
    """Children overwrite their parent's rows, unless they may need more room or the next tree needs those."""
    return visit.depth > 0 and not rows.divided


@inlined
def children_start(rows: Rows, covering: Covering, visit: Visit) -> int:
    return int(visit.start if _deals_in_place(rows, visit) else covering.state[0].free)


@inlined
def _attribute_to_test(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    candidates: Candidates,
    covering: Covering,
    settings: Settings,
) -> int:
    """J48's choice at a node that is counted, or -1."""
    counts, weight = growth.counts[visit.node], growth.nodes[visit.node].divisor
    if visit.stage == EXPAND_LIGHT or not may_split(weight, error_of(counts, weight), settings):
        return -1
    tallied = tallies_together(candidates) and not visit.depth
    if tallied:
        copy(covering.root_cells, candidates.cells)
    return best_attribute(candidates, columns, rows, visit, counts, weight, settings, tallied)


@inlined
def _is_light(weight: float, settings: Settings) -> bool:
    return settings.min_weight - weight > EPSILON or weight == 0


@inlined
def _queue_children(
    growth: Growth, rows: Rows, visit: Visit, table: Floats, terms: Terms, settings: Settings
) -> None:
    """The branches that have just been dealt: the first on top, and the light ones below all others."""
    node = growth.nodes[visit.node]
    for stage in (EXPAND_LIGHT, EXPAND):
        for b in range(node.branches - 1, -1, -1):
            child = signed(node.child + b)
            weight = growth.nodes[child].weight
            if _is_light(weight, settings) == (stage == EXPAND_LIGHT):
                growth.notes[child] = 0.0
                growth.notes[child, SIZE] = np.nan
                if stage == EXPAND:
                    growth.notes[child, ENTROPY] = impurity_of(terms, table[b, :-1], weight) / (weight * LN2)
                push(growth, Visit(child, rows.starts[b], rows.sizes[b], visit.depth + 1, stage))


@inlined
def _deal_held_out(growth: Growth, rows: Rows, columns: Columns, node: int, at: int) -> None:
    """By the shares of the growing rows, which were dealt just before."""
    record = growth.nodes[node]
    start, size = stretch_of(growth, node, HELD_OUT)
    mark_sides(rows, columns, rows.lists[0, start : start + size], record, growth.routes)
    deal(rows, start, size, at, 1, record.branches, EPSILON)
    for b in range(record.branches):
        note_stretch(growth, signed(record.child + b), HELD_OUT, rows.starts[b], rows.sizes[b])


@inlined
def expand(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    candidates: Candidates,
    covering: Covering,
    settings: Settings,
) -> None:
    """Count a node's rows, give it a test if one is worthwhile, and queue its children."""
    node, notes, state = growth.nodes[visit.node], growth.notes[visit.node], covering.state[0]
    note_stretch(growth, visit.node, GROWING, visit.start, visit.size)
    held_start, held_size = stretch_of(growth, visit.node, HELD_OUT)
    held_out = enter(rows, held_start, held_size)
    make_leaf(growth, visit.node)
    count_as_leaf(growth, rows, visit.node, enter(rows, visit.start, visit.size), settings)
    attribute = _attribute_to_test(growth, rows, columns, visit, candidates, covering, settings)
    if attribute >= 0:
        add_test(growth, columns, visit.node, attribute, candidates, settings)
        store_weights(rows, visit.start, visit.size)
        table, at = table_of(candidates, attribute, node.branches), children_start(rows, covering, visit)
        position = candidates.by_attribute[attribute].position
        mark_cut(rows, columns, visit.start, visit.size, node, growth.routes, position)
        branch_out(growth, rows, visit, at, table, True, settings)
        push(growth, Visit(visit.node, state.free, 0, visit.depth, FINISH))
        _queue_children(growth, rows, visit, table, candidates.terms, settings)
        notes[ESTIMATE] = estimated_errors(growth.counts[visit.node], node.divisor, settings)
    notes[SIZE] = node.divisor
    if covering.holds_out:
        notes[ESTIMATE] = held_out_error(growth, rows, visit, held_out)
    if attribute < 0:
        return
    in_place = _deals_in_place(rows, visit)
    if covering.holds_out:
        at = held_start if in_place else rows.starts[0] + rows.sizes[0]  # the first branch lies last
        _deal_held_out(growth, rows, columns, visit.node, at)
    if not in_place:
        state.free = rows.starts[0] + rows.sizes[0]


@routine
def bring_purest_to_top(visits: Ints, notes: Floats) -> None:
    """Of the siblings that wait on top of the stack of `visits`. The others keep their order."""
    best = waiting = len(visits) - 1
    while waiting >= 0 and visits[waiting, _STAGE] == EXPAND:
        entropy = notes[visits[waiting, _NODE], ENTROPY]
        if entropy < EPSILON or notes[visits[best, _NODE], ENTROPY] - entropy > EPSILON:
            best = waiting
        waiting = -1 if entropy < EPSILON else waiting - 1
    for place in range(best, len(visits) - 1):
        for field in range(visits.shape[1]):
            visits[place, field], visits[place + 1, field] = visits[place + 1, field], visits[place, field]


@inlined
def _choose_branch(growth: Growth, node: int, settings: Settings) -> None:
    """Of the children that were grown and are not light, the one that leads to the heaviest leaf."""
    first, chosen, largest = growth.nodes[node].child, 0, -1.0
    for b in range(growth.nodes[node].branches):
        is_heavy = settings.min_weight - growth.nodes[first + b].weight < EPSILON
        if is_heavy and growth.notes[first + b, SIZE] - largest > EPSILON:
            chosen, largest = b, growth.notes[first + b, SIZE]
    growth.notes[node, CHOSEN], growth.notes[node, SIZE] = chosen, largest


@inlined
def _is_pruned(growth: Growth, node: int, covering: Covering, settings: Settings) -> bool:
    """For a node whose children are all leaves."""
    as_leaf, as_tree = growth.notes[node, ESTIMATE], sum_of_children(growth, node, ESTIMATE)
    if covering.holds_out:
        return bool(as_leaf - as_tree < EPSILON)
    return settings.prune and no_worse(as_leaf, as_tree)


@inlined
def finish(growth: Growth, visit: Visit, covering: Covering, settings: Settings) -> None:
    """Prune a node, or else end the tree and choose the node's branch."""
    state = covering.state[0]
    state.free = visit.start
    state.stopped = state.stopped or not _is_pruned(growth, visit.node, covering, settings)
    if state.stopped:
        _choose_branch(growth, visit.node, settings)
    else:
        make_leaf(growth, visit.node)
        growth.used[0].nodes = growth.nodes[visit.node].child

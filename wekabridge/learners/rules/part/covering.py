"""Making the list: take a rule from a partial tree, remove the rows that it covers, and start again."""

from wekabridge.compiled import inlined, kernel, routine, signed, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.learners.rules.part.partial_tree import (
    CHOSEN,
    EXPAND,
    FINISH,
    GROWING,
    HELD_OUT,
    TAKE_RULE,
    Covering,
    bring_purest_to_top,
    children_start,
    expand,
    finish,
    note_stretch,
    stretch_of,
)
from wekabridge.learners.trees.columns import MISSING, Columns
from wekabridge.learners.trees.dealing import mark_sides
from wekabridge.learners.trees.growth import Growth, Visit, may_visit, pop, push
from wekabridge.learners.trees.j48.candidates import Candidates, add_to_cells
from wekabridge.learners.trees.j48.nodes import describe_root
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.rows import Rows, enter, store_weights
from wekabridge.learners.trees.sums import EPSILON, copy
from wekabridge.learners.trees.tree import LEAF

COVERS_NOTHING = 1  # the fault of a rule after which the same tree would grow again


@inlined
def _keep_path(growth: Growth, root: int) -> None:
    """Replace a tree by the nodes along its chosen branches, one after the other."""
    describe_root(growth, root)
    last = root
    while growth.nodes[last].test != LEAF:
        child = signed(growth.nodes[last].child + signed(growth.notes[last, CHOSEN]))
        last += 1
        growth.nodes[last] = growth.nodes[child]
        copy(growth.counts[child], growth.counts[last])
        copy(growth.notes[child], growth.notes[last])
    growth.used[0].nodes = last + 1


@routine
def _find_covered(growth: Growth, rows: Rows, columns: Columns, kind: int, covering: Covering) -> int:
    """Put the GROWING or HELD_OUT rows that the last path covers into `rows.spare`, and count them."""
    root, leaf = covering.state[0].root, growth.used[0].nodes - 1
    # A row with a missing value is covered even where its share was too small to be dealt to the leaf.
    start, size = stretch_of(growth, root if rows.divided else leaf, kind)
    covered, items = rows.spare, enter(rows, start, size)
    for i in range(size):
        covered[i], covering.coverage[row_of(items[i])] = items[i], 1.0
    # Weka multiplies the shares from the leaf upwards.
    for node in range(leaf - 1, root - 1, -1):
        mark_sides(rows, columns, covered[:size], growth.nodes[node], growth.routes)
        branch, share, kept = signed(growth.notes[node, CHOSEN]), growth.nodes[node + 1].share, 0
        for i in range(size):
            row = row_of(covered[i])
            covered[unsigned(kept)] = covered[i]
            kept += (rows.side[row] == branch) | (rows.side[row] == MISSING)
            covering.coverage[row] *= share if rows.side[row] == MISSING else 1.0
        size = kept
    return size


@routine
def _remove_covered(
    rows: Rows, start: int, size: int, n_lists: int, n_covered: int, covering: Covering
) -> int:
    """A row keeps the part of its weight that is not covered, if there is any. Gives the number left."""
    rows.flags[:] = 1
    for i in range(n_covered):
        row = row_of(rows.spare[i])
        rows.flags[row] = 1 - covering.coverage[row] > EPSILON
        rows.row_values.weight[row] *= 1 - covering.coverage[row]
    kept = 0
    for k in range(n_lists):
        items, kept = rows.lists[k, start : start + size], 0
        for i in range(size):
            item = items[unsigned(kept)] = items[i]
            kept += rows.flags[row_of(item)]
    store_weights(rows, start, kept)
    return kept


@inlined
def _start_tree(
    growth: Growth, root: int, size: int, held_start: int, held_size: int, covering: Covering
) -> None:
    state = covering.state[0]
    state.root, state.free, state.stopped = root, covering.first_free, False
    growth.used[0].nodes = root + 1
    note_stretch(growth, root, HELD_OUT, held_start, held_size)
    push(growth, Visit(root, 0, size, 0, TAKE_RULE))
    push(growth, Visit(root, 0, size, 0, EXPAND))


@inlined
def _take_rule(
    growth: Growth, rows: Rows, columns: Columns, visit: Visit, candidates: Candidates, covering: Covering
) -> None:
    held_start, held_size = stretch_of(growth, visit.node, HELD_OUT)
    _keep_path(growth, visit.node)
    if growth.nodes[visit.node].test == LEAF:
        return
    n_covered = _find_covered(growth, rows, columns, GROWING, covering)
    if not n_covered:
        growth.used[0].fault = COVERS_NOTHING
        return
    add_to_cells(covering.root_cells, rows.spare[:n_covered], -1.0, rows.row_values, candidates)
    size = _remove_covered(rows, 0, visit.size, len(rows.lists), n_covered, covering)
    if held_size:
        n_covered = _find_covered(growth, rows, columns, HELD_OUT, covering)
        held_size = _remove_covered(rows, held_start, held_size, 1, n_covered, covering)
    if size:
        _start_tree(growth, growth.used[0].nodes, size, held_start, held_size, covering)


@kernel
def start_list(
    growth: Growth, rows: Rows, columns: Columns, candidates: Candidates, covering: Covering
) -> None:
    """Turn the visit of a new growth into those of the first tree."""
    size = pop(growth).size
    add_to_cells(covering.root_cells, rows.lists[0, :size], 1.0, rows.row_values, candidates)
    _start_tree(growth, 0, size, size, covering.first_free - size, covering)


@kernel
def grow_rules(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    candidates: Candidates,
    covering: Covering,
    settings: Settings,
) -> bool:
    while growth.used[0].visits:
        stopped = covering.state[0].stopped
        if not stopped:
            bring_purest_to_top(growth.visits[: growth.used[0].visits], growth.notes)
        visit = pop(growth)
        held_size = stretch_of(growth, visit.node, HELD_OUT)[1]
        held_room = held_size + min(columns.spread, held_size * columns.widest)
        if not may_visit(growth, rows, columns, visit, children_start(rows, covering, visit) + held_room):
            return False
        if visit.stage == TAKE_RULE:
            _take_rule(growth, rows, columns, visit, candidates, covering)
        elif visit.stage == FINISH:
            finish(growth, visit, covering, settings)
        elif not stopped:
            expand(growth, rows, columns, visit, candidates, covering, settings)
    return True

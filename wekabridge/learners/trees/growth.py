"""A tree while it grows: its nodes, and a stack of the visits that are still to be made.

A learner's kernel takes visits off the stack until it is done, is short of room, or has worked for
a fraction of a second. `run` then enlarges what is short and calls it again. So no depth overflows
a call stack, and Ctrl-C is noticed soon.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined
from wekabridge.errors import ColumnError, WekaWouldHangError
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.dealing import deal, mark_sides
from wekabridge.learners.trees.rows import Rows
from wekabridge.learners.trees.tree import LEAF, NODE, Tree
from wekabridge.progress import report

_TURN = 10_000_000  # cells that a kernel may scan before it returns to Python
# A split that parts the rows leaves fewer on each side, so depth stays below their number.
_SPARE_DEPTH = 5000
MOST_SPARE_NODES = 10_000_000  # beyond ten for each row; they take about a gigabyte

_USED = np.dtype(
    [(name, np.int64) for name in ("nodes", "routes", "visits", "rows", "saved", "depth", "work", "fault")]
)
SAVED_ROW = np.dtype([("row", np.uint32), ("weight", np.float64)], align=True)
_NOTHING_SAVED = np.empty(0, SAVED_ROW)


class Visit(NamedTuple):
    node: int
    start: int  # of the node's rows in the lists
    size: int
    depth: int
    stage: int  # what to do there, for learners that come to a node more than once


class Growth(NamedTuple):
    nodes: Records
    counts: Floats
    notes: Floats  # by node: two figures that only the learner needs
    routes: Ints
    visits: Ints
    saved: Records  # a stack of rows, for a learner that comes back to a node and needs them as they were
    used: Records  # one record: how much of each array is taken


def new_growth(columns: Columns, n_rows: int) -> Growth:
    """A lone root, which is waiting for its first visit."""
    capacity = min(2 * n_rows, max(4096, n_rows // 4)) + 2 * columns.widest + 2
    growth = Growth(
        nodes=np.zeros(capacity, NODE),
        counts=np.zeros((capacity, max(1, columns.n_classes))),
        notes=np.zeros((capacity, 2)),
        routes=np.zeros(columns.widest, np.int32),
        visits=np.empty((64 + 4 * columns.widest, len(Visit._fields)), np.int64),
        saved=_NOTHING_SAVED,
        used=np.zeros(1, _USED),
    )
    start_again(growth, n_rows)
    return growth


def start_again(growth: Growth, n_rows: int) -> None:
    """Clear a growth for another tree."""
    n_nodes = growth.used["nodes"].item()
    for array in (_as_bytes(growth.nodes[:n_nodes]), growth.counts[:n_nodes], _as_bytes(growth.used)):
        array.fill(0)
    growth.used["nodes"] = 1
    visit_root(growth, n_rows)


def visit_root(growth: Growth, n_rows: int) -> None:
    growth.visits[0] = Visit(0, 0, n_rows, 0, 0)
    growth.used["visits"] = 1


@inlined
def push(growth: Growth, visit: Visit) -> None:
    used = growth.used[0]
    for field in range(len(visit)):
        growth.visits[used.visits, field] = visit[field]
    used.visits += 1
    if visit.depth > used.depth:
        used.depth = visit.depth


@inlined
def pop(growth: Growth) -> Visit:
    growth.used[0].visits -= 1
    fields = growth.visits[growth.used[0].visits]
    return Visit(fields[0], fields[1], fields[2], fields[3], fields[4])


@inlined
def push_children(growth: Growth, rows: Rows, visit: Visit, stage: int) -> None:
    """Queue the branches that `deal` has just filled, so that the first is visited first."""
    node = growth.nodes[visit.node]
    for b in range(node.branches - 1, -1, -1):
        push(growth, Visit(node.child + b, rows.starts[b], rows.sizes[b], visit.depth + 1, stage))


@inlined
def send_down(growth: Growth, rows: Rows, columns: Columns, visit: Visit, least_share: float) -> None:
    """Deal the current rows by a node's test and shares. Its children get stage 0, and then it stage 1."""
    node = growth.nodes[visit.node]
    for b in range(node.branches):
        rows.shares[b] = growth.nodes[node.child + b].share
    mark_sides(rows, columns, rows.lists[0, visit.start : visit.start + visit.size], node, growth.routes)
    deal(rows, visit.start, visit.size, visit.start, 1, node.branches, least_share)
    push(growth, Visit(visit.node, visit.start, visit.size, visit.depth, 1))
    push_children(growth, rows, visit, 0)


@inlined
def add_children(
    growth: Growth, node: int, test: int, attribute: int, threshold: float, branches: int
) -> None:
    """Give a node a test, and new leaves with no counts as its children."""
    record = growth.nodes[node]
    record.test, record.attribute, record.threshold = test, attribute, threshold
    record.child, record.branches = growth.used[0].nodes, branches
    growth.used[0].nodes += branches


@inlined
def make_leaf(growth: Growth, node: int) -> None:
    growth.nodes[node].test = LEAF


@inlined
def sum_of_children(growth: Growth, node: int, note: int) -> float:
    result = 0.0
    for b in range(growth.nodes[node].branches):
        result += growth.notes[growth.nodes[node].child + b, note]
    return result


@inlined
def has_room(growth: Growth, rows: Rows, columns: Columns, at: int, size: int) -> bool:
    """Whether a node of `size` rows can be split, its branches being laid out from `at`."""
    used = growth.used[0]
    copies = size * (columns.widest - 1)
    used.rows = at + size + 1 + (copies if copies < columns.spread else columns.spread)
    return bool(
        used.rows <= rows.lists.shape[1]
        and used.nodes + columns.widest <= len(growth.nodes)
        and used.routes + columns.widest <= len(growth.routes)
        and used.visits + columns.widest + 2 <= len(growth.visits)
    )


@inlined
def may_visit(growth: Growth, rows: Rows, columns: Columns, visit: Visit, at: int) -> bool:
    """Whether to go on with a visit that was just popped. If not, it is put back for the next turn."""
    used = growth.used[0]
    if has_room(growth, rows, columns, at, visit.size) and used.work < _TURN:
        used.work += (1 + visit.size) * len(columns.inputs)
        return True
    push(growth, visit)
    return False


def _as_bytes(array: Any) -> Any:
    """NumPy copies records field by field, which is several times slower."""
    return array.view(np.uint8)


def _enlarge_array(array: Any, needed: int, axis: int = 0) -> Any:
    if needed <= array.shape[axis]:
        return array
    shape = list(array.shape)
    shape[axis] = 2 * needed
    larger = np.zeros(shape, array.dtype)
    _as_bytes(larger)[tuple(map(slice, _as_bytes(array).shape))] = _as_bytes(array)
    return larger


def _refuse_size(growth: Growth, columns: Columns) -> None:
    """Name the attribute whose tests have the most branches."""
    nodes = growth.nodes[: growth.used["nodes"].item()]
    attribute = int(np.bincount(nodes["attribute"], nodes["branches"]).argmax())
    raise ColumnError(
        attribute,
        f"makes the tree too large: each test on it has {max(2, columns.n_labels[attribute]):,} branches, "
        f"and there would be over {MOST_SPARE_NODES:,} nodes. Leave it out, or merge its rare labels.",
    )


def run(step: Callable[..., bool], growth: Growth, rows: Rows, columns: Columns, *extra: Any) -> Growth:
    """Call the kernel `step` until it says that it is done."""
    n_rows = max(1, int(Visit(*growth.visits[0]).size))
    while not step(growth, rows, columns, *extra):
        used = growth.used[0]
        if used["depth"] > len(columns.label) + _SPARE_DEPTH:
            raise WekaWouldHangError(
                "the tree grows without end, as Weka's would, because a split does not part the rows. "
                "Look for infinite or huge values, or for a label that occurs in parentheses in another.",
                "its tree would grow without end",
            )
        if used["nodes"] > MOST_SPARE_NODES + 10 * len(columns.label):
            _refuse_size(growth, columns)
        if used["work"] >= _TURN:
            used["work"] = 0
            waiting = Visit(*growth.visits[: used["visits"]].T)
            report(max(0.0, 1 - np.sum(waiting.size * (waiting.stage == 0)) / n_rows))
        n_nodes = used["nodes"] + columns.widest
        growth = growth._replace(
            nodes=_enlarge_array(growth.nodes, n_nodes),
            counts=_enlarge_array(growth.counts, n_nodes),
            notes=_enlarge_array(growth.notes, n_nodes),
            routes=_enlarge_array(growth.routes, used["routes"] + columns.widest),
            visits=_enlarge_array(growth.visits, used["visits"] + columns.widest + 2),
            saved=_enlarge_array(growth.saved, used["saved"] + n_rows if len(growth.saved) else 0),
        )
        rows = rows._replace(
            lists=_enlarge_array(rows.lists, used["rows"], axis=1),
            fractions=_enlarge_array(rows.fractions, used["rows"] * rows.divided),
        )
    return growth


def grown_tree(growth: Growth, *, copy: bool = False) -> Tree:
    """The tree so far. Unless it is a `copy`, it may share the growth's arrays."""
    n_nodes, n_routes, depth = growth.used[["nodes", "routes", "depth"]].item()
    nodes, counts = growth.nodes[:n_nodes], growth.counts[:n_nodes]
    if copy or n_nodes < 0.8 * len(growth.nodes):
        nodes, counts = _as_bytes(nodes).copy().view(NODE), counts.copy()
    return Tree(nodes, counts, growth.routes[:n_routes].copy(), depth)

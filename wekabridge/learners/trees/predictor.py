"""The one predictor for all trees.

A *walker* takes a row down a tree. Where the row lacks the tested value, it is *stuck*, and sends a new
walker down each branch. One walker's steps each wait for the last, so a block of them goes together,
a step for every walker in turn, and their reads from memory overlap. The *trips*, one for each tree and
row, are made in that order: a block is many rows in one tree, or a few rows in many trees.
"""

from collections.abc import Iterator
from threading import local
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records, read_only
from wekabridge.compiled import inlined, kernel, routine, signed, unsigned
from wekabridge.compiled.branchless import either
from wekabridge.learners.trees.layout import LANES, NOT_TAKEN, Layout
from wekabridge.learners.trees.tree import branch_of

BLOCK = 256  # trips
_ROOM = 32 * BLOCK  # walkers, unless one trip needs more
_BLIND_STEPS = 3  # that walkers take before those that have stopped are looked for
_DENSE_CELLS = 1 << 20
_CACHED_CELLS = 1 << 16
_NO_COUNTS = np.empty(0)

_WALKER = np.dtype(
    [
        ("row", np.uint32),
        ("end", np.uint32),  # the node where it stopped; later its row of the answers, or 0 if it was stuck
        ("own_sum", np.uint32),  # where `Walk.sums` has the answers of those that it sent, or else 0
        ("senders_sum", np.uint32),
        ("share", np.float64),  # of the row; see `Tree.shares_first`
    ]
)
_MOVER = np.dtype([("node", np.uint32), ("row", np.uint32), ("walker", np.uint64)])


class Walk(NamedTuple):
    """Work space. The first walkers are those of the block's trips, and each comes before those it sends."""

    walkers: Records
    moving: Records
    stuck: Ints
    sums: Floats  # `LANES` of them for each walker that was stuck, after as many zeros


def new_walk(room: int) -> Walk:
    """No trip needs room for more walkers than its tree has nodes."""
    return Walk(
        np.empty(room, _WALKER),
        np.empty(room, _MOVER),
        np.empty(room, np.uint32),
        np.empty(LANES * (1 + room)),
    )


class _Spare(local):
    """Each thread's work space, which would take longer to make than one row takes to walk."""

    def __init__(self) -> None:
        self.walk = new_walk(_ROOM)


_SPARE = _Spare()


@routine
def _bring_into_cache(layout: Layout, start: int, end: int, walk: Walk) -> None:
    """Reading a tree in order is many times quicker than meeting each of its nodes for the first time."""
    seen = 0.0
    for node in range(unsigned(start), unsigned(end)):
        seen += layout.shares[node] + layout.answers[unsigned(max(0, -layout.steps[node].link)), 0]
    walk.sums[0] = seen  # or the compiler would leave the loop out


@routine
def _start(layout: Layout, n_rows: int, walk: Walk, trip: int, size: int) -> None:
    tree, row = trip // n_rows, trip % n_rows
    for i in range(size):
        root = layout.starts[unsigned(tree)]
        if not row and 8 * n_rows > layout.starts[tree + 1] - root:
            _bring_into_cache(layout, root, layout.starts[tree + 1], walk)
        walker, mover = walk.walkers[unsigned(i)], walk.moving[unsigned(i)]
        walker.row, walker.share = row, 1.0
        mover.node, mover.row, mover.walker = root, row, i
        row += 1
        if row == n_rows:
            tree, row = tree + 1, 0


@inlined
def _past_cut(step: Any, node: int, value: float) -> Any:
    """The next node, if this one is a cut and the value is known. Otherwise the same one."""
    moves = (value == value) & (step.cut == step.cut)
    return either(moves, np.uint32(step.link + (value > step.cut)), node)


@routine
def _descend(layout: Layout, matrix: Floats, walk: Walk, n_moving: int) -> None:
    """Take the moving walkers down, each until it is at a leaf or stuck."""
    steps, moving = layout.steps, walk.moving
    while n_moving:
        for _ in range(min(layout.cuts_in_a_row, _BLIND_STEPS)):
            for k in range(n_moving):
                mover = moving[unsigned(k)]
                step = steps[mover.node]
                mover.node = _past_cut(step, mover.node, matrix[mover.row, step.attribute])
        still_moving = 0
        for k in range(n_moving):
            mover = moving[unsigned(k)]
            node, row, walker = mover.node, mover.row, mover.walker
            value = matrix[row, steps[node].attribute]
            onward = _past_cut(steps[node], node, value)
            if steps[node].link == 0 and value == value:
                test = layout.tests[node]
                onward = np.uint32(test.child + branch_of(test, layout.routes, value))
            walk.walkers[walker].end = node
            mover = moving[unsigned(still_moving)]
            mover.node, mover.row, mover.walker = onward, row, walker
            still_moving += onward != node
        n_moving = still_moving


@routine
def _note_ends(layout: Layout, walk: Walk, first: int, count: int) -> int:
    """Give the walkers at leaves their answers, and list the others. Gives the number of those."""
    n_stuck = 0
    for i in range(first, count):
        walker = walk.walkers[unsigned(i)]
        link = signed(layout.steps[walker.end].link)
        walker.end, walker.own_sum = either(link < 0, -link, signed(walker.end)), 0
        walk.stuck[unsigned(n_stuck)] = i
        n_stuck += link >= 0
    return n_stuck


@inlined
def _send(walk: Walk, sender: Any, node: int, share: float, index: int, place: int) -> None:
    """Make the walker of this `index`, and put it at a `place` among the moving ones."""
    sent, mover, row = walk.walkers[unsigned(index)], walk.moving[unsigned(place)], sender.row
    sent.row, sent.senders_sum, sent.share = row, sender.own_sum, share
    mover.node, mover.row, mover.walker = node, row, index


@routine
def _send_on(layout: Layout, walk: Walk, n_stuck: int, count: int, n_sums: int) -> int:
    """Send a walker down each branch that some training row took. Gives their number, or -1 if too many.

    The last branch comes first, as the answers are added from the last walker back.
    """
    shares, n_sent = layout.shares, 0
    for k in range(n_stuck):
        walker = walk.walkers[walk.stuck[unsigned(k)]]
        link, test, share = layout.steps[walker.end].link, layout.tests[walker.end], 1.0
        if count + n_sent + (2 if link else test.branches) > len(walk.walkers):
            return -1
        walker.end, walker.own_sum = 0, LANES * (n_sums + k)
        if layout.shares_first:
            walker.share, share = 1.0, walker.share
        if link:
            for b in range(2):
                child = unsigned(link + 1 - b)
                _send(walk, walker, child, share * shares[child], count + n_sent + b, n_sent + b)
            n_sent += 2
        else:
            for b in range(test.branches):
                child = unsigned(test.child + test.branches - 1 - b)
                _send(walk, walker, child, share * shares[child], count + n_sent, n_sent)
                n_sent += shares[child] != NOT_TAKEN
    return n_sent


class Block(NamedTuple):
    """How much a block of trips has used."""

    trips: int
    walkers: int
    sums: int


@routine
def walk_block(layout: Layout, matrix: Floats, walk: Walk, trip: int, last_size: int) -> Block:
    """Make as many trips from this one on as there is room for, which may be none."""
    size = min((len(layout.starts) - 1) * len(matrix) - trip, last_size + last_size // 8 + 1, BLOCK)
    while size:
        _start(layout, len(matrix), walk, trip, size)
        count, n_moving, n_sums = 0, size, 1
        while n_moving > 0:
            _descend(layout, matrix, walk, n_moving)
            count += n_moving
            n_stuck = _note_ends(layout, walk, count - n_moving, count)
            n_moving = _send_on(layout, walk, n_stuck, count, n_sums)
            n_sums += n_stuck
        if not n_moving:
            return Block(size, count, n_sums)
        size //= 2
    return Block(0, 0, 0)


@routine
def add_up(answers: Floats, walk: Walk, block: Block, totals: Floats, n_cast: Floats) -> None:
    """Hand the leaves' answers up, in Weka's order, and add those of the trips to their rows' `totals`."""
    sums = walk.sums
    for group in range(0, totals.shape[1], LANES):
        for i in range(LANES * block.sums):
            sums[unsigned(i)] = 0.0
        for i in range(block.walkers - block.trips):
            walker = walk.walkers[unsigned(block.walkers - 1 - i)]
            end, own, senders, share = walker.end, walker.own_sum, walker.senders_sum, walker.share
            for lane in range(LANES):
                answer = answers[end, unsigned(group + lane)] + sums[unsigned(own + lane)]
                sums[unsigned(senders + lane)] += share * answer
        for lane in range(min(LANES, totals.shape[1] - group)):
            for i in range(block.trips):
                walker, c = walk.walkers[unsigned(i)], unsigned(group + lane)
                answer = answers[walker.end, c] + sums[unsigned(walker.own_sum + lane)]
                if len(n_cast):
                    if np.isnan(answer):
                        continue
                    n_cast[walker.row] += 1
                totals[walker.row, c] += answer


@kernel
def make_trips(layout: Layout, matrix: Floats, walk: Walk, trip: int, totals: Floats, n_cast: Floats) -> int:
    """Go on from this trip, to the end or to one for which there is no room. Gives where it stopped."""
    size = BLOCK
    while size:
        block = walk_block(layout, matrix, walk, trip, size)
        add_up(layout.answers, walk, block, totals, n_cast)
        trip, size = trip + block.trips, block.trips
    return trip


def _dense_blocks(cells: Any) -> Iterator[tuple[slice, Floats]]:
    """A CSR array's rows, a few at a time. Only its stored cells are written, and then wiped again."""
    n_rows, width = cells.shape
    step = 1 + _DENSE_CELLS // width
    dense = np.zeros((min(step, n_rows), width))
    for start in range(0, n_rows, step):
        bounds = cells.indptr[start : start + step + 1]
        stored, size = slice(bounds[0], bounds[-1]), len(bounds) - 1
        places = np.arange(size).repeat(np.diff(bounds)), cells.indices[stored]
        dense[places] = cells.data[stored]
        yield slice(start, start + size), dense[:size]
        dense[places] = 0.0


def _cached_blocks(layout: Layout, matrix: Floats) -> Iterator[tuple[slice, Floats]]:
    """As many rows at a time as stay in the processor's cache from one tree to the next.

    Each block reads all the trees again, so it has at least as many rows as a tree has nodes.
    """
    nodes_per_tree = len(layout.steps) // (len(layout.starts) - 1)
    step = max(_CACHED_CELLS // matrix.shape[1], nodes_per_tree)
    for start in range(0, len(matrix), step):
        rows = slice(start, start + step)
        yield rows, matrix[rows]


def _add_dense_answers(layout: Layout, cells: Floats, totals: Floats, n_cast: Floats) -> None:
    matrix, walk = read_only(cells), _SPARE.walk
    trip = make_trips(layout, matrix, walk, 0, totals, n_cast)
    while trip < (len(layout.starts) - 1) * len(matrix):
        walk = new_walk(4 * len(walk.walkers))
        trip = make_trips(layout, matrix, walk, trip, totals, n_cast)


def add_answers(layout: Layout, cells: Any, totals: Floats, n_cast: Floats = _NO_COUNTS) -> None:
    """Add each tree's answers for dense or sparse rows to `totals`.

    If there is an `n_cast` for each row, it counts the answers, and NaN is none.
    """
    is_dense = isinstance(cells, np.ndarray)
    if is_dense and cells.size <= _CACHED_CELLS:
        _add_dense_answers(layout, cells, totals, n_cast)
        return
    for rows, matrix in _cached_blocks(layout, cells) if is_dense else _dense_blocks(cells):
        _add_dense_answers(layout, matrix, totals[rows], n_cast[rows])


def answers(layout: Layout, cells: Any) -> Floats:
    """Of one tree: for each row, the class probabilities in declared order, or one predicted number."""
    totals = np.zeros((cells.shape[0], layout.width))
    add_answers(layout, cells, totals)
    return totals

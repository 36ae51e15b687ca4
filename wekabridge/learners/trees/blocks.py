"""Ruling out whole blocks of a sorted list, from the class weights at their ends alone.

With t(x) = x ln x, a cut's impurity is t(left) + t(right), less the same for each class by itself. Inside a
block, each class's part lies below its chord, as t is convex, and the first part at most a known sag below
its own. What is left is linear in the weights that have crossed, so its least value is plain to see.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.javalike.items import rank_of
from wekabridge.learners.trees.columns import RowValues
from wekabridge.learners.trees.entropy import take_near_terms
from wekabridge.learners.trees.sums import add_class_weights, copy, total

_LEAST_SIZE = 16  # rows
_LEAST_BLOCKS = 6  # with fewer, it is as quick to score every cut


class Blocks(NamedTuple):
    """Block k holds the rows from edge k to edge k + 1. Edges lie where the value changes."""

    edges: Ints  # positions in the list
    lines: Floats  # for each edge: the left side's class weights and their sum, then the right side's
    terms: Floats  # of `lines`
    at_edge: Floats  # the impurity of a cut there
    lowest: Floats  # by block: no cut inside it or at its end has a lower impurity
    running: Floats  # class weights


def new_blocks(n_rows: int, n_classes: int) -> Blocks:
    n_edges, n_cells = n_rows // _LEAST_SIZE + 2, 2 * n_rows + 4 * (n_classes + 1)
    return Blocks(
        edges=np.zeros(n_edges, np.int64),
        lines=np.empty(n_cells),
        terms=np.empty(n_cells),
        at_edge=np.empty(n_edges),
        lowest=np.empty(n_edges),
        running=np.empty(n_classes),
    )


@inlined
def line_at(lines: Floats, edge: int, width: int) -> Floats:
    return lines[2 * (width + 1) * edge :]


@inlined
def _count(blocks: Blocks, items: Ints, row_values: RowValues, counts: Floats, size: int) -> int:
    """Find the edges and fill in their lines. Gives the number of blocks."""
    width, whole_weight = len(counts), total(counts)
    left, edge, start, moved = blocks.running[:width], 0, 0, 0.0
    left[:] = 0.0
    while True:
        line = line_at(blocks.lines, edge, width)
        for c in range(width):
            line[c], line[unsigned(width + 1 + c)] = left[c], counts[c] - left[c]
        line[width], line[2 * width + 1] = moved, whole_weight - moved
        if start == len(items):
            return edge
        stop = min(start + size, len(items))
        rank = rank_of(items[stop - 1])
        while stop + size < len(items) and rank_of(items[stop + size]) == rank:
            stop += size
        while stop < len(items) and rank_of(items[unsigned(stop)]) == rank:
            stop += 1
        moved += add_class_weights(items[start:stop], row_values, left)
        edge += 1
        start = blocks.edges[edge] = stop


@inlined
def _both_sides(line: Floats, width: int, c: int) -> float:
    return float(line[unsigned(c)] + line[unsigned(width + 1 + c)])


@inlined
def _greatest_fall(blocks: Blocks, block: int, width: int) -> float:
    """How far at most the impurity inside a block lies below that at its start."""
    before, after = line_at(blocks.lines, block, width), line_at(blocks.lines, block + 1, width)
    terms, next_terms = line_at(blocks.terms, block, width), line_at(blocks.terms, block + 1, width)
    weight = after[width] - before[width]
    slope = (_both_sides(next_terms, width, width) - _both_sides(terms, width, width)) / weight
    fall = 0.0
    for c in range(width):
        change = slope * (after[c] - before[c]) - (
            _both_sides(next_terms, width, c) - _both_sides(terms, width, c)
        )
        fall -= 0.0 if change > 0 else change
    # From a to a + w, t sags below its chord by less than w * w / (8 a + e w).
    for side in (before[width], after[2 * width + 1]):
        fall += weight * weight / (8 * abs(side) + 2.7 * weight)
    return fall


@routine
def bound_blocks(blocks: Blocks, items: Ints, row_values: RowValues, counts: Floats, floor: float) -> int:
    """Divide sorted known `items` of class weights `counts` into blocks, and give their number.

    A short list gets none. The bounds are good to rounding, or NaN for a block that weighs nothing.
    """
    width = len(counts)
    if len(items) < _LEAST_BLOCKS * max(_LEAST_SIZE, 2 * width):
        return 0
    n_blocks = _count(
        blocks, items, row_values, counts, max(_LEAST_SIZE, 2 * width, int(np.sqrt(len(items))))
    )
    terms = blocks.terms[: 2 * (width + 1) * (n_blocks + 1)]
    copy(blocks.lines[: len(terms)], terms)
    take_near_terms(terms, floor)
    for edge in range(n_blocks + 1):
        line = line_at(terms, edge, width)
        impurity = _both_sides(line, width, width)
        for c in range(width):
            impurity -= _both_sides(line, width, c)
        blocks.at_edge[edge] = impurity
    cut_off = 64 * (width + 1) * floor  # more than the terms can add up to that count as 0
    for block in range(n_blocks):
        if rank_of(items[blocks.edges[block]]) == rank_of(items[blocks.edges[block + 1] - 1]):
            blocks.lowest[block] = blocks.at_edge[block + 1]
        else:
            blocks.lowest[block] = blocks.at_edge[block] - _greatest_fall(blocks, block, width) - cut_off
    return n_blocks


@inlined
def least_at_edges(blocks: Blocks, n_blocks: int, first: int, last: int) -> float:
    """The least impurity of the cuts at those edges that lie from position `first` to `last`."""
    least = np.inf
    for edge in range(1, n_blocks):
        if first <= blocks.edges[edge] <= last:
            least = min(least, blocks.at_edge[edge])
    return least

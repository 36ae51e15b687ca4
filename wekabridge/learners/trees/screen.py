"""A fast screen that scores the cuts of a sorted attribute by entropy.

Moving a row across changes two cells of the table, so a cut costs the same for any number of classes.
Impurities are good to about 1e-12 of the rows' weight.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, signed, unsigned
from wekabridge.javalike.items import rank_of, row_of
from wekabridge.learners.trees.blocks import Blocks, bound_blocks, least_at_edges, line_at, new_blocks
from wekabridge.learners.trees.columns import RowValues
from wekabridge.learners.trees.entropy import Terms, near_term, take_near_terms
from wekabridge.learners.trees.sums import copy

_BATCH = 256  # rows whose terms are taken at once; the batch stays in the first-level cache


class Cuts(NamedTuple):
    """Places where a sorted list's value changes, in order, as `list_cuts` leaves them."""

    position: Ints  # rows to the left
    left_weight: Floats
    impurity: Floats  # the two sides' entropies times their weights, in nats
    blocks: Blocks
    by_class: Floats  # work space
    whole_by_class: Ints
    batch: Floats


def new_cuts(n_rows: int, n_classes: int) -> Cuts:
    return Cuts(
        position=np.empty(n_rows, np.uint32),
        left_weight=np.empty(n_rows),
        impurity=np.empty(n_rows),
        blocks=new_blocks(n_rows, n_classes),
        by_class=np.empty((3, n_classes)),
        whole_by_class=np.empty((2, n_classes), np.uint64),
        batch=np.empty(4 * _BATCH),
    )


@inlined
def _lesser(least: float, impurity: float, counts: bool) -> float:
    """A branch on `counts` would be mispredicted on few-valued data."""
    impurity += (1 - counts) * 1e300
    return impurity if impurity < least else least


@inlined
def _list_whole(
    items: Ints, start: int, row_values: RowValues, counts: Floats, table: Floats, cuts: Cuts, found: int
) -> tuple[int, float]:
    left, right = cuts.whole_by_class[0], cuts.whole_by_class[1]
    moved = remaining = unsigned(0)
    cells = 0.0
    for c in range(len(counts)):
        left[c], right[c] = signed(cuts.by_class[0, c]), signed(counts[c] - cuts.by_class[0, c])
        moved += left[c]
        remaining += right[c]
        cells += table[left[c]] + table[right[c]]
    least = np.inf
    for i in range(len(items) - 1):
        row = row_of(items[i])
        c, w = row_values.packed[row, 0], unsigned(row_values.packed[row, 1])
        had, kept = left[c], right[c]
        left[c], right[c] = had + w, kept - w
        cells += (table[had + w] + table[kept - w]) - (table[had] + table[kept])
        moved += w
        remaining -= w
        at = unsigned(found)
        cuts.position[at], cuts.left_weight[at] = start + i + 1, signed(moved)
        impurity = cuts.impurity[at] = table[moved] + table[remaining] - cells
        parts = rank_of(items[i]) != rank_of(items[i + 1])
        found, least = found + parts, _lesser(least, impurity, parts)
    return found, least


@routine
def _list_fractions(
    items: Ints, start: int, row_values: RowValues, counts: Floats, floor: float, cuts: Cuts, found: int
) -> tuple[int, float]:
    left, right, last_terms = cuts.by_class[0], cuts.by_class[1], cuts.by_class[2]
    moved = remaining = cells = 0.0
    for c in range(len(counts)):
        right[c] = counts[c] - left[c]
        last_terms[c] = near_term(right[c], floor) + (near_term(left[c], floor) if start else 0.0)
        moved += left[c]
        remaining += right[c]
        cells += last_terms[c]
    least = np.inf
    for first in range(0, len(items) - 1, _BATCH):
        part = items[first : first + _BATCH + 1]
        batch = cuts.batch[: 4 * (len(part) - 1)]
        noted = found
        for i in range(len(part) - 1):
            row = row_of(part[i])
            c, w = row_values.label[row], row_values.weight[row]
            left[c] += w
            right[c] -= w
            moved += w
            remaining -= w
            batch[4 * i], batch[4 * i + 1] = left[c], right[c]
            batch[4 * i + 2], batch[4 * i + 3] = moved, remaining
            cuts.position[unsigned(noted)], cuts.left_weight[unsigned(noted)] = start + first + i + 1, moved
            noted += rank_of(part[i]) != rank_of(part[i + 1])
        take_near_terms(batch, floor)
        for i in range(len(part) - 1):
            c, pair = row_values.label[row_of(part[i])], batch[4 * i] + batch[4 * i + 1]
            cells += pair - last_terms[c]
            last_terms[c] = pair
            impurity = cuts.impurity[unsigned(found)] = batch[4 * i + 2] + batch[4 * i + 3] - cells
            parts = rank_of(part[i]) != rank_of(part[i + 1])
            found, least = found + parts, _lesser(least, impurity, parts)
    return found, least


@routine
def list_cuts(
    items: Ints, row_values: RowValues, counts: Floats, terms: Terms, cuts: Cuts, n_blocks: int, level: float
) -> tuple[int, float]:
    """Fill `cuts` for sorted known `items` of class weights `counts`. Gives their number and least impurity.

    Those of the `n_blocks` blocks are left out whose cuts are all above `level`. With no blocks, none is.
    """
    blocks, left = cuts.blocks, cuts.by_class[0, : len(counts)]
    found, least, block = 0, np.inf, 0
    while block < max(1, n_blocks):
        first, start, stop = block, 0, len(items)
        while block < n_blocks and not blocks.lowest[block] > level:
            block += 1
        if not n_blocks:
            left[:] = 0.0
        elif block > first:
            start, stop = blocks.edges[first], blocks.edges[block]
            copy(line_at(blocks.lines, first, len(counts))[: len(counts)], left)
        if block > first or not n_blocks:
            stretch = items[start : stop + 1]
            if terms.whole:
                found, lowest = _list_whole(stretch, start, row_values, counts, terms.table, cuts, found)
            else:
                found, lowest = _list_fractions(stretch, start, row_values, counts, terms.floor, cuts, found)
            least = min(least, lowest)
        block += 1
    return found, least


@inlined
def screen(
    items: Ints,
    row_values: RowValues,
    counts: Floats,
    terms: Terms,
    cuts: Cuts,
    ceiling: float,
    margin: float,
) -> tuple[int, float]:
    """`list_cuts`, for those within `margin` of the least impurity, unless that is above `ceiling`."""
    n_blocks = bound_blocks(cuts.blocks, items, row_values, counts, terms.floor)
    level = min(least_at_edges(cuts.blocks, n_blocks, 0, len(items)), ceiling) + 2 * margin
    return list_cuts(items, row_values, counts, terms, cuts, n_blocks, level)

"""Growing one random tree."""

from typing import NamedTuple

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, signed
from wekabridge.javalike.random import next_below
from wekabridge.learners.trees.columns import Columns
from wekabridge.learners.trees.growth import Growth, Visit, may_visit, pop
from wekabridge.learners.trees.rows import Rows, enter
from wekabridge.learners.trees.splits import (
    Splits,
    is_settled,
    make_empty,
    open_node,
    score,
    split,
    summarise,
)
from wekabridge.learners.trees.sums import EPSILON


class Settings(NamedTuple):
    max_features: int
    min_weight: float
    min_variance: float  # as a share of the root's
    max_depth: int
    first_drawn_wins: bool


class Draws(NamedTuple):
    random: Ints
    attributes: Ints  # never reset: each node draws from the order that the last one left
    gains: Floats  # by attribute: the sum of its winning gains
    wins: Ints  # by attribute


@inlined
def _split_if_worthwhile(
    growth: Growth,
    rows: Rows,
    columns: Columns,
    visit: Visit,
    splits: Splits,
    draws: Draws,
    settings: Settings,
) -> None:
    best_gain, best, slot = EPSILON, -1, 0
    node, remaining = open_node(splits, growth, rows, columns, visit), len(draws.attributes)
    while remaining and (len(draws.attributes) - remaining < settings.max_features or best < 0):
        drawn = next_below(draws.random, remaining)
        remaining -= 1
        attribute = draws.attributes[drawn]
        draws.attributes[drawn], draws.attributes[remaining] = draws.attributes[remaining], attribute
        gain = score(splits, slot, rows, columns, visit, node, attribute, best_gain)
        if gain > best_gain or (gain == best_gain and attribute < best and not settings.first_drawn_wins):
            best_gain, best, slot = gain, attribute, 1 - slot
    if best >= 0:
        draws.gains[best] += best_gain
        draws.wins[best] += 1
        split(splits, 1 - slot, growth, rows, columns, visit, best, len(node.counts), settings.min_weight)


@kernel
def grow(
    growth: Growth, rows: Rows, columns: Columns, splits: Splits, draws: Draws, settings: Settings
) -> bool:
    root = growth.nodes[0]
    while growth.used[0].visits:
        visit = pop(growth)
        if not may_visit(growth, rows, columns, visit, visit.start):
            return False
        node, items = signed(visit.node), enter(rows, visit.start, visit.size)
        if not len(items):
            make_empty(growth, node)
            continue
        if not node:
            root.weight, squared_error = summarise(growth, rows, columns, node, items)
            growth.notes[0, 0] = settings.min_variance * (squared_error / root.weight)
        if not (
            is_settled(growth, rows, columns, node, items, growth.notes[0, 0])
            or growth.nodes[node].weight < 2 * settings.min_weight
            or 0 < settings.max_depth <= visit.depth
        ):
            _split_if_worthwhile(growth, rows, columns, visit, splits, draws, settings)
    return True

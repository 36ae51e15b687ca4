"""Drawing rows by their weights with Walker's alias method, draw for draw as Weka does."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, unsigned
from wekabridge.errors import DataError
from wekabridge.javalike.random import generator, next_double
from wekabridge.javalike.sums import ordered_sum


class AliasTable(NamedTuple):
    limit: Floats  # a draw in [i, limit[i]) takes row i, and one in [limit[i], i + 1) its alias
    alias: Ints


@kernel
def _pair_off(chance: Floats, alias: Ints, order: Ints, first_heavy: int) -> None:
    for position in range(len(order) - 1):
        light, heavy = order[position], order[first_heavy]
        alias[light] = heavy
        chance[heavy] += chance[light] - 1.0
        first_heavy += chance[heavy] < 1.0
        if first_heavy >= len(order):
            return


def alias_table(weights: Floats) -> AliasTable:
    n = len(weights)
    chance, alias = n * (weights / ordered_sum(weights)), np.zeros(n, np.int64)
    light = np.flatnonzero(chance < 1)
    if 0 < len(light) < n:
        _pair_off(chance, alias, np.concatenate([light, np.flatnonzero(chance >= 1)[::-1]]), len(light))
    return AliasTable(chance + np.arange(n), alias)


@inlined
def _next_row(table: AliasTable, random: Ints) -> int:
    point = len(table.alias) * next_double(random)
    row = unsigned(int(point))
    return int(point) if point < table.limit[row] else int(table.alias[row])


@kernel
def _draw(table: AliasTable, random: Ints, rows: Ints) -> None:
    for draw in range(len(rows)):
        rows[draw] = _next_row(table, random)


@kernel
def _count(table: AliasTable, random: Ints, n_draws: int, counts: Floats) -> None:
    for _ in range(n_draws):
        counts[unsigned(_next_row(table, random))] += 1.0


def _bag_size(table: AliasTable, percent: int) -> int:
    return int(len(table.alias) * (percent / 100.0))


def draw_counts(table: AliasTable, seed: int, percent: int) -> Floats:
    """How many times `draw_rows` gives each row."""
    counts = np.zeros(len(table.alias))
    _count(table, generator(seed), _bag_size(table, percent), counts)
    return counts


def draw_rows(table: AliasTable, seed: int, percent: int) -> Ints:
    """The rows of a bag in the order drawn, with repeats."""
    rows = np.empty(_bag_size(table, percent), np.int64)
    _draw(table, generator(seed), rows)
    return rows


def draw_by_weight(weights: Floats, random: Ints) -> Ints:
    """As many rows as there are weights. Weka gives these to a scheme that takes no weights."""
    if not 0 < ordered_sum(weights) < np.inf or (weights < 0).any():
        raise DataError(
            "rows cannot be drawn by their weights, which must be finite, not negative and not all 0."
        )
    rows = np.empty(len(weights), np.int64)
    _draw(alias_table(weights), random, rows)
    return rows

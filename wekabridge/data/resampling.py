"""Drawing rows by their weights with Walker's alias method, draw for draw as Weka does."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import kernel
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


@kernel
def _draw(table: AliasTable, random: Ints, rows: Ints) -> None:
    for draw in range(len(rows)):
        point = len(table.alias) * next_double(random)
        row = int(point)
        rows[draw] = row if point < table.limit[row] else table.alias[row]


def draw_rows(table: AliasTable, seed: int, percent: int) -> Ints:
    """The rows of a bag in the order drawn, with repeats."""
    rows = np.empty(int(len(table.alias) * (percent / 100.0)), np.int64)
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

"""The filters' loops over rows.

Every sum runs from left to right, as Weka's do. A matrix library would give a row other last bits
alone than in a batch, and a tree compares those bits with its thresholds.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, read_only
from wekabridge.compiled import inlined, kernel, unsigned


class Recipe(NamedTuple):
    """For each encoded column: its attribute, the label that it marks or -1, and what replaces missing."""

    sources: Ints
    labels: Floats
    fills: Floats


@kernel
def tally(matrix: Floats, first_label: Ints, sums: Floats, known: Floats, counts: Ints) -> None:
    """Sum and count each attribute's known values, and count labels from `first_label` unless that is -1."""
    nominal = False
    for place in first_label:
        nominal |= place >= 0
    for i in range(len(matrix)):
        for j in range(matrix.shape[1]):
            x = matrix[i, j]
            sums[j] += x if x == x else 0.0
            known[j] += 1.0 if x == x else 0.0
        for j in range(matrix.shape[1] if nominal else 0):
            if first_label[j] >= 0 and matrix[i, j] == matrix[i, j]:
                counts[unsigned(first_label[j] + int(matrix[i, j]))] += 1


@inlined
def encode_row(row: Floats, recipe: Recipe, out: Floats) -> None:
    sources, labels, fills = recipe
    for j in range(len(out)):
        out[j] = row[unsigned(sources[j])]
    for j in range(len(out)):
        x = out[j] if out[j] == out[j] else fills[j]
        marked = 1.0 if x == labels[j] else 0.0
        out[j] = x if labels[j] < 0 else marked


@kernel
def describe(
    matrix: Floats, recipe: Recipe, sums: Floats, squares: Floats, varies: Ints, work: Floats
) -> None:
    """Each encoded column's sum, its squared deviations by Welford's method, and whether any bit varies."""
    row, first, running = work[0], work[1], work[2]
    row_bits, first_bits = row.view(np.int64), first.view(np.int64)
    encode_row(matrix[0], recipe, first)
    for i in range(len(matrix)):
        encode_row(matrix[i], recipe, row)
        for j in range(len(row)):
            step = row[j] - running[j]
            running[j] += step / (i + 1)
            squares[j] += step * (row[j] - running[j])
        for j in range(len(row)):
            sums[j] += row[j]
            varies[j] |= row_bits[j] ^ first_bits[j]


@kernel
def encode(matrix: Floats, recipe: Recipe, means: Floats, scales: Floats, out: Floats) -> None:
    for i in range(len(matrix)):
        row = out[i]
        encode_row(matrix[i], recipe, row)
        for j in range(len(row)):
            row[j] = (row[j] - means[j]) / scales[j]


@kernel
def _multiply(rows: Floats, factor: Floats, out: Floats) -> None:
    depth, width = factor.shape
    for i in range(len(rows)):
        total = out[i]
        for j in range(0, depth - 3, 4):  # four terms for each load and store of the totals
            a, b, c, d = rows[i, j], rows[i, j + 1], rows[i, j + 2], rows[i, j + 3]
            p, q, r, s = factor[j], factor[j + 1], factor[j + 2], factor[j + 3]
            for k in range(width):
                total[k] = total[k] + a * p[k] + b * q[k] + c * r[k] + d * s[k]
        for j in range(depth - depth % 4, depth):
            a, p = rows[i, j], factor[j]
            for k in range(width):
                total[k] += a * p[k]


def ordered_product(rows: Floats, factor: Floats) -> Floats:
    """`rows @ factor`, with the same bits for a row whatever rows come with it."""
    out = np.zeros((len(rows), factor.shape[1]))
    _multiply(read_only(rows), read_only(factor), out)
    return out

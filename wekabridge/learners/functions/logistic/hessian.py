"""BFGS's estimate of the Hessian, kept as L D L' and changed by the methods of Gill, Golub, Murray and
Saunders (1974).
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, routine
from wekabridge.learners.functions.logistic.line_search import TINY


class Hessian(NamedTuple):
    lower: Floats  # the columns of L below its diagonal of ones, end to end
    diagonal: Floats
    work: Floats
    solved: Floats


def identity_hessian(size: int) -> Hessian:
    return Hessian(np.zeros(size * (size - 1) // 2), np.ones(size), np.zeros(size), np.zeros(size))


@inlined
def _column(hessian: Hessian, j: int) -> Floats:
    size = len(hessian.diagonal)
    start = j * (2 * size - j - 1) // 2
    return hessian.lower[start : start + size - j - 1]


@inlined
def _sweep(column: Floats, vector: Floats, pivot: float, factor: float) -> None:
    for r in range(len(column)):
        left = vector[r] - pivot * column[r]
        vector[r] = left
        column[r] += factor * left


@inlined
def _eliminate(column: Floats, vector: Floats, scale: float, pivot: float) -> None:
    for r in range(len(column)):
        vector[r] -= column[r] * scale * pivot


@routine
def add_outer_product(hessian: Hessian, vector: Floats, factor: float) -> None:
    """Add `factor` times the vector's product with itself, for a positive factor."""
    work, diagonal = hessian.work, hessian.diagonal
    for j in range(len(work)):
        work[j] = vector[j]
    for j in range(len(work)):
        pivot = work[j]
        raised = diagonal[j] + factor * pivot * pivot
        _sweep(_column(hessian, j), work[j + 1 :], pivot, pivot * factor / raised)
        factor *= diagonal[j] / raised
        diagonal[j] = raised


@routine
def subtract_outer_product(hessian: Hessian, vector: Floats, factor: float) -> None:
    """The same for a negative factor, in a way that keeps the estimate positive definite."""
    work, solved, diagonal, size = hessian.work, hessian.solved, hessian.diagonal, len(vector)
    for j in range(size):
        work[j] = solved[j] = vector[j]
    rest = 0.0
    for j in range(size):
        _eliminate(_column(hessian, j), solved[j + 1 :], 1.0, solved[j])
        rest += solved[j] * solved[j] / diagonal[j]
    sigma = factor / (1 + np.sqrt(max(1 + factor * rest, 0.0)))
    for j in range(size):
        share = solved[j] * solved[j] / diagonal[j]
        rest = max(rest - share, 0.0)
        theta = 1 + sigma * share
        extra = sigma * sigma * share * rest
        if j < size - 1:
            extra = max(extra, TINY)  # far above rounding, so Weka's path is not the textbook's
        scale = theta * theta + extra
        diagonal[j] *= scale
        _sweep(_column(hessian, j), work[j + 1 :], solved[j], factor * solved[j] / diagonal[j])
        factor /= scale
        root = np.sqrt(scale)
        sigma *= (1 + root) / (root * (theta + root))


@routine
def newton_direction(hessian: Hessian, gradient: Floats, direction: Floats) -> None:
    """Solve L D L' direction = -gradient."""
    for j in range(len(gradient)):
        direction[j] = -gradient[j]
    for j in range(len(gradient)):
        direction[j] /= hessian.diagonal[j]
        _eliminate(_column(hessian, j), direction[j + 1 :], hessian.diagonal[j], direction[j])
    for j in range(len(gradient) - 1, -1, -1):
        column, known, left = _column(hessian, j), direction[j + 1 :], direction[j]
        for r in range(len(column)):
            left -= column[r] * known[r]
        direction[j] = left

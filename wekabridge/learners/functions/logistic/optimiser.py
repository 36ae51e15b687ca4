"""Weka's two optimisers, BFGS and conjugate gradients.

They stop short of the minimum, so only the same steps give Weka's model.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, kernel
from wekabridge.learners.functions.logistic.hessian import (
    Hessian,
    add_outer_product,
    identity_hessian,
    newton_direction,
    subtract_outer_product,
)
from wekabridge.learners.functions.logistic.line_search import TINY, Line, dot, largest_relative, search_line
from wekabridge.learners.functions.logistic.objective import Objective, gradient_at, value_at

_TURN = 20_000_000  # products that a kernel may work through before it returns to Python
_VALUE, _LONGEST_STEP = range(2)


class Run(NamedTuple):
    """The state of the optimiser, from its latest start."""

    point: Floats
    gradient: Floats
    direction: Floats
    bounded: Floats  # the direction, no longer than the longest step
    new_point: Floats
    new_gradient: Floats
    move: Floats  # from the point to the new one
    change: Floats  # of the gradient
    figures: Floats  # the value at the point, and the longest step
    is_conjugate: bool


@inlined
def _start(objective: Objective, run: Run) -> None:
    run.figures[_VALUE] = value_at(objective, run.point)
    gradient_at(objective, run.point, run.gradient)
    for i in range(len(run.point)):
        run.direction[i] = -run.gradient[i]
    run.figures[_LONGEST_STEP] = 100 * max(np.sqrt(dot(run.gradient, run.gradient)), len(run.point))
    if not np.isfinite(run.figures[_VALUE] + run.figures[_LONGEST_STEP]):
        raise FloatingPointError


@inlined
def _step(objective: Objective, run: Run) -> float:
    """Move the point along the direction. The result is the slope there was at the start."""
    length = np.sqrt(dot(run.direction, run.direction))
    longest = run.figures[_LONGEST_STEP] / length
    for i in range(len(run.point)):
        run.bounded[i] = run.direction[i] * min(longest, 1.0)
    slope, flatness = dot(run.gradient, run.bounded), 0.1 if run.is_conjugate else 0.9
    line = Line(run.point, run.bounded, run.new_point, run.new_gradient, run.figures[_VALUE], slope, flatness)
    run.figures[_VALUE] = search_line(objective, line, max(longest, 1.0))
    for i in range(len(run.point)):
        run.move[i] = run.new_point[i] - run.point[i]
        run.change[i] = run.new_gradient[i] - run.gradient[i]
        run.point[i] = run.new_point[i]
    return slope


@inlined
def _has_converged(run: Run) -> bool:
    steepest, scale = 0.0, max(abs(run.figures[_VALUE]), 1.0)
    for i in range(len(run.point)):
        steepest = max(steepest, abs(run.new_gradient[i]) * max(abs(run.bounded[i]), 1.0) / scale)
    if steepest < TINY or largest_relative(run.move, run.point) < TINY:
        return True
    return not run.is_conjugate and abs(dot(run.move, run.change)) < TINY


@inlined
def _turn_by_bfgs(run: Run, hessian: Hessian, slope: float) -> None:
    curvature = dot(run.move, run.change)
    least = TINY * np.sqrt(dot(run.move, run.move)) * np.sqrt(dot(run.change, run.change))
    if curvature >= max(least, TINY):
        add_outer_product(hessian, run.change, 1 / curvature)
        subtract_outer_product(hessian, run.gradient, 1 / slope)
    newton_direction(hessian, run.new_gradient, run.direction)


@inlined
def _turn_conjugately(run: Run) -> None:
    """By the lesser of the factors of Hestenes and Stiefel, and of Dai and Yuan."""
    gradient, divisor = run.new_gradient, dot(run.change, run.direction)
    factor = np.minimum(dot(run.change, gradient) / divisor, dot(gradient, gradient) / divisor)
    for i in range(len(gradient)):
        run.direction[i] = -gradient[i] + np.maximum(0.0, factor) * run.direction[i]


@kernel
def _iterate(objective: Objective, run: Run, hessian: Hessian, first: int, stop: int) -> int:
    """Make a run's iterations from `first` up to `stop`. The result is the one that converged, or `stop`."""
    if first == 0:
        _start(objective, run)
    for iteration in range(first, stop):
        slope = _step(objective, run)
        if _has_converged(run):
            return iteration
        if run.is_conjugate:
            _turn_conjugately(run)
        else:
            _turn_by_bfgs(run, hessian, slope)
        for i in range(len(run.point)):
            run.gradient[i] = run.new_gradient[i]
    return stop


def descend(
    objective: Objective, point: Floats, is_conjugate: bool, max_iter: int, watch: Callable[[int], None]
) -> int:
    """Move `point` towards the minimum, and count the iterations. `watch` gets the count now and then.

    With a `max_iter` of -1 it starts afresh after each run of iterations, until it converges.
    A FloatingPointError means that a number overflowed, or that rounding left no way down.
    """
    run_length = max_iter if max_iter != -1 else 2000 if is_conjugate else 200
    size, done = 0 if is_conjugate else len(point), 0
    turn = 1 + _TURN // (objective.rows.size * len(objective.sums) + size * size)
    while True:
        run = Run(point, *np.zeros((7, len(point))), np.zeros(2), is_conjugate)  # type: ignore[call-arg]
        hessian = identity_hessian(size)
        for first in range(0, run_length or 1, turn):  # even with no iteration, the start is checked
            stop = min(first + turn, run_length)
            if (last := _iterate(objective, run, hessian, first, stop)) < stop:
                return done + last - first + 1
            done += stop - first
            watch(done)
        if max_iter != -1:
            return done

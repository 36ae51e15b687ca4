"""Sequential minimal optimisation (Platt, 1998), with the two thresholds of Keerthi and others (2001).

It stops at a tolerance, so only the same steps give Weka's machine.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.learners.functions.smo.cache import REQUESTS, Cache, answer_requests
from wekabridge.learners.functions.smo.sparse_rows import add_row, product_with

# The thresholds that a row can set. A free row, whose multiplier is between its bounds, can set both.
_UP, _LOW, _FREE = 1, 2, 3
_TURN = 50_000_000  # cells that a kernel may work through before it returns to Python
_LARGEST = float(np.finfo(float).max)

_STATE = np.dtype(
    [(name, np.float64) for name in ("b_up", "b_low")]
    + [(name, np.int64) for name in ("up", "low", "n_free", "n_support", "next_row", "in_full_pass", "steps")]
)


class Solver(NamedTuple):
    """One machine while it is trained."""

    signs: Floats
    bounds: Floats
    tolerance: float
    epsilon: float
    is_linear: bool
    alphas: Floats
    errors: Floats
    kinds: Ints
    # Weka goes through these two lists from the newest row, which is their last. That decides sums and ties.
    free: Ints
    support: Ints  # unless it is linear
    weights: Floats  # if it is linear
    state: Records  # one record


def new_solver(
    signs: Floats, bounds: Floats, width: int, tolerance: float, epsilon: float, is_linear: bool
) -> Solver:
    """For rows of both signs."""
    up, low = np.flatnonzero(signs > 0)[-1], np.flatnonzero(signs < 0)[-1]
    return Solver(
        signs=signs,
        bounds=bounds,
        tolerance=tolerance,
        epsilon=epsilon,
        is_linear=is_linear,
        alphas=np.zeros(len(signs)),
        errors=-signs,
        kinds=np.where(signs > 0, _UP, _LOW).astype(np.int8),
        free=np.empty(len(signs), np.int64),
        support=np.empty(len(signs), np.int64),
        weights=np.zeros(width),
        state=np.array([(-1.0, 1.0, up, low, 0, 0, 0, True, 0)], _STATE),
    )


def threshold_of(solver: Solver) -> float:
    return float(solver.state["b_low"][0] + solver.state["b_up"][0]) / 2


def support_of(solver: Solver) -> Ints:
    """The rows whose multiplier is above 0, the newest first."""
    return solver.support[: solver.state["n_support"][0]][::-1]


@inlined
def _output(solver: Solver, cache: Cache, row: int) -> float:
    if solver.is_linear:
        return product_with(cache.rows, row, solver.weights)
    count, total = solver.state[0].n_support, 0.0
    for r in range(count):
        cache.firsts[r], cache.seconds[r] = row, solver.support[unsigned(count - 1 - r)]
    answer_requests(cache, count)
    for r in range(count):
        other = unsigned(cache.seconds[r])
        total += solver.signs[other] * solver.alphas[other] * cache.values[r]
    return total


@routine
def _update_list(rows: Ints, count: int, row: int, was_in: bool, is_in: bool) -> int:
    """The result is the list's new length."""
    if is_in and not was_in:
        rows[count] = row
        return count + 1
    if was_in and not is_in:
        at, moved = count - 1, rows[count - 1]
        while moved != row:
            at -= 1
            rows[unsigned(at)], moved = moved, rows[unsigned(at)]
        return count - 1
    return count


@inlined
def _set_multiplier(solver: Solver, cache: Cache, row: int, alpha: float) -> float:
    """The result is its change, with the row's sign."""
    state, old = solver.state[0], solver.alphas[row]
    is_free, change = 0 < alpha < solver.bounds[row], solver.signs[row] * (alpha - old)
    state.n_free = _update_list(solver.free, state.n_free, row, solver.kinds[row] == _FREE, is_free)
    if solver.is_linear:
        add_row(cache.rows, row, change, solver.weights)
    else:
        state.n_support = _update_list(solver.support, state.n_support, row, old > 0, alpha > 0)
    solver.kinds[row] = _FREE if is_free else _UP if (solver.signs[row] > 0) == (alpha == 0) else _LOW
    solver.alphas[row] = alpha
    return float(change)


@inlined
def _offer_as_threshold(solver: Solver, row: int) -> None:
    state, error = solver.state[0], solver.errors[row]
    if solver.kinds[row] & _UP and error < state.b_up:
        state.b_up, state.up = error, row
    if solver.kinds[row] & _LOW and error > state.b_low:
        state.b_low, state.low = error, row


@inlined
def _find_thresholds(solver: Solver, one: int, two: int) -> None:
    state = solver.state[0]
    b_up, b_low, up, low = _LARGEST, -_LARGEST, -1, -1
    for at in range(state.n_free - 1, -1, -1):
        row = solver.free[unsigned(at)]
        error = solver.errors[unsigned(row)]
        if error < b_up:
            b_up, up = error, row
        if error > b_low:
            b_low, low = error, row
    state.b_up, state.b_low, state.up, state.low = b_up, b_low, up, low
    _offer_as_threshold(solver, one)
    _offer_as_threshold(solver, two)
    if state.up < 0 or state.low < 0:
        raise FloatingPointError


@inlined
def _update_errors(solver: Solver, cache: Cache, one: int, two: int, change1: float, change2: float) -> None:
    """Those of the other free rows."""
    count = 0
    for at in range(solver.state[0].n_free - 1, -1, -1):
        row, r = solver.free[unsigned(at)], unsigned(count)
        if row != one and row != two:
            cache.firsts[r], cache.firsts[r + unsigned(1)] = one, two
            cache.seconds[r] = cache.seconds[r + unsigned(1)] = row
            count += 2
    answer_requests(cache, count)
    for pair in range(count // 2):
        change = change1 * cache.values[2 * pair] + change2 * cache.values[2 * pair + 1]
        solver.errors[unsigned(cache.seconds[2 * pair])] += change


@inlined
def _take_step(solver: Solver, cache: Cache, one: int, two: int) -> bool:
    """Optimise the multipliers of two rows. The result says whether they changed."""
    y1, y2, alpha1, alpha2 = solver.signs[one], solver.signs[two], solver.alphas[one], solver.alphas[two]
    c1, c2, s, epsilon = solver.bounds[one], solver.bounds[two], y1 * y2, solver.epsilon
    if s < 0:
        lowest, highest = max(0.0, alpha2 - alpha1), min(c2, c1 + alpha2 - alpha1)
    else:
        lowest, highest = max(0.0, alpha1 + alpha2 - c1), min(c2, alpha1 + alpha2)
    if one == two or lowest >= highest:
        return False

    cache.firsts[0], cache.firsts[1], cache.firsts[2] = one, one, two
    cache.seconds[0], cache.seconds[1], cache.seconds[2] = one, two, two
    answer_requests(cache, 3)
    k11, k12, k22 = cache.values[0], cache.values[1], cache.values[2]
    eta = 2 * k12 - k11 - k22
    if eta < 0:
        new2 = min(max(alpha2 - y2 * (solver.errors[one] - solver.errors[two]) / eta, lowest), highest)
    else:  # as for twin rows, the best is at one end
        z1 = _output(solver, cache, one) - y1 * alpha1 * k11 - y2 * alpha2 * k12
        z2 = _output(solver, cache, two) - y1 * alpha1 * k12 - y2 * alpha2 * k22

        def gain(t: float) -> float:
            r = alpha1 + s * alpha2 - s * t
            quadratic = r + t - 0.5 * k11 * r * r - 0.5 * k22 * t * t - s * k12 * r * t
            return float(quadratic - y1 * r * z1 - y2 * t * z2)

        at_lowest, at_highest = gain(lowest), gain(highest)
        new2 = lowest if at_lowest > at_highest + epsilon else alpha2
        new2 = highest if at_lowest < at_highest - epsilon else new2
    if abs(new2 - alpha2) < epsilon * (new2 + alpha2 + epsilon):
        return False
    if np.isnan(new2):
        raise FloatingPointError

    change1 = _set_multiplier(solver, cache, one, min(max(alpha1 + s * (alpha2 - new2), 0.0), c1))
    change2 = _set_multiplier(solver, cache, two, new2)
    _update_errors(solver, cache, one, two, change1, change2)
    solver.errors[one] += change1 * k11 + change2 * k12
    solver.errors[two] += change1 * k12 + change2 * k22
    _find_thresholds(solver, one, two)
    return True


@inlined
def _partner_of(solver: Solver, cache: Cache, row: int) -> int:
    """The row with which this one breaks the conditions of the optimum most, or -1 if it keeps them."""
    state, kind = solver.state[0], solver.kinds[row]
    if kind != _FREE:
        solver.errors[row] = _output(solver, cache, row) - solver.signs[row]
        _offer_as_threshold(solver, row)
    below = state.b_low - solver.errors[row] if kind & _UP else -np.inf
    above = solver.errors[row] - state.b_up if kind & _LOW else -np.inf
    if below > 2 * solver.tolerance or above > 2 * solver.tolerance:
        return int(state.low if below > above else state.up)
    return -1


@inlined
def _next_free(kinds: Ints, row: int) -> int:
    while row < len(kinds) and kinds[unsigned(row)] != _FREE:
        row += 1
    return row


@kernel
def advance(solver: Solver, cache: Cache) -> bool:
    """Work for a fraction of a second. The result says whether the machine is trained.

    A full pass over the rows is followed by passes over the free ones, until one of those makes no step.
    """
    state, n_rows = solver.state[0], len(solver.signs)
    row, examined = state.next_row, 0
    last = cache.counts[REQUESTS] + _TURN // (1 + len(cache.rows.values) // n_rows)
    while cache.counts[REQUESTS] + examined <= last:
        row = row if state.in_full_pass else _next_free(solver.kinds, row)
        if row == n_rows:
            if state.in_full_pass and not state.steps:
                return True
            state.in_full_pass, state.steps, row = state.steps == 0, 0, 0
            continue
        partner = _partner_of(solver, cache, row)
        if partner >= 0 and _take_step(solver, cache, partner, row):
            state.steps += 1
        row, examined = row + 1, examined + 1
        if not state.in_full_pass and state.b_up > state.b_low - 2 * solver.tolerance:
            state.steps, row = 0, n_rows
    state.next_row = row
    return False

"""The search along a direction for a point that is low enough and flat enough: the Wolfe conditions."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, routine
from wekabridge.learners.functions.logistic.objective import Objective, gradient_at, value_at

TINY = 2.0**-26  # what counts as no change
_LEAST_FALL = 1e-4  # of what the slope at the start promises
_LEAST_MOVE = 1e-6


class Line(NamedTuple):
    """The points `start + length * direction`."""

    start: Floats
    direction: Floats
    trial: Floats  # the point that was tried last
    gradient: Floats  # at the last trial that was low
    start_value: float
    start_slope: float
    flatness: float  # the share of the slope at the start that may be left


class Trial(NamedTuple):
    length: float
    value: float
    is_low: bool
    slope: float  # only if it is low


@routine
def dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@routine
def largest_relative(changes: Floats, point: Floats) -> float:
    largest = 0.0
    for i in range(len(point)):
        largest = max(largest, abs(changes[i]) / max(abs(point[i]), 1.0))
    return largest


@routine
def try_length(objective: Objective, line: Line, length: float, needs_gradient: bool) -> Trial:
    for i in range(len(line.start)):
        line.trial[i] = line.start[i] + length * line.direction[i]
    value = value_at(objective, line.trial)
    if not np.isfinite(value):
        raise FloatingPointError
    is_low = value <= line.start_value + _LEAST_FALL * length * line.start_slope
    if not (is_low or needs_gradient):
        return Trial(length, value, False, 0.0)
    gradient_at(objective, line.trial, line.gradient)
    return Trial(length, value, is_low, dot(line.gradient, line.direction))


@inlined
def _is_good(line: Line, trial: Trial) -> bool:
    return trial.is_low and trial.slope >= line.flatness * line.start_slope


@inlined
def _shorter_length(line: Line, latest: Trial, earlier: Trial) -> float:
    """The lowest point of a parabola through the first trial, or of a cubic through the last two."""
    length, other, slope = latest.length, earlier.length, line.start_slope
    if length == other:
        best = -0.5 * length * slope / ((latest.value - line.start_value) / length - slope)
        return max(best, 0.1 * length)
    excess = latest.value - line.start_value - length * slope
    other_excess = earlier.value - line.start_value - other * slope
    a = (excess / (length * length) - other_excess / (other * other)) / (length - other)
    b = (-other * excess / (length * length) + length * other_excess / (other * other)) / (length - other)
    best = -slope / (2 * b) if a == 0 else (-b + np.sqrt(max(b * b - 3 * a * slope, 0.0))) / (3 * a)
    return max(min(best, 0.5 * length), 0.1 * length)


@inlined
def _refine(objective: Objective, line: Line, low: Trial, high: Trial, slope: float, least: float) -> float:
    """Close in on a good point between two trials. `slope` is the latest that was computed."""
    low_length, low_value, high_value, width = low.length, low.value, high.value, high.length - low.length
    while width >= least:
        step = max(-0.5 * slope * width * width / (high_value - low_value - slope * width), 0.2 * width)
        length = low_length + step
        if length >= high.length:  # Weka keeps testing against the first upper end
            length, step = high.length, width
        trial = try_length(objective, line, length, False)
        if _is_good(line, trial):
            return trial.value
        if trial.is_low:
            low_length, low_value, slope, width = length, trial.value, trial.slope, width - step
        else:
            width, high_value = step, trial.value
    try_length(objective, line, low_length, True)
    return low_value


@inlined
def search_line(objective: Objective, line: Line, longest: float) -> float:
    """Leave the chosen point in `line.trial`, with its gradient. The result is the value that Weka notes."""
    reach = largest_relative(line.direction, line.start)
    if line.start_slope > TINY:
        raise FloatingPointError
    if abs(line.start_slope) <= TINY or reach <= TINY:
        try_length(objective, line, 0.0, True)
        return line.start_value
    least = _LEAST_MOVE / reach
    first = latest = earlier = try_length(objective, line, 1.0, False)
    slope = first.slope
    if first.is_low:
        earlier = Trial(1.0, line.start_value, True, slope)
        while latest.is_low and latest.length < longest and not _is_good(line, latest):
            earlier, latest = latest, try_length(objective, line, min(2 * latest.length, longest), False)
            slope = latest.slope if latest.is_low else slope
        low, high = earlier, latest
    else:
        while not latest.is_low:
            if latest.length < least:
                moves = latest.length != 1.0 and first.value < line.start_value
                try_length(objective, line, 1.0 if moves else 0.0, True)
                return latest.value if moves else line.start_value
            length = _shorter_length(line, latest, earlier)
            earlier, latest = latest, try_length(objective, line, length, False)
        low, high, slope = latest, earlier, latest.slope
    if _is_good(line, latest):
        return latest.value
    return _refine(objective, line, low, high, slope, least)

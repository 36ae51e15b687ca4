"""ReliefF's loops: the distances from a sample, its neighbours, and what they add to each score."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.javalike.sorting import sort_by

# How a column's values differ. A nominal column's kind is its number of labels.
COMPLETE, WITH_MISSING, IGNORED = -1, -2, -3
_TILE = 256  # other rows, whose distances from all the samples at hand stay in the first-level cache


class ScaledRows(NamedTuple):
    values: Floats  # [column, row]; numbers are scaled to their range
    kinds: Ints
    inputs: Ints  # the columns that count towards a distance
    groups: Ints  # by row: its class, or 0 if that is numeric; the last group is for a missing label
    class_index: int


class Slots(NamedTuple):
    """A sample's neighbours, in a line for each group."""

    rows: Ints
    distances: Floats
    filled: Ints
    farthest: Floats  # by group: the distance to beat
    shares: Floats  # of one group's neighbours
    by_rank: Floats  # the weight of the neighbour at each rank; empty if they weigh alike
    ranks: Ints  # work space for sorting
    items: Ints
    spare: Ints


@inlined
def _number_difference(a: float, b: float) -> float:
    known = a if a == a else b
    if_missing = 1.0 if known != known else 1.0 - known if known < 0.5 else known
    return abs(a - b) if (a == a) & (b == b) else if_missing


@inlined
def _label_difference(a: float, b: float, if_missing: float) -> float:
    return (1.0 if a != b else 0.0) if (a == a) & (b == b) else if_missing


@inlined
def _difference(rows: ScaledRows, column: int, one: int, other: int) -> float:
    kind, a, b = rows.kinds[column], rows.values[column, one], rows.values[column, other]
    if kind >= 0:
        return _label_difference(a, b, 1.0 - 1.0 / kind)
    return 0.0 if kind == IGNORED else _number_difference(a, b)


@inlined
def _add_differences(distances: Floats, others: Floats, x: float, kind: int) -> None:
    """A loop for each kind, so that each runs on several rows at once."""
    if kind == COMPLETE:
        for i in range(len(distances)):
            distances[i] += abs(x - others[i])
    elif kind == WITH_MISSING:
        for i in range(len(distances)):
            distances[i] += _number_difference(x, others[i])
    else:
        if_missing = 1.0 - 1.0 / kind
        for i in range(len(distances)):
            distances[i] += _label_difference(x, others[i], if_missing)


@inlined
def _starts_four_complete(rows: ScaledRows, place: int) -> bool:
    column, found = rows.inputs[place], place + 4 <= len(rows.inputs)
    for step in range(4):
        found = found and rows.inputs[place + step] == column + step and rows.kinds[column + step] == COMPLETE
    return found


@inlined
def _add_four_differences(distances: Floats, lines: Floats, start: int, sample: int) -> None:
    """The same sums as one column at a time, with a quarter of the trips to memory."""
    a, b, c, d = lines[0, start:], lines[1, start:], lines[2, start:], lines[3, start:]
    w, x, y, z = lines[0, sample], lines[1, sample], lines[2, sample], lines[3, sample]
    for i in range(len(distances)):
        distances[i] = distances[i] + abs(w - a[i]) + abs(x - b[i]) + abs(y - c[i]) + abs(z - d[i])


@routine
def _sum_distances(rows: ScaledRows, samples: Ints, distances: Floats) -> None:
    distances[: len(samples)] = 0.0
    for start in range(0, distances.shape[1], _TILE):
        tile, place = slice(start, start + _TILE), 0
        while place < len(rows.inputs):
            column, takes_four = rows.inputs[place], _starts_four_complete(rows, place)
            for at, sample in enumerate(samples):
                if takes_four:
                    _add_four_differences(
                        distances[at, tile], rows.values[column : column + 4], start, sample
                    )
                else:
                    _add_differences(
                        distances[at, tile],
                        rows.values[column, tile],
                        rows.values[column, sample],
                        rows.kinds[column],
                    )
            place += 4 if takes_four else 1


@routine
def _fill_slots(rows: ScaledRows, sample: int, distances: Floats, slots: Slots) -> None:
    """A row takes a free slot of its group, or else the first of the farthest if it is nearer."""
    slots.filled[:] = 0
    slots.farthest[:] = np.inf
    slots.farthest[-1] = -1.0
    size = slots.rows.shape[1]
    for other in range(len(distances)):
        group = unsigned(rows.groups[other])
        if distances[other] < slots.farthest[group] and other != sample:
            held, slot = slots.distances[group], slots.filled[group]
            if slot < size:
                slots.filled[group] += 1
            else:
                slot = 0
                while held[slot] != slots.farthest[group]:
                    slot += 1
            held[slot], slots.rows[group, slot] = distances[other], other
            if slots.filled[group] == size:
                farthest = held[0]
                for distance in held:
                    farthest = max(farthest, distance)
                slots.farthest[group] = farthest


@routine
def _share_by_rank(slots: Slots, group: int) -> None:
    """Put a group's neighbours in order of distance, by Weka's sort, and work out their shares."""
    count, distances, total = slots.filled[group], slots.distances[group], 0.0
    for j in range(count):
        slots.items[j], slots.ranks[j] = j, 0
        for other in range(count):
            slots.ranks[j] += distances[other] < distances[j]
        total += slots.by_rank[j]
    sort_by(slots.ranks, slots.items[:count], slots.spare)
    for j in range(count):
        slots.items[j], slots.shares[j] = slots.rows[group, row_of(slots.items[j])], slots.by_rank[j] / total
    for j in range(count):
        slots.rows[group, j] = slots.items[j]


@routine
def _add_group(
    rows: ScaledRows, sample: int, slots: Slots, group: int, factor: float, totals: Floats
) -> None:
    count, ranked = slots.filled[group], len(slots.by_rank) > 0
    if ranked:
        _share_by_rank(slots, group)
    for column in rows.inputs:
        for j in range(count):
            difference = _difference(rows, column, sample, slots.rows[group, j])
            totals[column] += factor * (difference * slots.shares[j] if ranked else difference / count)


@routine
def _add_for_labels(rows: ScaledRows, sample: int, slots: Slots, priors: Floats, totals: Floats) -> None:
    own = rows.groups[sample]
    _add_group(rows, sample, slots, own, -1.0, totals)
    for group in range(len(priors)):
        if group != own:
            _add_group(
                rows,
                sample,
                slots,
                group,
                priors[group] / (1.0 - priors[own]) if len(priors) > 2 else 1.0,
                totals,
            )


@routine
def _add_for_numbers(rows: ScaledRows, sample: int, slots: Slots, totals: Floats) -> None:
    """The lines of `totals` are the differences of each column, and those times the class's."""
    count, ranked = slots.filled[0], len(slots.by_rank) > 0
    if ranked:
        _share_by_rank(slots, 0)
    for j in range(count):
        other, share = slots.rows[0, j], slots.shares[j] if ranked else 1.0 / count
        of_class = _difference(rows, rows.class_index, sample, other)
        totals[0, rows.class_index] += of_class * share
        for column in rows.inputs:
            difference = _difference(rows, column, sample, other)
            totals[0, column] += difference * share
            totals[1, column] += of_class * difference * share


@kernel
def add_samples(
    rows: ScaledRows, samples: Ints, priors: Floats, slots: Slots, distances: Floats, totals: Floats
) -> None:
    """`priors` is empty for a numeric class. `distances` has a line for each sample that is taken at once."""
    for first in range(0, len(samples), len(distances)):
        at_hand = samples[first : first + len(distances)]
        _sum_distances(rows, at_hand, distances)
        for at, sample in enumerate(at_hand):
            _fill_slots(rows, sample, distances[at], slots)
            if len(priors):
                _add_for_labels(rows, sample, slots, priors, totals[0])
            else:
                _add_for_numbers(rows, sample, slots, totals)

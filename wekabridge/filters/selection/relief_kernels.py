"""ReliefF's loops: a sample's neighbours, and what they add to each score."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.javalike.sorting import sort_by
from wekabridge.learners.lazy.distances import Columns, difference


class ScaledRows(NamedTuple):
    values: Floats  # [column, row]; numbers are scaled to their range
    columns: Columns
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
def _difference(rows: ScaledRows, column: int, one: int, other: int) -> float:
    return difference(rows.columns, column, rows.values[column, one], rows.values[column, other])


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
            gap = _difference(rows, column, sample, slots.rows[group, j])
            totals[column] += factor * (gap * slots.shares[j] if ranked else gap / count)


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
            gap = _difference(rows, column, sample, other)
            totals[0, column] += gap * share
            totals[1, column] += of_class * gap * share


@kernel
def add_samples(
    rows: ScaledRows, samples: Ints, priors: Floats, slots: Slots, distances: Floats, totals: Floats
) -> None:
    """`priors` is empty for a numeric class. `distances` has a line for each sample."""
    for at, sample in enumerate(samples):
        _fill_slots(rows, sample, distances[at], slots)
        if len(priors):
            _add_for_labels(rows, sample, slots, priors, totals[0])
        else:
            _add_for_numbers(rows, sample, slots, totals)

"""Small loops over class weights. They add in index order, as Weka does; `np.sum` does not."""

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.compiled.lanes import LANES, in_lane, lane, repeat
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import RowValues

EPSILON = 1e-6  # Weka's tolerance for calling two numbers equal


@inlined
def total(values: Floats) -> float:
    result = 0.0
    for i in range(len(values)):
        result += values[i]
    return result


@inlined
def first_largest(values: Floats) -> int:
    best = 0
    for i in range(1, len(values)):
        if values[i] > values[best]:
            best = i
    return best


@inlined
def copy(source: Floats | Ints, target: Floats | Ints) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@inlined
def _add_signed_weights(items: Ints, row_values: RowValues, sign: float, counts: Floats) -> float:
    """A sum in memory must wait for the last one of its class, so a few classes are summed in lanes."""
    result = 0.0
    if len(counts) > LANES or len(items) < 2 * LANES:
        for i in range(len(items)):
            row = row_of(items[i])
            counts[row_values.label[row]] += sign * row_values.weight[row]
            result += row_values.weight[row]
        return result
    sums = repeat(0.0)
    for c in range(len(counts)):
        sums = sums + in_lane(c, counts[c])
    for i in range(len(items)):
        row = row_of(items[i])
        sums = sums + in_lane(row_values.label[row], sign * row_values.weight[row])
        result += row_values.weight[row]
    for c in range(len(counts)):
        counts[c] = lane(sums, c)
    return result


@routine
def add_class_weights(items: Ints, row_values: RowValues, counts: Floats) -> float:
    """Add each row's weight to its class's count, and return the rows' total weight."""
    return _add_signed_weights(items, row_values, 1.0, counts)


@routine
def subtract_class_weights(items: Ints, row_values: RowValues, counts: Floats) -> None:
    _add_signed_weights(items, row_values, -1.0, counts)


@routine
def weight_of_others(items: Ints, row_values: RowValues, own: int) -> float:
    """The weight of the rows whose class is not `own`."""
    result = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        result += row_values.weight[row] if row_values.label[row] != own else 0.0
    return result

"""Small loops over class weights. They add in index order, as Weka does; `np.sum` does not."""

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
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
def add_class_weights(items: Ints, row_values: RowValues, counts: Floats) -> float:
    """Add each row's weight to its class's count, and return the rows' total weight."""
    result = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        counts[row_values.label[row]] += row_values.weight[row]
        result += row_values.weight[row]
    return result


@routine
def weight_of_others(items: Ints, row_values: RowValues, own: int) -> float:
    """The weight of the rows whose class is not `own`."""
    result = 0.0
    for i in range(len(items)):
        row = row_of(items[i])
        result += row_values.weight[row] if row_values.label[row] != own else 0.0
    return result

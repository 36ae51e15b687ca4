"""The steps at one node of a C4.5 tree, which J48 and PART share."""

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine
from wekabridge.learners.trees.columns import NUMERIC, Columns, is_sparse, stored_column
from wekabridge.learners.trees.dealing import deal
from wekabridge.learners.trees.growth import Growth, Visit, add_children
from wekabridge.learners.trees.j48.candidates import Candidates, threshold_of
from wekabridge.learners.trees.j48.pruning import ESTIMATE, estimated_errors
from wekabridge.learners.trees.j48.settings import Settings
from wekabridge.learners.trees.j48.tables import error_of, majority, share_missing
from wekabridge.learners.trees.rows import Rows
from wekabridge.learners.trees.sums import EPSILON, add_class_weights, copy
from wekabridge.learners.trees.tree import AT_MOST, EQUALS, LABEL

_LOWEST = -1.7976931348623157e308  # where Weka's search for a value starts


@routine
def _largest_at_most(values: Floats, limit: float) -> float:
    low, high = 0, len(values)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if values[middle] <= limit else (low, middle)
    return float(max(values[low], _LOWEST))


@routine
def _largest_stored_at_most(columns: Columns, attribute: int, limit: float) -> float:
    """The same in a sparse column. Of 0 and -0, the one in the earlier row is taken."""
    rows, values = stored_column(columns, attribute)
    largest = _LOWEST
    for k in range(len(rows)):
        if rows[k] > k and largest < 0 <= limit:
            largest = 0.0
        if largest < values[k] <= limit:
            largest = values[k]
    return 0.0 if len(rows) < len(columns.label) and largest < 0 <= limit else largest


@inlined
def count_as_leaf(growth: Growth, rows: Rows, node: int, items: Ints, settings: Settings) -> None:
    counts = growth.counts[node]
    counts[:] = 0.0
    weight = growth.nodes[node].divisor = add_class_weights(items, rows.row_values, counts)
    growth.notes[node, ESTIMATE] = estimated_errors(counts, weight, settings)


@inlined
def may_split(weight: float, error: float, settings: Settings) -> bool:
    return not (2 * settings.min_weight - weight > EPSILON or abs(error) < EPSILON)


@inlined
def add_test(
    growth: Growth, columns: Columns, node: int, attribute: int, candidates: Candidates, settings: Settings
) -> None:
    candidate = candidates.by_attribute[attribute]
    test, threshold, branches = LABEL, 0.0, columns.n_labels[attribute]
    if branches == NUMERIC:
        test, threshold, branches = AT_MOST, threshold_of(candidates, columns, attribute), 2
        # Weka moves the cut down to the nearest value seen anywhere in the training data.
        if settings.actual_split_points and is_sparse(columns):
            threshold = _largest_stored_at_most(columns, attribute, threshold)
        elif settings.actual_split_points:
            values = columns.distinct[columns.slot[attribute], : columns.n_distinct[attribute]]
            threshold = _largest_at_most(values, threshold)
    elif settings.binary_splits:
        test, threshold, branches = EQUALS, float(candidate.position), 2
    add_children(growth, node, test, attribute, threshold, branches)


@inlined
def _record_table(growth: Growth, node: int, table: Floats, shares: Floats) -> None:
    """A node keeps its table's totals, and each child the line that is printed for it."""
    branches, classes = table.shape[0] - 1, table.shape[1] - 1
    copy(table[branches, :classes], growth.counts[node])
    growth.nodes[node].divisor = table[branches, classes]
    for b in range(branches):
        child = growth.nodes[growth.nodes[node].child + b]
        child.share, child.weight = shares[b], table[b, classes]
        child.label = majority(table[b if child.weight > EPSILON else branches, :classes])
        child.error = child.weight - table[b, child.label]


@inlined
def branch_out(
    growth: Growth, rows: Rows, visit: Visit, at: int, table: Floats, growing: bool, settings: Settings
) -> None:
    """Finish and record the table of a node whose rows' sides are marked, and deal the rows from `at`."""
    node, items = growth.nodes[visit.node], rows.lists[0, visit.start : visit.start + visit.size]
    share_missing(table, items if rows.divided else items[:0], rows.side, rows.row_values, rows.shares)
    _record_table(growth, visit.node, table, rows.shares)
    n_lists = 1
    for b in range(node.branches * growing):
        child = growth.nodes[node.child + b]
        # Where sums round, the child's own count may say otherwise than its line of the table.
        if rows.resorts or may_split(child.weight, child.error, settings):
            n_lists = len(rows.lists)
    deal(rows, visit.start, visit.size, at, n_lists, node.branches, EPSILON)


@inlined
def describe_root(growth: Growth, node: int) -> None:
    """A root has no line in a parent's table, so its own counts are printed."""
    root = growth.nodes[node]
    root.label, root.weight = majority(growth.counts[node]), root.divisor
    root.error = error_of(growth.counts[node], root.divisor)

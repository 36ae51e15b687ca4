"""The test that each attribute would make at a node of a C4.5 tree."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints, Records
from wekabridge.compiled import inlined, kernel, routine, unsigned
from wekabridge.javalike.items import row_of
from wekabridge.learners.trees.columns import NUMERIC, Columns, RowValues, value_of
from wekabridge.learners.trees.entropy import Terms
from wekabridge.learners.trees.j48.cutting import find_reaches
from wekabridge.learners.trees.screen import Cuts, new_cuts
from wekabridge.learners.trees.sums import EPSILON

_CANDIDATE = np.dtype(
    [
        ("gain", np.float64),
        ("ratio", np.float64),
        ("position", np.int64),  # of a numeric cut; or the label that a binary test singles out
        ("lower", np.int64),  # the items on either side of a numeric cut
        ("upper", np.int64),
        ("first_line", np.int64),  # of the attribute's table
        ("usable", np.bool_),
        ("averaged", np.bool_),  # whether its gain counts towards the average
    ],
    align=True,
)


class Candidates(NamedTuple):
    by_attribute: Records
    reach: Ints  # by attribute: that of its `Gaps`
    tables: Floats  # each attribute's table, one below the other
    cells: Floats  # the same, flat
    cells_of_row: (
        Ints  # where each row counts in each nominal attribute's table, if they are tallied together
    )
    spare_table: Floats
    known_counts: Floats
    terms: Terms
    cuts: Cuts


@kernel
def _find_cells(columns: Columns, nominal: Ints, first_lines: Ints, cells_of_row: Ints) -> None:
    for row in range(len(cells_of_row)):
        for j in range(cells_of_row.shape[1]):
            line = first_lines[j] + columns.ranks[unsigned(nominal[j]), row]
            cells_of_row[row, j] = line * (columns.n_classes + 1) + columns.label[row]


def new_candidates(columns: Columns, terms: Terms) -> Candidates:
    n_rows, n_labels = len(columns.label), columns.n_labels
    by_attribute = np.zeros(len(n_labels), _CANDIDATE)
    lines = np.maximum(n_labels, 2) + 1
    by_attribute["first_line"] = np.cumsum(lines) - lines
    many_valued = (n_labels != NUMERIC) & ~(0.3 * n_rows - n_labels > EPSILON)
    by_attribute["averaged"] = ~many_valued | many_valued[columns.inputs].all()
    reach = np.zeros(len(n_labels), np.int64)
    find_reaches(columns, reach)
    width, nominal = columns.n_classes + 1, columns.inputs[n_labels[columns.inputs] != NUMERIC]
    tables = np.empty((lines.sum(), width))
    cells_of_row = np.empty((n_rows, len(nominal) if terms.whole and columns.ranked else 0), np.uint32)
    _find_cells(columns, nominal, by_attribute["first_line"][nominal], cells_of_row)
    return Candidates(
        by_attribute=by_attribute,
        reach=reach,
        tables=tables,
        cells=tables.ravel(),
        cells_of_row=cells_of_row,
        spare_table=np.empty((columns.widest + 1, width)),
        known_counts=np.empty(columns.n_classes),
        terms=terms,
        cuts=new_cuts(n_rows, columns.n_classes),
    )


@inlined
def table_of(candidates: Candidates, attribute: int, branches: int) -> Floats:
    first = candidates.by_attribute[attribute].first_line
    return candidates.tables[first : first + branches + 1]


@inlined
def threshold_of(candidates: Candidates, columns: Columns, attribute: int) -> float:
    candidate = candidates.by_attribute[attribute]
    lower, upper = (
        value_of(columns, attribute, candidate.lower),
        value_of(columns, attribute, candidate.upper),
    )
    return lower if (lower + upper) / 2 == upper else (lower + upper) / 2


@inlined
def tallies_together(candidates: Candidates) -> bool:
    """Whether one pass over a node's rows fills all the nominal attributes' tables, as exact sums allow."""
    return bool(candidates.cells_of_row.shape[1] > 0)


@routine
def add_to_cells(
    cells: Floats, items: Ints, sign: float, row_values: RowValues, candidates: Candidates
) -> None:
    """Count rows in those tables, but not in their totals."""
    for i in range(len(items)):
        row = row_of(items[i])
        weight = sign * row_values.weight[row]
        for j in range(candidates.cells_of_row.shape[1]):
            cells[candidates.cells_of_row[row, j]] += weight

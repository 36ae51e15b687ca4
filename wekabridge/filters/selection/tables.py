"""Tables of two binned columns against each other, and the scores that entropy gives them.

A table's last line and last column count the missing values. The formulas round as Weka's do: do not
reorder them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, routine, unsigned
from wekabridge.data.dataset import Dataset
from wekabridge.filters.cells import column_blocks
from wekabridge.filters.discretize.scheme import SupervisedDiscretizeScheme
from wekabridge.learners.trees.entropy import Terms, new_terms, term
from wekabridge.learners.trees.sums import EPSILON, total


class Work(NamedTuple):
    table: Floats
    counts: Ints
    line_sums: Floats
    column_sums: Floats
    terms: Terms


def new_work(n_lines: int, n_columns: int, n_rows: int) -> Work:
    """For tables of up to so many labels a side."""
    terms = new_terms(n_rows, n_rows, np.finfo(np.float64).tiny, False)
    table = np.empty((n_lines + 1, n_columns + 1))
    return Work(table, np.empty(table.size, np.uint32), np.empty(n_lines + 1), np.empty(n_columns + 1), terms)


def binned_rows(data: Dataset) -> Dataset:
    """The bins go by number, since nobody sees their labels and two ranges may print alike."""
    return SupervisedDiscretizeScheme(better_encoding=True, bin_numbers=True).fit_for_training(data).rows


def code_blocks(data: Dataset, sizes: Ints) -> Iterator[tuple[Ints, Ints]]:
    """A few columns at a time, with a line of codes for each. A missing value's is the column's size."""
    kind = np.uint8 if sizes.max() < 256 else np.uint32
    for block, lines in column_blocks(data, np.arange(len(sizes))):
        yield block, np.fmin(lines, sizes[block, None], out=lines).astype(kind)


@inlined
def count_pairs(first: Ints, second: Ints, table: Floats, counts: Ints) -> None:
    """Integers are quicker to add to again and again, so the counting is done in `counts`."""
    width = unsigned(table.shape[1])
    counts[: table.size] = 0
    for row in range(len(first)):
        counts[first[row] * width + second[row]] += 1
    for i in range(table.shape[0]):
        for j in range(table.shape[1]):
            table[i, j] = counts[i * table.shape[1] + j]


@routine
def add_margins(table: Floats, work: Work) -> float:
    """Put the table's sums into `work`, and return its total. They are whole numbers."""
    for i in range(table.shape[0]):
        work.line_sums[i] = total(table[i])
    for j in range(table.shape[1]):
        work.column_sums[j] = total(table[:, j])
    return total(work.line_sums[: len(table)])


@routine
def spread_missing(table: Floats, work: Work) -> None:
    """Share the missing counts among the known cells, as GainRatio and CFS do."""
    n, last_line, last_column = add_margins(table, work), table.shape[0] - 1, table.shape[1] - 1
    in_line, in_column, corner = work.line_sums[last_line], work.column_sums[last_column], table[-1, -1]
    if not (in_line < n and in_column < n) or in_line + in_column == 0:
        return
    known = n - (in_line + in_column - corner)
    for i in range(last_line):
        for j in range(last_column):
            cell = table[i, j] + work.line_sums[i] / (n - in_line) * table[last_line, j]
            cell += work.column_sums[j] / (n - in_column) * table[i, last_column]
            table[i, j] = cell + table[i, j] / known * corner if known else cell
    table[last_line] = 0.0
    table[:, last_column] = 0.0
    table[-1, -1] = 0.0 if known else corner


@routine
def _entropy_sums(table: Floats, terms: Terms) -> tuple[float, float, float]:
    """Minus the total times the entropy of the columns, of the lines, and of the columns given the lines."""
    by_column = by_line = cells = weight = 0.0
    for j in range(table.shape[1]):
        column = total(table[:, j])
        by_column += term(terms, column)
        weight += column
    for i in range(table.shape[0]):
        for j in range(table.shape[1]):
            cells += term(terms, table[i, j])
        by_line += term(terms, total(table[i]))
    return by_column - term(terms, weight), by_line - term(terms, weight), cells - by_line


@inlined
def gain_ratio(table: Floats, terms: Terms) -> float:
    columns, lines, given = _entropy_sums(table, terms)
    return 0.0 if abs(lines) < EPSILON else (columns - given) / lines


@inlined
def symmetrical_uncertainty(table: Floats, terms: Terms) -> float:
    columns, lines, given = _entropy_sums(table, terms)
    if abs(columns) < EPSILON or abs(lines) < EPSILON:
        return 0.0
    return 2.0 * ((columns - given) / (columns + lines))

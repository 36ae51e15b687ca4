"""From a Dataset to ARFF text that reads back to the very same values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute, distinct_cells
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import ISO_PATTERNS, date_texts
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError
from wekabridge.formats.arff.printer import CELL_ROOM, TEXT_BLOCK, PrintedCells, Texts, print_rows
from wekabridge.formats.arff.spelling import header_text, token
from wekabridge.javalike.dates import format_date, parse_date
from wekabridge.javalike.numbers import double_text

_BATCH_CELLS = 1 << 15


class RowSyntax(NamedTuple):
    """What sets the rows of CSV apart from those of ARFF."""

    token: Callable[[str], str]
    separator: str
    marks_missing: bool  # with ?, and not with an empty field
    by_column: Mapping[int, Callable[[str], str]] = {}  # in place of `token`


_ARFF = RowSyntax(token, ",", True)


def dumps(data: Dataset) -> str:
    check_dataset(data)
    return b"".join(chunks(data)).decode()


def chunks(data: Dataset) -> Iterator[bytes]:
    """The file in UTF-8, a piece at a time."""
    attributes = with_fitting_patterns(data.attributes, [data])
    yield utf8(header_text(data.relation, attributes))
    if len(data):
        yield from TableWriter(data, attributes).chunks()


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise DataError(f"{text[error.start]!r} is not a Unicode character, and cannot be written.") from None


def with_fitting_patterns(attributes: Sequence[Attribute], tables: list[Dataset]) -> tuple[Attribute, ...]:
    """The attributes, with a fuller pattern for any date that its own would cut short."""
    fitted = list(attributes)
    for column, attribute in enumerate(attributes):
        if attribute.type == "date" and tables:
            dates = distinct_cells(np.concatenate([table.column(column) for table in tables]))
            fitted[column] = replace(attribute, date_format=_fitting_pattern(attribute, dates))
        elif attribute.type == "relational":
            bags: list[Any] = [bag for table in tables for bag in table.pools.get(column, ())]
            fitted[column] = replace(attribute, attributes=with_fitting_patterns(attribute.attributes, bags))
    return tuple(fitted)


def _fitting_pattern(attribute: Attribute, dates: Floats) -> str:
    if not np.all(np.isfinite(dates) & (dates == np.rint(dates))):
        raise DataError(f"ARFF holds whole milliseconds: round the dates of {attribute.name} first.")
    pattern = attribute.date_format
    if pattern in ISO_PATTERNS and not np.any(dates % ISO_PATTERNS[pattern][0]):
        return pattern
    try:
        if all(parse_date(format_date(date, pattern), pattern) == date for date in dates.tolist()):
            return pattern
    except DataError:
        pass  # such as 29 February under a pattern with no year
    return DEFAULT_DATE_FORMAT + (".SSS" if np.any(dates % 1000) else "")


class TableWriter:
    """Prints the rows of a data set or of a bag."""

    def __init__(self, data: Dataset, attributes: tuple[Attribute, ...], spelling: RowSyntax = _ARFF) -> None:
        self._spelling = spelling
        self._data = data
        self._attributes = attributes
        self._dates = {
            i: distinct_cells(data.column(i)) for i, a in enumerate(attributes) if a.type == "date"
        }
        # Weka takes an omitted string or bag from some other row, so a sparse row always spells them out.
        self._always_written = np.array([a.type in ("string", "relational") for a in attributes])
        self._numeric = np.array([a.type == "numeric" for a in attributes])
        weights, self._endings = np.unique(data.weights, return_inverse=True)
        endings = ["\n" if weight == 1 else f",{{{double_text(weight)}}}\n" for weight in weights.tolist()]

        by_column = [self._column_texts(column) for column in range(len(attributes))]
        self._n_texts = np.array([len(texts) for texts in by_column])
        self._first_text = len(endings) + np.cumsum(self._n_texts) - self._n_texts
        encoded = [utf8(text) for texts in [endings, *by_column] for text in texts]
        self._sizes = np.array([*map(len, encoded), 0])  # the last marks the end
        starts = np.cumsum(self._sizes) - self._sizes
        self._texts = Texts(np.frombuffer(b"".join([*encoded, bytes(TEXT_BLOCK)]), np.uint8), starts)

    def _column_texts(self, column: int) -> list[str]:
        attribute = self._attributes[column]
        texts: Any = self._data.pools.get(column, attribute.values)
        if attribute.type == "date":
            try:
                texts = date_texts(self._dates[column], attribute.date_format)
            except DataError as error:
                raise DataError(f"cannot write the dates of {attribute.name}: {error}.") from None
        elif attribute.type == "relational":
            bags = (TableWriter(bag, attribute.attributes).chunks() for bag in texts)
            texts = [b"".join(bag).decode().removesuffix("\n") for bag in bags]
        return list(map(self._spelling.by_column.get(column, self._spelling.token), texts))

    def longest_texts(self) -> Ints:
        """The size of the longest text in each column that has any, in bytes."""
        ends = zip(self._first_text.tolist(), (self._first_text + self._n_texts).tolist(), strict=True)
        return np.array([self._sizes[start:stop].max() for start, stop in ends if stop > start], int)

    def chunks(self, most_rows: int | None = None) -> Iterator[bytes]:
        data = self._data if most_rows is None else self._data.take(slice(most_rows))
        compressed = not isinstance(data.cells, np.ndarray) and data.sparse_rows.all()
        n_cells = data.cells.size if compressed else len(data) * len(self._attributes)
        step = 1 + _BATCH_CELLS * len(data) // (n_cells + len(data) + 1)
        for start in range(0, len(data), step):
            part = data.take(slice(start, start + step))
            values, columns, lengths = self._stored_cells(part) if compressed else self._cells(part)
            endings, text_of = self._endings[start : start + len(part)], self._text_numbers(values, columns)
            rows = PrintedCells(values, columns, text_of, lengths, part.sparse_rows.astype(bool), endings)
            room = self._sizes[text_of[text_of >= 0]].sum() + self._sizes[endings].sum()
            out = np.empty(room + CELL_ROOM * (len(values) + len(part)), np.uint8)
            _, separator, marks_missing, _ = self._spelling
            yield out[: print_rows(rows, self._texts, ord(separator), marks_missing, out)].tobytes()

    def _cells(self, part: Dataset) -> tuple[Floats, Ints, Ints]:
        """The values to print, their columns, and how many each row has."""
        matrix = np.asarray(part.matrix, float)
        columns = np.broadcast_to(np.arange(matrix.shape[1]), matrix.shape)
        if not part.sparse_rows.any():
            return matrix.flatten(), columns.flatten(), np.full(len(part), matrix.shape[1])
        written: Bools = (matrix != 0) | self._always_written | ~part.sparse_rows[:, None]
        return matrix[written], columns[written], written.sum(axis=1)

    def _stored_cells(self, part: Dataset) -> tuple[Floats, Ints, Ints]:
        """As `_cells`, for sparse rows that are held sparse."""
        from scipy.sparse import csr_array

        # A sum keeps no zeros, so the cells that must stay are raised by 1 for its duration.
        raised = csr_array(self._always_written[None, :] * 1.0)[np.zeros(len(part), int)]
        cells = part.cells + raised
        cells.sort_indices()
        values = cells.data - self._always_written[cells.indices]
        return values, cells.indices.astype(np.int64), np.diff(cells.indptr).astype(np.int64)

    def _text_numbers(self, values: Floats, columns: Ints) -> Ints:
        text_of = np.full(len(values), -1)
        cells = np.flatnonzero(~(self._numeric[columns] | np.isnan(values)))
        codes, columns = values[cells], columns[cells]
        for column, dates in self._dates.items():
            codes[columns == column] = np.searchsorted(dates, codes[columns == column])
        text_of[cells] = self._first_text[columns] + codes.astype(np.int64)
        return text_of

"""Rows as words and back, for the formats that spell out each cell: XRFF, Weka's JSON and C4.5."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args

import numpy as np

from wekabridge.data.attribute import Attribute, AttributeType
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.tables import check_distinct
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.tokens import excerpt
from wekabridge.formats.arff.values import WORD_READERS, empty_entries
from wekabridge.formats.arff.writer import with_fitting_patterns
from wekabridge.javalike.dates import check_pattern, format_date

Word = str | Dataset | None  # text, a bag, or a missing value
Reader = Callable[[Any], float]

_TYPES = get_args(AttributeType)


class Row(NamedTuple):
    columns: Sequence[int] | None  # of a sparse row's words; None for a dense row
    words: Sequence[Word]
    weight: float = 1.0


def declare_attribute(name: str, kind: Any, **fields: Any) -> Attribute:
    """An attribute that a file declares, if it is valid."""
    if kind not in _TYPES:
        advice = did_you_mean(kind[:20], _TYPES) or f" The types are {', '.join(_TYPES)}."
        raise DataError(f"{excerpt(kind)}, given for {excerpt(name)}, is not a type.{advice}")
    attribute = Attribute(name, kind, **fields)
    if len(set(attribute.values)) < len(attribute.values):
        raise DataError(f"{excerpt(name)} has the same label twice. Remove one.")
    try:
        check_pattern(attribute.date_format)
    except DataError as error:
        raise DataError(f"{excerpt(attribute.date_format)} is not a usable date pattern: {error}.") from None
    return attribute


class TableBuilder:
    """Collects rows of words. A row that does not fit the attributes raises DataError.

    `adapt` is given each attribute's reader of words, and returns one that takes other values too.
    """

    def __init__(
        self,
        relation: str,
        attributes: Sequence[Attribute],
        adapt: Callable[[Attribute, Reader], Reader] = lambda _, read: read,
    ) -> None:
        if not attributes:
            raise DataError("no attribute is declared.")
        check_distinct([attribute.name for attribute in attributes])
        self.attributes = tuple(attributes)
        self._relation = relation
        self._unlabelled = {i for i, a in enumerate(attributes) if a.type == "nominal" and not a.values}
        self._empties = empty_entries(attributes)
        self._readers = [adapt(a, self._reader(column, a)) for column, a in enumerate(attributes)]
        self._start()

    def _start(self) -> None:
        self._cells, self._weights = array("d"), array("d")
        self._sparse_columns, self._lengths, self._sparse = array("i"), array("q"), array("b")
        self._codes = {column: {empty: 0} for column, empty in self._empties.items()}

    def _reader(self, column: int, attribute: Attribute) -> Reader:
        if attribute.type in WORD_READERS:
            read = WORD_READERS[attribute.type](attribute)
            return lru_cache(4096)(read) if attribute.type == "date" else read

        def pool_word(word: str | Dataset) -> float:
            codes = self._codes[column]
            return codes.setdefault(word, len(codes)) if len(word) else 0

        return pool_word

    def add(self, row: Row) -> None:
        width, readers = len(self.attributes), self._readers
        if row.columns is not None:
            self._check_columns(row.columns)
            self._sparse_columns.extend(row.columns)
            readers = [readers[column] for column in row.columns]
        elif len(row.words) != width:
            raise DataError(f"expected {width} values, one for each attribute, but found {len(row.words)}.")
        pairs = zip(readers, row.words, strict=True)
        self._cells.extend([math.nan if word is None else read(word) for read, word in pairs])
        self._lengths.append(len(row.words))
        self._sparse.append(row.columns is not None)
        self._weights.append(row.weight)

    def add_each(self, entries: Iterable[Any], row_of: Callable[[Any], Row]) -> None:
        """Add a row for each entry. An error gives the row's number."""
        for number, entry in enumerate(entries, 1):
            try:
                self.add(row_of(entry))
            except DataError as error:
                raise DataError(f"in row {number}: {error}") from None

    def _check_columns(self, columns: Sequence[int]) -> None:
        given = set(columns)
        if given and not 0 <= min(given) <= max(given) < len(self.attributes):
            raise DataError(f"a sparse index is out of range: there are {len(self.attributes)} attributes.")
        if len(given) < len(columns):
            raise DataError("a sparse index is given twice. Remove one.")
        if not self._unlabelled <= given:
            raise DataError("a sparse row leaves out an attribute that has no labels. Give it as missing.")

    def take(self) -> Dataset:
        """The rows that were added since the last call."""
        cells: Any = np.asarray(self._cells)
        sparse, width = np.array(self._sparse, bool), len(self.attributes)
        if sparse.any():
            from scipy.sparse import csr_array

            starts = np.concatenate([[0], np.cumsum(self._lengths)])
            in_sparse_row = np.repeat(sparse, self._lengths)
            columns = np.arange(len(cells)) - np.repeat(starts[:-1], self._lengths)
            columns[in_sparse_row] = self._sparse_columns
            cells[in_sparse_row] += 0.0  # Weka stores no zero in a sparse row, so -0 loses its sign
            cells = csr_array((cells, columns, starts), shape=(len(sparse), width))
            cells.sort_indices()
        else:
            cells = cells.reshape(-1, width)
        weights, pools = np.asarray(self._weights), {i: list(codes) for i, codes in self._codes.items()}
        self._start()
        return Dataset(
            self._relation, self.attributes, cells, weights=weights, pools=pools, sparse_rows=sparse
        )


def number_text(value: float) -> str:
    """Digits that Python and Java both read back exactly."""
    return repr(value).removesuffix(".0").replace("inf", "Infinity").replace("nan", "NaN")


def with_exact_dates(data: Dataset) -> Dataset:
    """The data, with a fuller pattern for any date that its own would cut short."""
    return data.replace(attributes=with_fitting_patterns(data.attributes, [data]))


def _speller(data: Dataset, column: int) -> Callable[[float], Word]:
    attribute = data.attributes[column]
    if attribute.type == "numeric":
        return number_text
    if attribute.type == "date":
        return lru_cache(4096)(partial(format_date, pattern=attribute.date_format))
    entries: Sequence[Any] = data.pools.get(column, attribute.values)

    def entry(cell: float) -> Word:
        found = entries[int(cell)]
        return found if isinstance(found, str) else found.replace(attributes=attribute.attributes)

    return entry


def rows_of(data: Dataset) -> Iterator[Row]:
    spellers = [_speller(data, column) for column in range(len(data.attributes))]
    rows = zip(data.stored_rows(), data.sparse_rows, data.weights.tolist(), strict=True)
    for stored, sparse, weight in rows:
        # Weka takes an omitted string or bag from some other row, so a sparse row always spells them out.
        columns = sorted({*data.pools, *(i for i, cell in stored.items() if cell)}) if sparse else None
        written: Iterable[int] = range(len(spellers)) if columns is None else columns
        words = [None if (cell := stored.get(i, 0.0)) != cell else spellers[i](cell) for i in written]
        yield Row(columns, words, weight)

"""From ARFF text to a Dataset."""

import codecs
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff import values
from wekabridge.formats.arff.header import read_header
from wekabridge.formats.arff.row_faults import row_fault
from wekabridge.formats.arff.scanner import FINE, Batch, fill_in_words, new_batch, scan_rows
from wekabridge.formats.arff.tokens import QUOTED_OR_COMMENT, Fault, line_number, terminate_text, token_value
from wekabridge.formats.encodings import as_utf8

OMITTED_WITHOUT_LABELS = "this sparse row leaves out an attribute that has no labels. Give its index and ?."


class _Rows(NamedTuple):
    values: Floats  # by cell
    columns: Ints | None  # by cell; None if every row is dense
    lengths: Ints
    sparse: Bools
    weights: Floats


def loads(text: str, source: str = "<text>") -> Dataset:
    """Read ARFF from a string. `source` names it in errors."""
    return read_utf8(text.encode(), source)


def utf8_of(content: bytes, source: str, encoding: str | None = None) -> bytes:
    """The text of an ARFF file. A stray byte in a comment does no harm."""
    return as_utf8(content, source, encoding, QUOTED_OR_COMMENT)


def read_utf8(content: bytes, source: str) -> Dataset:
    content = terminate_text(content.removeprefix(codecs.BOM_UTF8))
    try:
        header = read_header(content)
        data = _TableReader(header.relation, header.attributes).read(content, header.end)
    except Fault as fault:
        raise FormatError(fault.cause, source, line_number(content, fault.position)) from None
    return data.with_class(data.targets[0]) if data.targets else data


def read_rows(text: bytes, *attributes: Attribute) -> Dataset:
    """Rows with no header, which end in a line feed. A bad one raises Fault."""
    return _TableReader("", attributes).read(text, 0)


def rows_omitting(columns: list[int], batch: Batch, n_rows: int, n_cells: int) -> Ints:
    """Where the rows start that leave out any of `columns`."""
    row_of = np.repeat(np.arange(n_rows), batch.lengths[:n_rows])
    given = np.bincount(row_of[np.isin(batch.columns[:n_cells], columns)], minlength=n_rows)
    return batch.starts[np.flatnonzero(given < len(columns))]


class _TableReader:
    """Reads rows for one list of attributes: those of the file, or of each bag of a relational attribute."""

    def __init__(self, relation: str, attributes: tuple[Attribute, ...]) -> None:
        self._relation = relation
        self._attributes = attributes
        self._numeric = np.array([a.type == "numeric" for a in attributes] + [True])
        self._unlabelled = [i for i, a in enumerate(attributes) if a.type == "nominal" and not a.values]
        self._empties = values.empty_entries(attributes)
        self._bag_readers = {
            i: _TableReader(a.name, a.attributes) for i, a in enumerate(attributes) if a.type == "relational"
        }
        self._word_readers: dict[int, Callable[[str], float]] = {len(attributes): values.read_weight}

    def read(self, text: bytes, at: int) -> Dataset:
        pools = {column: [empty] for column, empty in self._empties.items()}
        for column, pool in pools.items():
            self._word_readers[column] = self._pool_reader(column, pool)
        parts, gathered = [], bytearray()  # it grows in place, so the values are never held twice
        for part in self._batches(text, at):
            gathered += part.values.data
            parts.append(part._replace(values=np.empty(0)))
        sparse = np.concatenate([part.sparse for part in parts])
        weights = np.concatenate([part.weights for part in parts])
        cells = np.frombuffer(gathered)
        width = len(self._attributes)
        return Dataset(
            self._relation,
            self._attributes,
            _sparse_matrix(cells, parts, sparse, width) if sparse.any() else cells.reshape(-1, width),
            weights=weights,
            pools=pools,
            sparse_rows=sparse,
        )

    def _batches(self, text: bytes, at: int) -> Iterator[_Rows]:
        array = np.frombuffer(text, np.uint8)
        batch = new_batch(len(text) - at, len(self._attributes))
        while at < len(text):
            outcome, at, n_rows, n_cells = scan_rows(array, at, self._numeric, batch)
            meanings = self._meanings(text, batch.words[: batch.n_words[0]])
            if outcome != FINE:
                raise row_fault(text, int(batch.starts[n_rows]), outcome, at, self._attributes)
            # An omitted nominal cell is the first label, so it cannot be omitted where there is none.
            if self._unlabelled and len(starts := rows_omitting(self._unlabelled, batch, n_rows, n_cells)):
                raise Fault(OMITTED_WITHOUT_LABELS, int(starts[0]))
            cells, weights = batch.values[:n_cells].copy(), batch.weights[:n_rows].copy()
            if len(meanings):
                fill_in_words(cells, batch.word_of, meanings)
                fill_in_words(weights, batch.weight_word, meanings)
            sparse = batch.sparse[:n_rows].copy()
            columns = batch.columns[:n_cells].copy() if sparse.any() else None
            yield _Rows(cells, columns, batch.lengths[:n_rows].copy(), sparse, weights)

    def _meanings(self, text: bytes, words: Ints) -> Floats:
        meanings, readers = [], self._word_readers
        for column, start, stop in zip(*words.T.tolist(), strict=True):
            if column not in readers:
                readers[column] = values.WORD_READERS[self._attributes[column].type](self._attributes[column])
            try:
                meanings.append(readers[column](token_value(text[start:stop])))
            except DataError as error:
                raise Fault(str(error), start) from None
        return np.array(meanings, float)

    def _pool_reader(self, column: int, pool: list[Any]) -> Callable[[str], float]:
        codes, bags = {"": 0}, self._bag_readers.get(column)

        def read(word: str) -> float:
            if word not in codes:
                codes[word] = len(pool)
                pool.append(bags._read_bag(word) if bags else word)
            return codes[word]

        return read

    def _read_bag(self, word: str) -> Dataset:
        try:
            return self.read(terminate_text(word.encode()), 0)
        except Fault as fault:
            raise DataError(f"in the bag of {self._relation}: {fault.cause}") from None


def _sparse_matrix(cells: Floats, parts: list[_Rows], sparse: Bools, width: int) -> Any:
    from scipy.sparse import csr_array

    lengths = np.concatenate([part.lengths for part in parts])
    every_column = np.arange(width, dtype=np.int32)
    columns = [np.tile(every_column, len(p.lengths)) if p.columns is None else p.columns for p in parts]
    # Weka stores no zero in a sparse row, so -0 loses its sign there. Adding -0.0 changes nothing.
    cells += 0.0 if sparse.all() else np.repeat(np.where(sparse, 0.0, -0.0), lengths)
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32 if len(cells) < 2**31 else np.int64)
    return csr_array((cells, np.concatenate(columns), starts), shape=(len(lengths), width))

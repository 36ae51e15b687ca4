"""The compiled loop over rows.

It settles plain numbers and missing cells. Any other value is a word: each distinct word of a column
is recorded once, for Python to interpret, and its cells point to that record.
"""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import inlined, kernel
from wekabridge.formats.arff.decimals import scan_decimal, scan_digits
from wekabridge.formats.arff.tokens import (
    CLOSE,
    LINE_END,
    OPEN,
    QUOTED,
    WORD,
    byte_at,
    kind_at,
    next_token,
    skip_separators,
)

# How the reading of a row ends.
FINE, NO_VALUE, SURPLUS, BAD_INDEX, INDEX_TOO_HIGH, INDEX_OUT_OF_ORDER, BAD_WEIGHT = range(7)

_QUESTION_MARK, _PLUS = b"?+"
_BATCH_CELLS = 1 << 19
_BATCH_WORDS = 1 << 16


class Batch(NamedTuple):
    """Room for a run of rows."""

    values: Floats  # by cell
    columns: Ints  # by cell
    word_of: Ints  # by cell: the word that stands in for the value, or -1
    words: Ints  # column, start and stop of each word, in order of appearance
    slots: Ints  # a hash table over the words
    n_words: Ints  # one element
    starts: Ints  # by row: its place in the text
    lengths: Ints  # by row: its number of cells
    sparse: Bools  # by row
    weights: Floats  # by row
    weight_word: Ints  # by row: the word that stands in for the weight, or -1


def new_batch(n_bytes: int, n_columns: int) -> Batch:
    n_rows = min(n_bytes // 2 + 1, _BATCH_CELLS // 4)
    n_cells = min(n_bytes, _BATCH_CELLS) + n_columns + 1
    n_words = min(n_bytes, max(_BATCH_WORDS, 4 * n_columns)) + n_columns + 1
    return Batch(
        values=np.empty(n_cells),
        columns=np.empty(n_cells, np.int32),
        word_of=np.empty(n_cells, np.int32),
        words=np.empty((n_words, 3), np.int64),
        slots=np.empty(2 << n_words.bit_length(), np.int32),
        n_words=np.empty(1, np.int64),
        starts=np.empty(n_rows, np.int64),
        lengths=np.empty(n_rows, np.int64),
        sparse=np.empty(n_rows, bool),
        weights=np.empty(n_rows),
        weight_word=np.empty(n_rows, np.int32),
    )


@inlined
def _word_number(text: Ints, start: int, stop: int, column: int, batch: Batch) -> int:
    """The number of this column's word, which is recorded if it is new."""
    code = np.uint64(column) * np.uint64(0x9E3779B97F4A7C15)
    for at in range(start, stop):
        code = (code ^ np.uint64(byte_at(text, at))) * np.uint64(0x9E3779B97F4A7C15)
    words, mask = batch.words, len(batch.slots) - 1
    slot = np.int64(code >> np.uint64(36)) & mask
    while batch.slots[slot] >= 0:
        word = int(batch.slots[slot])
        if words[word, 0] == column and words[word, 2] - words[word, 1] == stop - start:
            at, offset = start, words[word, 1] - start
            while at < stop and byte_at(text, at) == byte_at(text, at + offset):
                at += 1
            if at == stop:
                return word
        slot = (slot + 1) & mask
    word = int(batch.n_words[0])
    batch.n_words[0] += 1
    batch.slots[slot] = word
    words[word, 0] = column
    words[word, 1] = start
    words[word, 2] = stop
    return word


@inlined
def _read_cell(text: Ints, at: int, column: int, numeric: Bools, batch: Batch, cell: int) -> int:
    """Store the next value. Returns its end, or -1 if the next token is no value."""
    batch.columns[cell] = column
    batch.word_of[cell] = -1
    at = skip_separators(text, at)
    if numeric[column]:
        quoted = kind_at(text, at) == QUOTED
        value, stop = scan_decimal(text, at + quoted)
        whole = byte_at(text, stop) == byte_at(text, at) if quoted else kind_at(text, stop) != WORD
        if whole and value == value:
            batch.values[cell] = value
            return stop + quoted
    kind, start, stop = next_token(text, at)
    if kind > QUOTED:
        return -1
    batch.values[cell] = np.nan
    if stop - start > 1 or byte_at(text, start) != _QUESTION_MARK:
        batch.word_of[cell] = _word_number(text, start, stop, column, batch)
    return stop


@inlined
def _read_index(text: Ints, kind: int, start: int, stop: int) -> int:
    """The sparse index that a token spells, or -1."""
    if kind > QUOTED:
        return -1
    start += kind == QUOTED
    start += byte_at(text, start) == _PLUS
    index, _, end = scan_digits(text, start, 0)
    return index if start < end == stop - (kind == QUOTED) else -1


@inlined
def _read_row(text: Ints, at: int, numeric: Bools, batch: Batch, row: int, first: int) -> tuple[int, int]:
    """Read the cells of a row, its weight and its line ending. Returns the outcome and the place reached."""
    n_columns = len(numeric) - 1
    sparse = kind_at(text, at) == OPEN
    at += sparse
    cell, column = first, -1
    # The weight is read last, as the value of one more column.
    while column < n_columns:
        if sparse:
            kind, start, at = next_token(text, at)
            index = n_columns if kind == CLOSE else _read_index(text, kind, start, at)
            if index < 0:
                return BAD_INDEX, start
            if index <= column:
                return INDEX_OUT_OF_ORDER, start
            if index >= n_columns and kind != CLOSE:
                return INDEX_TOO_HIGH, start
            column = index
        else:
            column += 1
        if column == n_columns:
            batch.sparse[row] = sparse
            batch.lengths[row] = cell - first
            batch.weights[row] = 1.0
            batch.weight_word[row] = -1
            kind, start, at = next_token(text, at)
            if kind != OPEN:
                return (FINE, at) if kind == LINE_END else (SURPLUS, start)
        stop = _read_cell(text, at, column, numeric, batch, cell)
        if stop < 0:
            return BAD_WEIGHT if column == n_columns else NO_VALUE, at
        at = stop
        cell += 1
    batch.weights[row] = batch.values[cell - 1]
    batch.weight_word[row] = batch.word_of[cell - 1]
    kind, start, at = next_token(text, at)
    if kind != CLOSE or (np.isnan(batch.weights[row]) and batch.weight_word[row] < 0):
        return BAD_WEIGHT, start
    kind, start, at = next_token(text, at)
    return (FINE, at) if kind == LINE_END else (BAD_WEIGHT, start)


@kernel
def scan_rows(text: Ints, at: int, numeric: Bools, batch: Batch) -> tuple[int, int, int, int]:
    """Read until the text ends, the batch is full or a row is faulty.

    `numeric` marks the numeric columns, and has one more element, true, for the weight.
    Returns the last row's outcome, the place reached, and the numbers of good rows and their cells.
    """
    for slot in range(len(batch.slots)):
        batch.slots[slot] = -1
    batch.n_words[0] = 0
    n_rows = n_cells = 0
    while at < len(text) and n_rows < len(batch.starts):
        if n_cells + len(numeric) > len(batch.values) or batch.n_words[0] + len(numeric) > len(batch.words):
            break
        kind, start, at = next_token(text, at)
        if kind != LINE_END:
            batch.starts[n_rows] = start
            outcome, at = _read_row(text, start, numeric, batch, n_rows, n_cells)
            if outcome != FINE:
                return outcome, at, n_rows, n_cells
            n_cells += batch.lengths[n_rows]
            n_rows += 1
    return FINE, at, n_rows, n_cells


@kernel
def fill_in_words(values: Floats, word_of: Ints, meanings: Floats) -> None:
    for cell in range(len(values)):
        if word_of[cell] >= 0:
            values[cell] = meanings[word_of[cell]]

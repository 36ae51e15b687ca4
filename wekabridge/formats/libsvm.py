"""LibSVM's lines of `class index:value ...`. Every attribute is numeric, and every row sparse."""

import re
from pathlib import Path
from typing import BinaryIO

import numpy as np
from scipy.sparse import csr_array

from wekabridge.arrays import Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.reader import read_rows
from wekabridge.formats.arff.tokens import Fault, excerpt, line_number, terminate_text
from wekabridge.formats.encodings import as_utf8
from wekabridge.formats.files import stem_of
from wekabridge.formats.narrowing import Narrowing
from wekabridge.formats.words import number_text
from wekabridge.phrases import list_with_count

HIGHEST_INDEX = 1 << 22  # each index up to the highest becomes an attribute, used or not

_COMMENT = re.compile(rb"(?P<comment>#[^\r\n]*+)")
# Whether a value is a number is left to the ARFF reader.
_ROW = rb"[-+.\w]++(?=[ \t\r\n])(?:[ \t]++\d++:[-+.\w]++(?=[ \t\r\n]))*+"
_GOOD_LINES = re.compile(rb"(?:[ \t]*+(?:%s)?+[ \t]*+[\r\n])*+" % _ROW)
_BAD_WORD = re.compile(rb"[ \t]*+(%s)?+[ \t]*+([^ \t\r\n]*+)" % _ROW)
_ONE_WORD_A_LINE = bytes.maketrans(b": \t", b"\n\n\n")


def _header(first: int, last: int) -> list[Attribute]:
    return [*(Attribute(f"att_{index}") for index in range(first, last + 1)), Attribute("class")]


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    text = terminate_text(_COMMENT.sub(b"", as_utf8(content, source, encoding, _COMMENT.pattern)))
    try:
        return _table(stem_of(Path(source)), text)
    except Fault as fault:
        raise FormatError(fault.cause, source, line_number(text, fault.position)) from None


def _check_layout(text: bytes) -> None:
    good = _GOOD_LINES.match(text)
    if good and (bad := _BAD_WORD.match(text, good.end())) and good.end() < len(text):
        advice = "Remove the query ids." if bad[2].startswith(b"qid:") else "A line reads: 1 3:0.5 7:2"
        expected = "index:value" if bad[1] else "a number for the class"
        raise Fault(f"expected {expected}, found {excerpt(bad[2].decode())}. {advice}", bad.start(2))


def _numbers(text: bytes) -> Floats:
    """Every class, index and value, in the order of the file."""
    words = text.translate(_ONE_WORD_A_LINE)
    try:
        return read_rows(words, Attribute("")).column(0)
    except Fault as fault:
        word = words[fault.position :].split(maxsplit=1)[0].decode()
        raise Fault(
            f"{excerpt(word)} is not a number, and LibSVM holds nothing else.", fault.position
        ) from None


def _pair_places(text: bytes) -> tuple[Ints, Ints]:
    """Where each pair's colon is, and how many pairs each line has that is not blank."""
    array = np.frombuffer(text, np.uint8)
    colons, ends = np.flatnonzero(array == ord(":")), np.flatnonzero((array == 10) | (array == 13))
    filled = np.maximum.reduceat(array, np.concatenate([[0], ends[:-1] + 1])) > ord(" ")
    return colons, np.diff(np.searchsorted(colons, ends[filled]), prepend=0)


def _table(relation: str, text: bytes) -> Dataset:
    _check_layout(text)
    numbers = _numbers(text)
    colons, counts = _pair_places(text)
    pairs_before = np.cumsum(counts) - counts
    class_places = 2 * pairs_before + np.arange(len(counts))
    indices, values = np.delete(numbers, class_places).reshape(-1, 2).T
    if indices.max(initial=0) > HIGHEST_INDEX:
        cause = f"an index is above the limit of {HIGHEST_INDEX:,}. Renumber the features that are in use."
        raise Fault(cause, int(colons[np.argmax(indices > HIGHEST_INDEX)]))
    # Indices count from 1, but scikit-learn writes them from 0.
    first, last = int(indices.min(initial=1)), int(indices.max(initial=-1))
    n_features, ends = max(last - first + 1, 0), pairs_before + counts
    columns = np.insert(indices.astype(np.int32) - first, ends, n_features)
    starts = np.concatenate([[0], np.cumsum(counts + 1)])
    values = np.insert(values, ends, numbers[class_places]) + 0.0  # a sparse row has no -0
    cells = csr_array((values, columns, starts), shape=(len(counts), n_features + 1))
    cells.sort_indices()
    repeats = np.flatnonzero((np.diff(cells.indices) == 0) & (cells.indices[1:] < n_features))
    if len(repeats):
        row = np.searchsorted(starts, repeats[0], "right") - 1
        cause = f"the index {cells.indices[repeats[0]] + first} is given twice. Remove one."
        raise Fault(cause, int(colons[pairs_before[row]]))
    return Dataset(relation, _header(first, last), cells, sparse_rows=np.ones(len(counts), bool))


def _narrow_data(data: Dataset) -> Narrowing:
    if data.class_attribute.type in ("string", "relational"):
        raise DataError(
            f"LibSVM needs a class of numbers or labels, and {data.class_attribute.name} is "
            f"{data.class_attribute.type}. Make it nominal, or choose another class."
        )
    if len(data.attributes) - 1 > HIGHEST_INDEX:
        raise DataError(
            f"a LibSVM file of over {HIGHEST_INDEX:,} attributes could not be read back. Write ARFF."
        )
    narrowing = Narrowing(data)
    narrowing.flatten()
    narrowing.make_numeric("nominal", "labels", "the labels of {}, which become their numbers from 0")
    names = narrowing.data.names
    read_back = [*(f"att_{i}" for i in range(1, len(names)) if len(data)), "class"]
    if names != read_back:
        narrowing.lose("names", f"the names of the attributes ({list_with_count(names)})")
    cells = narrowing.data.cells
    if np.isnan(cells if isinstance(cells, np.ndarray) else cells.data).any():
        narrowing.lose(
            "missing", "the missing values, which become NaN: Weka reads that, but LIBSVM does not"
        )
    return narrowing


def losses(data: Dataset) -> dict[str, str]:
    return _narrow_data(data).losses


def write(data: Dataset, stream: BinaryIO) -> None:
    data = _narrow_data(data).data
    last = data.class_index - 1
    for number, stored in enumerate(data.stored_rows()):
        label = number_text(stored.pop(data.class_index, 0.0) + 0.0)
        pairs = [f" {column + 1}:{number_text(cell)}" for column, cell in stored.items() if cell]
        if number == 0 and last >= 0 and not stored.get(last):
            pairs.append(f" {last + 1}:0")  # readers take the number of attributes from the highest index
        stream.write(f"{label}{''.join(pairs)}\n".encode())

"""Between Arrow's arrays and Python's. pyarrow's own ways import pandas, which is slower than most files."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wekabridge.arrays import Bools, Floats, Ints, codes_of

Texts = Any  # an Arrow array of strings with no nulls, in chunks or not


def texts_of(strings: Sequence[str]) -> Texts:
    encoded = [text.encode() for text in strings]
    starts = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(starts), pa.py_buffer(b"".join(encoded)))


def to_numpy(array: Any) -> NDArray[Any]:
    """Numbers or truth values, with no nulls."""
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8())).view(bool)
    chunks = [np.from_dlpack(chunk) for chunk in getattr(array, "chunks", [array]) if len(chunk)]
    return np.concatenate(chunks) if chunks else np.empty(0, array.type.to_pandas_dtype())


def select_texts(texts: Texts, mask: Bools) -> Texts:
    if mask.all():
        return texts
    bits = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return texts.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, bits]))


def match_whole(texts: Texts, pattern: str) -> Bools:
    """Whether each whole text fits a regular expression."""
    return to_numpy(pc.match_substring_regex(texts, f"^(?:{pattern})$"))


def among(texts: Texts, strings: Sequence[str]) -> Bools:
    return to_numpy(pc.is_in(texts, value_set=texts_of(strings)))


def trim_texts(texts: Texts) -> Texts:
    return pc.utf8_trim_whitespace(texts)


class Levels(NamedTuple):
    """A column as its distinct texts, in order of appearance, and each row's index into them or -1."""

    codes: Ints
    texts: Texts

    @staticmethod
    def of(column: Texts) -> "Levels":
        if not len(column):
            return Levels(np.empty(0, int), texts_of([]))
        chunks = pa.chunked_array(getattr(column, "chunks", [column])).dictionary_encode().chunks
        return Levels(to_numpy(pa.chunked_array([chunk.indices for chunk in chunks])), chunks[-1].dictionary)

    @staticmethod
    def in_use(cells: Floats, texts: Sequence[str]) -> "Levels":
        """A column of indices into `texts`, without those that no row has."""
        levels = Levels(codes_of(cells), texts_of(texts))
        return levels.keep_texts(np.isin(np.arange(len(texts)), levels.codes))

    def keep_texts(self, mask: Bools) -> "Levels":
        """The column with only the texts of a mask. Rows with any other become missing."""
        if mask.all():
            return self
        renumbered = np.append(np.where(mask, np.cumsum(mask) - 1, -1), -1)
        return Levels(renumbered[self.codes], select_texts(self.texts, mask))

    def first_row(self, level: int) -> int:
        return int(np.argmax(self.codes == level))

    @property
    def n_present(self) -> int:
        return int(np.count_nonzero(self.codes >= 0))

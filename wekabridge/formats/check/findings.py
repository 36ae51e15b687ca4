"""Every fault in ARFF text, and everything in it that we read but Weka does not.

The reader's own header parser, row loop and word readers do the work. Here they go on after a fault.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dates import pattern_slip
from wekabridge.errors import DataError
from wekabridge.formats.arff.header import Header
from wekabridge.formats.arff.reader import OMITTED_WITHOUT_LABELS, rows_omitting
from wekabridge.formats.arff.row_faults import row_fault
from wekabridge.formats.arff.scanner import FINE, Batch, new_batch, scan_rows
from wekabridge.formats.arff.tokens import LINE_END, excerpt, terminate_text, token_value, tokens
from wekabridge.formats.arff.values import WORD_READERS, read_weight

Kind = Literal["error", "weka-refuses", "weka-misreads", "warning"]

_NAMED_NUMBER = re.compile(r"[\0- ]*+([+-]?)(nan|inf(?:inity)?)[\0- ]*+", re.IGNORECASE)


class Finding(NamedTuple):
    kind: Kind
    message: str
    positions: list[int]


def _refused_number(word: str, is_weight: bool) -> Iterator[tuple[Kind, str]]:
    named = _NAMED_NUMBER.fullmatch(word)
    if named and named[2] not in ("NaN", "Infinity"):
        spelling = f"{named[1]}Infinity" if named[2].lower() != "nan" else "1" if is_weight else "?"
        yield "weka-refuses", f"{excerpt(word)} is not a number to Weka. Write {spelling} instead."


def in_header(header: Header, attributes: tuple[Attribute, ...]) -> Iterator[Finding]:
    """What is amiss in declarations that could be read."""
    for attribute in attributes:
        start, _, weight_word = header.declarations[id(attribute)]
        yield from (Finding(*remark, [start]) for remark in _refused_number(weight_word, is_weight=True))
        if attribute.type == "date" and (slip := pattern_slip(attribute.date_format)):
            yield Finding("warning", f"in the date pattern of {attribute.name}, {slip}", [start])
        yield from in_header(header, attribute.attributes)


class RowInspector:
    """Looks through the rows for one list of attributes: those of the file, or of a bag."""

    def __init__(self, header: Header, attributes: tuple[Attribute, ...]) -> None:
        self._attributes = attributes
        self._numeric = np.array([a.type == "numeric" for a in attributes] + [True])
        self._unlabelled = [i for i, a in enumerate(attributes) if a.type == "nominal" and not a.values]
        self._pooled = [
            i
            for i, a in enumerate(attributes)
            if a.type not in WORD_READERS and header.declarations[id(a)].type_word
        ]
        self._bags = {i: RowInspector(header, a.attributes) for i, a in enumerate(attributes) if a.attributes}
        self._readers: dict[int, Callable[[str], object]] = {len(attributes): read_weight}
        self._first_words: dict[int, str] = {}

    def findings(self, text: bytes, at: int) -> Iterator[Finding]:
        array, batch = np.frombuffer(text, np.uint8), new_batch(len(text) - at, len(self._attributes))
        omitting: list[int] = []
        while at < len(text):
            outcome, at, n_rows, n_cells = scan_rows(array, at, self._numeric, batch)
            yield from self._in_words(text, batch, n_rows, n_cells)
            if self._unlabelled and len(starts := rows_omitting(self._unlabelled, batch, n_rows, n_cells)):
                yield Finding("error", OMITTED_WITHOUT_LABELS, starts.tolist())
            # Weka fills the gap with the column's first value, which is right only if that is empty.
            if misread := [i for i in self._pooled if self._first_words.get(i) != ""]:
                omitting += rows_omitting(misread, batch, n_rows, n_cells).tolist()
            if outcome != FINE:
                fault = row_fault(text, int(batch.starts[n_rows]), outcome, at, self._attributes)
                yield Finding("error", fault.cause, [fault.position])
                at = next(stop for kind, _, stop in tokens(text, at) if kind == LINE_END)
        if omitting:
            message = (
                "this sparse row leaves out a string or a bag. Weka takes another row's value for it, "
                "or fails if there is none. Give its index and ''."
            )
            yield Finding("weka-misreads", message, omitting)

    def _in_words(self, text: bytes, batch: Batch, n_rows: int, n_cells: int) -> Iterator[Finding]:
        """What is amiss in a batch's words. Those of a faulty row may be misplaced, and are passed over."""
        word_of = np.concatenate([batch.word_of[:n_cells], batch.weight_word[:n_rows]])
        remarks = {}
        for number in np.unique(word_of[word_of >= 0]).tolist():
            column, start, stop = batch.words[number].tolist()
            if found := dict.fromkeys(self._remarks(column, token_value(text[start:stop]))):
                remarks[number] = found
        if not remarks:
            return
        starts = np.concatenate(
            [np.repeat(batch.starts[:n_rows], batch.lengths[:n_rows]), batch.starts[:n_rows]]
        )
        places, remarked = defaultdict(list), np.isin(word_of, list(remarks))
        for number, start in zip(word_of[remarked].tolist(), starts[remarked].tolist(), strict=True):
            places[number].append(start)
        for number, found in remarks.items():
            yield from (Finding(kind, message, places[number]) for kind, message in found)

    def _remarks(self, column: int, word: str) -> Iterator[tuple[Kind, str]]:
        self._first_words.setdefault(column, word)
        if column in self._bags:
            for kind, message, _ in self._bags[column].findings(terminate_text(word.encode()), 0):
                yield kind, f"in the bag of {self._attributes[column].name}: {message}"
            return
        if column not in self._readers:
            attribute = self._attributes[column]
            if attribute.type == "string":
                return
            self._readers[column] = WORD_READERS[attribute.type](attribute)
        try:
            self._readers[column](word)
        except DataError as error:
            yield "error", str(error)
        if self._numeric[column]:
            yield from _refused_number(word, is_weight=column == len(self._attributes))

"""Words for the faults that the compiled loop finds in the shape of a row."""

from collections.abc import Sequence
from itertools import takewhile

from wekabridge.data.attribute import Attribute
from wekabridge.formats.arff import scanner
from wekabridge.formats.arff.tokens import (
    LINE_END,
    OPEN,
    QUOTED,
    UNCLOSED,
    WORD,
    Fault,
    excerpt,
    tokens,
    unclosed_quote,
)
from wekabridge.phrases import count_text

_UNFINISHED_SPARSE_ROW = "this sparse row has no closing }. It must be on one line."


def row_fault(text: bytes, row_start: int, outcome: int, at: int, attributes: Sequence[Attribute]) -> Fault:
    """The fault of the row at `row_start`, whose reading stopped with `outcome` at byte `at`."""
    for kind, start, _ in takewhile(lambda token: token[0] != LINE_END, tokens(text, at)):
        if kind == UNCLOSED:
            return unclosed_quote(start)
    kind, start, stop = next(tokens(text, at))
    found = excerpt(text[start:stop].decode())
    if outcome == scanner.BAD_WEIGHT:
        cause = "braces after a row hold its weight, one number as in {2.5}, and end the line."
    elif next(tokens(text, row_start))[0] == OPEN:
        cause = _UNFINISHED_SPARSE_ROW if kind == LINE_END else _sparse_cause(outcome, found, len(attributes))
    elif kind <= QUOTED or kind == LINE_END:
        cause = _count_cause(text, row_start, attributes)
    else:
        cause = f"found {found} among the values of a row. A value with a brace needs quotes."
    return Fault(cause, start)


def _sparse_cause(outcome: int, found: str, n_columns: int) -> str:
    return {
        scanner.NO_VALUE: f"expected a value after the sparse index, found {found}. Write ? for missing.",
        scanner.SURPLUS: f"found {found} after the end of a sparse row. Remove it.",
        scanner.BAD_INDEX: f"{found} is not a sparse index. A sparse row reads {{index value, index value}}.",
        scanner.INDEX_TOO_HIGH: f"the sparse index {found} is too high: they run from 0 to {n_columns - 1}.",
        scanner.INDEX_OUT_OF_ORDER: f"the sparse index {found} is out of order: indices must increase.",
    }[outcome]


def _count_cause(text: bytes, row_start: int, attributes: Sequence[Attribute]) -> str:
    found = list(takewhile(lambda token: token[0] <= QUOTED, tokens(text, row_start)))
    count = len(found)
    counts = f"this row has {count_text(count, 'value')} for {count_text(len(attributes), 'attribute')}"
    if count > len(attributes):
        return f"{counts}. Text with a space or a comma needs quotes, and decimals need a point."
    if any(kind == WORD and b";" in text[start:stop] for kind, start, stop in found):
        return f"{counts}. Values are separated by commas, not semicolons."
    return (
        f"{counts}, so none for {attributes[count].name}. "
        "Write ? for a missing value, not an empty field, and quote text that has a %."
    )

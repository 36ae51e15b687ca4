"""Reading the declarations that come before the rows."""

from collections import Counter
from typing import Any, NamedTuple

from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.tokens import (
    CLOSE,
    LINE_END,
    OPEN,
    QUOTED,
    UNCLOSED,
    Fault,
    shown,
    tokens,
    unclosed_quote,
    unquoted,
)
from wekabridge.formats.arff.values import number
from wekabridge.javalike.dates import check_pattern

DEEPEST_NESTING = 16

_TYPES = {
    **dict.fromkeys(["numeric", "real", "integer"], "numeric"),
    **{name: name for name in ["string", "date", "relational"]},
}


class Header(NamedTuple):
    relation: str
    attributes: tuple[Attribute, ...]
    end: int  # the byte after `@data`


class _Cursor:
    """One token of the header at a time."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._tokens = tokens(text)
        self.advance()

    def advance(self) -> None:
        token = next(self._tokens, None)
        if token is None:
            cause = "the file ends before @data." if self._text.strip() else "the file is empty."
            raise Fault(cause, len(self._text) - 1)
        self.kind, self.start, self.stop = token
        raw = self._text[self.start : self.stop]
        self.word = unquoted(raw) if self.kind <= QUOTED else raw.decode()

    def take(self, what: str) -> str:
        """The current token, which must be a word, moving past it."""
        if self.kind > QUOTED:
            raise self.unexpected(what)
        word = self.word
        self.advance()
        return word

    def keyword(self) -> str:
        """Move to the first token of a line that has one, and give it in lower case."""
        while self.kind == LINE_END:
            self.advance()
        return self.word.lower()

    def skip_line(self) -> None:
        while self.kind != LINE_END:
            self.advance()

    def fault(self, cause: str) -> Fault:
        return Fault(cause, self.start)

    def unexpected(self, what: str, advice: str = "") -> Fault:
        if self.kind == UNCLOSED:
            return unclosed_quote(self.start)
        found = "the end of the line" if self.kind == LINE_END else shown(self.word)
        return self.fault(f"expected {what}, found {found}.{advice}")


def read_header(text: bytes) -> Header:
    cursor = _Cursor(text)
    if cursor.keyword() != "@relation" and b"\0" in text[:100]:
        cause = "this is not a text file. If it is UTF-16 with no byte-order mark, name its encoding."
        raise Fault(cause, 0)
    if cursor.keyword() != "@relation":
        raise cursor.unexpected("@relation", _keyword_advice(cursor.word) or " This is not an ARFF file.")
    cursor.advance()
    relation = cursor.take("the relation's name")
    if cursor.kind != LINE_END:
        raise cursor.unexpected("the end of the line", " A name with a space or a comma needs quotes.")
    attributes = _read_attributes(cursor, "@data", depth=0)
    return Header(relation, attributes, cursor.stop)


def _keyword_advice(word: str) -> str:
    if word.startswith(("#", "//")):
        return " Comments start with %."
    return did_you_mean(word[:20], ["@relation", "@attribute", "@data", "@end"])


def _read_attributes(cursor: _Cursor, closing: str, depth: int) -> tuple[Attribute, ...]:
    """The declarations up to the `closing` keyword, on which the cursor is left."""
    attributes: dict[str, Attribute] = {}
    while cursor.keyword() == "@attribute":
        cursor.advance()
        name = cursor.take("the attribute's name")
        if name in attributes:
            raise cursor.fault(f"the attribute {shown(name)} is declared twice. Rename one of the two.")
        attributes[name] = _read_attribute(cursor, name, depth)
    if cursor.keyword() != closing or not attributes:
        expected = f"@attribute or {closing}" if attributes else "@attribute"
        known = cursor.keyword() in ("@relation", "@data", "@end")
        raise cursor.unexpected(expected, "" if known else _keyword_advice(cursor.word))
    return tuple(attributes.values())


def _read_attribute(cursor: _Cursor, name: str, depth: int) -> Attribute:
    fields: dict[str, Any]
    if cursor.kind == OPEN:
        fields = {"type": "nominal", "values": _read_labels(cursor, name)}
    else:
        fields = {"type": _read_type(cursor, name)}
    if fields["type"] == "date":
        fields["date_format"] = _read_date_format(cursor)
    if cursor.kind == OPEN:
        fields["weight"] = _read_weight(cursor)
    cursor.skip_line()  # Weka ignores the rest, such as a range
    if fields["type"] == "relational":
        fields["attributes"] = _read_inner_attributes(cursor, name, depth + 1)
    return Attribute(name, **fields)


def _read_type(cursor: _Cursor, name: str) -> str:
    word = cursor.take(f"the type of {shown(name)}")
    if word.lower() not in _TYPES:
        advice = did_you_mean(word[:20], _TYPES) if cursor.kind == LINE_END else ""
        raise cursor.fault(
            f"{shown(word)} is not a type: {shown(name)} must be numeric, string, date, relational or "
            f"{{a list of labels}}.{advice or ' A name with a space or a comma needs quotes.'}"
        )
    return _TYPES[word.lower()]


def _read_labels(cursor: _Cursor, name: str) -> list[str]:
    cursor.advance()
    labels = []
    while cursor.kind != CLOSE:
        if cursor.kind == LINE_END:
            raise cursor.fault(
                f"the labels of {shown(name)} have no closing }}. "
                "They must all be on one line, and a label with % needs quotes."
            )
        labels.append(cursor.take("a label"))
    if len(set(labels)) < len(labels):
        twice = Counter(labels).most_common(1)[0][0]
        raise cursor.fault(
            f"the label {shown(twice)} of {shown(name)} is declared twice. "
            "Remove one, or add quotes if it is part of a label with a space."
        )
    cursor.advance()
    return labels


def _read_date_format(cursor: _Cursor) -> str:
    if cursor.kind in (LINE_END, OPEN):
        return DEFAULT_DATE_FORMAT
    pattern = cursor.take("a date pattern")
    try:
        check_pattern(pattern)
    except DataError as error:
        raise cursor.fault(f"{shown(pattern)} is not a usable date pattern: {error}.") from None
    return pattern


def _read_weight(cursor: _Cursor) -> float:
    cursor.advance()
    weight = number(cursor.take("the attribute's weight"))
    if weight is None or cursor.kind != CLOSE:
        raise cursor.fault(
            "braces after a type hold the attribute's weight, one number. "
            "To declare labels, leave out the type."
        )
    return weight if weight == weight else 1.0


def _read_inner_attributes(cursor: _Cursor, name: str, depth: int) -> tuple[Attribute, ...]:
    if depth > DEEPEST_NESTING:
        raise cursor.fault(f"relational attributes are nested more than {DEEPEST_NESTING} deep.")
    attributes = _read_attributes(cursor, "@end", depth)
    cursor.advance()
    if cursor.word.lower() != name.lower():
        raise cursor.unexpected(f"{shown(name)} after @end")
    cursor.skip_line()
    return attributes

"""Reading the declarations that come before the rows."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from wekabridge.data.attribute import DEEPEST_NESTING, DEFAULT_DATE_FORMAT, TOO_DEEP, Attribute
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.cursor import Cursor, Declaration, Hopeless, refuse
from wekabridge.formats.arff.tokens import (
    CLOSE,
    LINE_END,
    OPEN,
    Fault,
    shown,
)
from wekabridge.formats.arff.values import number, read_weight
from wekabridge.formats.encodings import NOT_PLAIN_TEXT
from wekabridge.javalike.dates import check_pattern

_KEYWORDS = ("@relation", "@attribute", "@data", "@end")
_MISPLACED = dict.fromkeys(_KEYWORDS, " The order is @relation NAME, the @attribute lines, and @data.")
_TYPES = {
    **dict.fromkeys(["numeric", "real", "integer"], "numeric"),
    **{name: name for name in ["string", "date", "relational"]},
}


class Header(NamedTuple):
    relation: str
    attributes: tuple[Attribute, ...]
    end: int  # the byte after `@data`
    declarations: dict[int, Declaration]  # by the `id` of an attribute at any depth


def read_header(text: bytes, report: Callable[[Fault], None] = refuse) -> Header:
    """Raises the first fault, unless `report` takes those after which reading can go on.

    A faulty declaration then gives a string attribute, which any value fits.
    """
    cursor = Cursor(text, report)
    if cursor.keyword() != "@relation" and b"\0" in text[:100]:
        raise Fault(NOT_PLAIN_TEXT, 0)
    if cursor.keyword() != "@relation" and not cursor.text_holds("@attribute"):
        raise cursor.unexpected_token(
            "@relation", _keyword_advice(cursor.word) or " This is not an ARFF file."
        )
    relation = _read_relation(cursor)
    attributes = _read_attributes(cursor, "@data", depth=0)
    return Header(relation, attributes, cursor.stop, cursor.declarations)


def _keyword_advice(word: str) -> str:
    if word.startswith(("#", "//")):
        return " Comments start with %."
    return did_you_mean(word[:20], _KEYWORDS)


def _next_keyword(cursor: Cursor, *expected: str) -> str:
    """Move to the next line that starts with a keyword, or with a slip for one, and give that keyword."""
    while (word := cursor.keyword()) not in expected:
        if cursor.in_open_list and not word.startswith("@"):
            cursor.skip_line()
            continue
        cursor.in_open_list = False
        advice = "" if word in _KEYWORDS else _keyword_advice(word)
        meant = next((keyword for keyword in _KEYWORDS if keyword == word or keyword in advice), "")
        fallback = _MISPLACED.get(word, " Remove the line, or make it a comment with %.")
        if not meant and not advice and not cursor.text_holds("@data"):
            raise Hopeless(
                *cursor.unexpected_token(" or ".join(expected), " The rows need @data before them.").args
            )
        cursor.report(cursor.unexpected_token(" or ".join(expected), advice or fallback))
        if meant:
            return meant
        cursor.skip_line()
    cursor.in_open_list = False
    return word


def _read_relation(cursor: Cursor) -> str:
    if _next_keyword(cursor, "@relation") != "@relation":
        return ""
    try:
        cursor.advance()
        relation = cursor.take("the relation's name")
        if cursor.kind != LINE_END:
            raise cursor.unexpected_token(
                "the end of the line", " A name with a space or a comma needs quotes."
            )
    except Fault as fault:
        cursor.recover(fault)
        return ""
    return relation


def _read_attributes(cursor: Cursor, closing: str, depth: int) -> tuple[Attribute, ...]:
    """The declarations up to the `closing` keyword, on which the cursor is left."""
    attributes: list[Attribute] = []
    names: set[str] = set()
    while True:
        keyword = _next_keyword(cursor, "@attribute", *([closing] if attributes else []))
        if keyword == "@attribute":
            cursor.advance()
            attributes.append(_read_attribute(cursor, names, depth))
        elif keyword == closing and attributes:
            return tuple(attributes)
        elif keyword == "@data":
            raise Hopeless("the rows cannot be read until the lines before @data are right.", cursor.start)
        else:
            cursor.skip_line()


def _read_attribute(cursor: Cursor, names: set[str], depth: int) -> Attribute:
    start, name, weight_word = cursor.start, "", "1"
    fields: dict[str, Any]
    try:
        name = cursor.take("the attribute's name")
        if name in names:
            cursor.report(
                cursor.fault(f"the attribute {shown(name)} is declared twice. Rename one of the two.")
            )
        names.add(name)
        type_word = cursor.word
        if cursor.kind == OPEN:
            fields = {"type": "nominal", "values": _read_labels(cursor, name)}
        else:
            fields = {"type": _read_type(cursor, name)}
        if fields["type"] == "date":
            fields["date_format"] = _read_date_format(cursor)
        if cursor.kind == OPEN:
            weight_word = _read_weight_word(cursor)
            fields["weight"] = read_weight(weight_word)
    except Fault as fault:
        cursor.recover(fault)
        fields, type_word = {"type": "string"}, ""
    cursor.skip_line()  # Weka ignores the rest, such as a range
    if fields["type"] == "relational":
        fields["attributes"] = _read_inner_attributes(cursor, name, depth + 1)
    attribute = Attribute(name, **fields)
    cursor.declarations[id(attribute)] = Declaration(start, type_word, weight_word)
    return attribute


def _read_type(cursor: Cursor, name: str) -> str:
    word = cursor.take(f"the type of {shown(name)}")
    if word.lower() not in _TYPES:
        advice = did_you_mean(word[:20], _TYPES) if cursor.kind == LINE_END else ""
        raise cursor.fault(
            f"{shown(word)} is not a type: {shown(name)} must be numeric, string, date, relational or "
            f"{{a list of labels}}.{advice or ' A name with a space or a comma needs quotes.'}"
        )
    return _TYPES[word.lower()]


def _read_labels(cursor: Cursor, name: str) -> list[str]:
    cursor.advance()
    labels = []
    while cursor.kind != CLOSE:
        if cursor.kind == LINE_END:
            cursor.in_open_list = True
            raise cursor.fault(
                f"the labels of {shown(name)} have no closing }}. "
                "They must all be on one line, and a label with % needs quotes."
            )
        labels.append(cursor.take("a label"))
    counts = Counter(labels)
    for label in [label for label, count in counts.items() if count > 1]:
        cause = f"the label {shown(label)} of {shown(name)} is declared twice."
        cursor.report(
            cursor.fault(f"{cause} Remove one, or add quotes if it is part of a label with a space.")
        )
    cursor.advance()
    return list(counts)


def _read_date_format(cursor: Cursor) -> str:
    if cursor.kind in (LINE_END, OPEN):
        return DEFAULT_DATE_FORMAT
    pattern = cursor.take("a date pattern")
    try:
        check_pattern(pattern)
    except DataError as error:
        raise cursor.fault(f"{shown(pattern)} is not a usable date pattern: {error}.") from None
    return pattern


def _read_weight_word(cursor: Cursor) -> str:
    cursor.advance()
    word = cursor.take("the attribute's weight")
    if number(word) is None or cursor.kind != CLOSE:
        raise cursor.fault(
            "braces after a type hold the attribute's weight, one number. "
            "To declare labels, leave out the type."
        )
    return word


def _read_inner_attributes(cursor: Cursor, name: str, depth: int) -> tuple[Attribute, ...]:
    if depth > DEEPEST_NESTING:
        raise Hopeless(TOO_DEEP, cursor.start)
    attributes = _read_attributes(cursor, "@end", depth)
    cursor.advance()
    if cursor.word.lower() != name.lower():
        cursor.report(cursor.unexpected_token(f"{shown(name)} after @end"))
    cursor.skip_line()
    return attributes

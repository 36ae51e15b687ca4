"""Reading the declarations that come before the rows."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from wekabridge.data.attribute import DEEPEST_NESTING, DEFAULT_DATE_FORMAT, TOO_DEEP, Attribute
from wekabridge.errors import DataError, did_you_mean
from wekabridge.formats.arff.cursor import Cursor, Declaration, FatalFault, refuse
from wekabridge.formats.arff.tokens import CLOSE, LINE_END, OPEN, Fault, excerpt
from wekabridge.formats.arff.values import number, read_weight
from wekabridge.formats.encodings import NOT_PLAIN_TEXT
from wekabridge.javalike.dates import check_pattern

_KEYWORDS = ("@relation", "@attribute", "@data", "@end")
_QUOTING_ADVICE = " A name with a space or a comma needs quotes."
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
    """The header of a text. Its first fault is raised, unless `report` takes it and reading can go on.

    A faulty declaration then gives a string attribute, which any value fits.
    """
    cursor = Cursor(text, report)
    if cursor.keyword() != "@relation":
        if b"\0" in text[:100]:
            raise Fault(NOT_PLAIN_TEXT, 0)
        if not cursor.text_holds("@attribute"):
            advice = _keyword_advice(cursor.word) or " This is not an ARFF file."
            raise cursor.unexpected_token("@relation", advice)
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
        if word in _KEYWORDS:
            meant, advice = word, " The order is @relation NAME, the @attribute lines, and @data."
        else:
            advice = _keyword_advice(word)
            meant = next((keyword for keyword in _KEYWORDS if keyword in advice), "")
        wanted = " or ".join(expected)
        if not advice and not cursor.text_holds("@data"):
            raise FatalFault(*cursor.unexpected_token(wanted, " The rows need @data before them.").args)
        advice = advice or " Remove the line, or make it a comment with %."
        cursor.report(cursor.unexpected_token(wanted, advice))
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
            raise cursor.unexpected_token("the end of the line", _QUOTING_ADVICE)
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
            raise FatalFault("the rows cannot be read until the lines before @data are right.", cursor.start)
        else:
            cursor.skip_line()


def _read_attribute(cursor: Cursor, names: set[str], depth: int) -> Attribute:
    start, name, weight_word = cursor.start, "", "1"
    fields: dict[str, Any]
    try:
        name = cursor.take("the attribute's name")
        if name in names:
            cause = f"the attribute {excerpt(name)} is declared twice. Rename one of the two."
            cursor.report(cursor.fault(cause))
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
    word = cursor.take(f"the type of {excerpt(name)}")
    if word.lower() not in _TYPES:
        advice = did_you_mean(word[:20], _TYPES) if cursor.kind == LINE_END else ""
        raise cursor.fault(
            f"{excerpt(word)} is not a type: {excerpt(name)} must be numeric, string, date, relational or "
            f"{{a list of labels}}.{advice or _QUOTING_ADVICE}"
        )
    return _TYPES[word.lower()]


def _read_labels(cursor: Cursor, name: str) -> list[str]:
    cursor.advance()
    labels = []
    while cursor.kind != CLOSE:
        if cursor.kind == LINE_END:
            cursor.in_open_list = True
            raise cursor.fault(
                f"the labels of {excerpt(name)} have no closing }}. "
                "They must all be on one line, and a label with % needs quotes."
            )
        labels.append(cursor.take("a label"))
    counts = Counter(labels)
    for label, count in counts.items():
        if count > 1:
            cause = f"the label {excerpt(label)} of {excerpt(name)} is declared twice."
            advice = "Remove one, or add quotes if it is part of a label with a space."
            cursor.report(cursor.fault(f"{cause} {advice}"))
    cursor.advance()
    return list(counts)


def _read_date_format(cursor: Cursor) -> str:
    if cursor.kind in (LINE_END, OPEN):
        return DEFAULT_DATE_FORMAT
    pattern = cursor.take("a date pattern")
    try:
        check_pattern(pattern)
    except DataError as error:
        raise cursor.fault(f"{excerpt(pattern)} is not a usable date pattern: {error}.") from None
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
        raise FatalFault(TOO_DEEP, cursor.start)
    attributes = _read_attributes(cursor, "@end", depth)
    cursor.advance()
    if cursor.word.lower() != name.lower():
        cursor.report(cursor.unexpected_token(f"{excerpt(name)} after @end"))
    cursor.skip_line()
    return attributes

"""XRFF, which is Weka's ARFF in XML. It also records which attribute is the class."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from wekabridge.data.attribute import DEEPEST_NESTING, DEFAULT_DATE_FORMAT, TOO_DEEP, Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.tokens import excerpt
from wekabridge.formats.arff.values import read_weight, sparse_index
from wekabridge.formats.encodings import as_utf8
from wekabridge.formats.narrowing import Narrowing
from wekabridge.formats.words import (
    Row,
    TableBuilder,
    Word,
    declare_attribute,
    number_text,
    rows_of,
    with_exact_dates,
)

_DEEPEST_ELEMENT = 3 * DEEPEST_NESTING + 8  # a bag is instances, instance and value
_BLANKS = " \t\r\n"  # Weka trims labels and values
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({mark: f"&#{ord(mark)};" for mark in "\t\n\r"})
_ESCAPES |= str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


@dataclass(slots=True)
class _Element:
    tag: str
    fields: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip(_BLANKS)

    def within(self, group: str, tag: str) -> list["_Element"]:
        return [e for child in self.children if child.tag == group for e in child.children if e.tag == tag]


class _Reader:
    """The XML parser's target. It turns each row into cells as it closes, and keeps no element of it."""

    def __init__(self, encoding: str | None) -> None:
        self.line = 1
        self._parser = DefusedXMLParser(target=self, encoding=encoding)
        self._parser.parser.specified_attributes = True  # a DTD's defaults could multiply the file's size
        self._open: list[_Element] = []
        self._tables: dict[tuple[int, ...], TableBuilder] = {}  # by the columns that lead to a bag
        self._class_index = -1

    def read(self, content: bytes) -> Dataset:
        self._parser.feed(content)
        self._parser.close()
        if not self._tables:
            raise DataError("there is no <header>, so this is not an XRFF file.")
        return self._tables[()].take().with_class(self._class_index)

    def start(self, tag: str, fields: dict[str, str]) -> None:
        self.line = self._parser.parser.CurrentLineNumber
        if not self._open and tag != "dataset":
            raise DataError(f"expected <dataset>, found {excerpt(tag)}. This is not an XRFF file.")
        if len(self._open) > _DEEPEST_ELEMENT:
            raise DataError(TOO_DEEP)
        self._open.append(_Element(tag, fields, self.line))

    def data(self, text: str) -> None:
        if self._open[-1].tag in ("value", "label", "property"):
            self._open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        element = self._open.pop()
        if tag == "header" and len(self._open) == 1 and not self._tables:
            self._declare(element, self._open[0].fields.get("name", ""), ())
        elif tag == "instance" and len(self._open) <= 3:
            if not self._tables:
                raise DataError("a row comes before the <header>.")
            self._add(element, ())
        elif self._open:
            self._open[-1].children.append(element)

    def _declare(self, parent: _Element, name: str, path: tuple[int, ...]) -> tuple[Attribute, ...]:
        if len(path) > DEEPEST_NESTING:
            raise DataError(TOO_DEEP)
        elements = parent.within("attributes", "attribute")
        attributes = [self._attribute(element, (*path, i)) for i, element in enumerate(elements)]
        self.line = parent.line
        self._tables[path] = TableBuilder(name, attributes)
        return tuple(attributes)

    def _attribute(self, element: _Element, path: tuple[int, ...]) -> Attribute:
        self.line, get = element.line, element.fields.get
        name, kind = get("name", ""), get("type", "")
        if get("class") == "yes" and len(path) == 1:
            self._class_index = path[0]
        weights = [e.text for e in element.within("metadata", "property") if e.fields.get("name") == "weight"]
        return declare_attribute(
            name,
            kind,
            values=[label.text for label in element.within("labels", "label") if kind == "nominal"],
            date_format=(kind == "date" and get("format")) or DEFAULT_DATE_FORMAT,
            weight=read_weight(weights[0], "attribute") if weights else 1.0,
            attributes=self._declare(element, name, path) if kind == "relational" else (),
        )

    def _add(self, row: _Element, path: tuple[int, ...]) -> None:
        self.line = row.line
        values = [child for child in row.children if child.tag == "value"]
        columns = None
        if row.fields.get("type") == "sparse":
            columns = [sparse_index(value.fields.get("index", "")) - 1 for value in values]
        places = zip(values, columns or range(len(values)), strict=True)
        words = [self._word(value, (*path, column)) for value, column in places]
        self.line = row.line
        self._tables[path].add(Row(columns, words, read_weight(row.fields.get("weight") or "1")))

    def _word(self, value: _Element, path: tuple[int, ...]) -> Word:
        if value.fields.get("missing") == "yes":
            return None
        if path not in self._tables:
            if value.children:
                raise DataError("a value holds elements, but its attribute is not relational.")
            return value.text
        if value.text:
            raise DataError(f"expected the <instances> of a bag, found {excerpt(value.text)}.")
        for row in value.within("instances", "instance"):
            self._add(row, path)
        return self._tables[path].take()


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    if encoding:  # otherwise the XML names its own
        content = as_utf8(content, source, encoding)
    reader = _Reader(encoding and "utf-8")
    try:
        return reader.read(content)
    except DataError as error:
        raise FormatError(str(error), source, reader.line) from None
    except ParseError as error:
        cause = f"this is not valid XML: {ErrorString(error.code)}."
        raise FormatError(cause, source, error.position[0]) from None
    except DefusedXmlException:
        raise FormatError("XML entities are not expanded. Write out their text instead.", source) from None
    except (LookupError, ValueError) as error:
        raise FormatError(f"cannot decode the XML ({error}). Name its encoding.", source, 1) from None


def _legal_text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _narrow_data(data: Dataset) -> Narrowing:
    narrowing = Narrowing(data)
    narrowing.respell(_legal_text, lambda text: _legal_text(text).strip(_BLANKS))
    return narrowing


def losses(data: Dataset) -> dict[str, str]:
    return _narrow_data(data).losses


def write(data: Dataset, stream: BinaryIO) -> None:
    stream.writelines(f"{line}\n".encode() for line in _lines(with_exact_dates(_narrow_data(data).data)))


def _lines(data: Dataset) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield f'<dataset name="{data.relation.translate(_ESCAPES)}">\n<header>'
    yield from _declarations(data.attributes, data.class_index)
    yield "</header>\n<body>"
    yield from _instances(data)
    yield "</body>\n</dataset>"


def _declarations(attributes: Sequence[Attribute], class_index: int = -1) -> Iterator[str]:
    yield "<attributes>"
    for column, a in enumerate(attributes):
        fields, inside = f'name="{a.name.translate(_ESCAPES)}" type="{a.type}"', ""
        if column == class_index:
            fields += ' class="yes"'
        if a.type == "date":
            fields += f' format="{a.date_format.translate(_ESCAPES)}"'
        if a.type == "nominal":
            labels = "".join(f"<label>{label.translate(_ESCAPES)}</label>" for label in a.values)
            inside += f"<labels>{labels}</labels>"
        if a.weight != 1:
            weight = number_text(float(a.weight))
            inside += f'<metadata><property name="weight">{weight}</property></metadata>'
        if a.type == "relational":
            inside += "\n".join(_declarations(a.attributes))
        yield f"<attribute {fields}>{inside}</attribute>"
    yield "</attributes>"


def _instances(data: Dataset) -> Iterator[str]:
    yield "<instances>"
    for columns, words, weight in rows_of(data):
        fields = "" if columns is None else ' type="sparse"'
        if weight != 1:
            fields += f' weight="{number_text(weight)}"'
        indices = [f' index="{column + 1}"' for column in columns] if columns else [""] * len(words)
        yield f"<instance{fields}>{''.join(map(_value, indices, words))}</instance>"
    yield "</instances>"


def _value(index: str, word: Word) -> str:
    if word is None:
        return f'<value{index} missing="yes"/>'
    inside = word.translate(_ESCAPES) if isinstance(word, str) else "".join(_instances(word))
    return f"<value{index}>{inside}</value>"

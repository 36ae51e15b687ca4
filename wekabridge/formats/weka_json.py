"""Weka's JSON.

Weka's saver puts ARFF quotes round text, which its loader takes off labels but not off strings or dates.
So text is written here without them, and `"verbatim": true` in the header, which Weka ignores, says so.
"""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, TypeVar

import numpy as np

from wekabridge.data.attribute import DEFAULT_DATE_FORMAT, Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.tokens import token_value
from wekabridge.formats.arff.values import sparse_index
from wekabridge.formats.encodings import as_utf8
from wekabridge.formats.files import blamed_on
from wekabridge.formats.narrowing import Narrowing
from wekabridge.formats.words import Row, TableBuilder, declare_attribute, rows_of, with_exact_dates

T = TypeVar("T")

_BACKSLASH = "@@-@@"  # Weka's stand-in for one; it misreads JSON's own escape
_QUESTION_MARK = "'?'"  # as text, since a bare one is missing
# Weka knows no \u escape, so other control characters stay as they are.
_ESCAPES = str.maketrans(
    {"\\": _BACKSLASH, '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\b": r"\b", "\f": r"\f"}
)
_QUOTED = re.compile(r"'(?:[^'\\]|\\.)*+'", re.DOTALL)
_JSON_NAMES = {dict: "an object", list: "a list", str: "text", float: "a number", bool: "true or false"}


def _field(parent: Any, key: str, kind: type[T], default: T | None = None) -> T:
    value = parent.get(key, default) if isinstance(parent, dict) else None
    if not isinstance(value, kind):
        raise DataError(f'expected {_JSON_NAMES[kind]} under "{key}", as in the JSON that Weka saves.')
    return value


def _restore_backslashes(text: str) -> str:
    return text.replace(_BACKSLASH, "\\")


def _texts(parent: Any, key: str) -> list[str]:
    texts = _field(parent, key, list)
    if not all(isinstance(text, str) for text in texts):
        raise DataError(f'each of the "{key}" must be text in double quotes, even a number.')
    return [_restore_backslashes(text) for text in texts]


def _weight(parent: Any) -> float:
    weight = _field(parent, "weight", float, 1.0)
    return 1.0 if math.isnan(weight) else weight


def _attribute(entry: Any) -> Attribute:
    name, kind = _restore_backslashes(_field(entry, "name", str)), _field(entry, "type", str)
    if kind == "relational":
        raise DataError(f"{name} is relational, and Weka's JSON has no such type. Use ARFF or XRFF.")
    labels = _texts(entry, "labels") if kind == "nominal" else []
    pattern = _field(entry, "dateformat", str, DEFAULT_DATE_FORMAT) if kind == "date" else DEFAULT_DATE_FORMAT
    values = ["?" if label == _QUESTION_MARK else label for label in labels]
    return declare_attribute(
        name, kind, values=values, date_format=_restore_backslashes(pattern), weight=_weight(entry)
    )


def _word(text: str, verbatim: bool) -> str | None:
    if text == "?":
        return None
    if text != _QUESTION_MARK and (verbatim or not _QUOTED.fullmatch(text)):
        return text
    text = re.sub(r"(\\u001E)|\\.", lambda escape: "\x1e" if escape[1] else escape[0], text)
    return token_value(text.encode(errors="replace"))


def _row(entry: Any, verbatim: bool) -> Row:
    texts, columns = _texts(entry, "values"), None
    if _field(entry, "sparse", bool, False):
        if not all(":" in text for text in texts):
            raise DataError('each value of a sparse row must read "index:value".')
        columns = [sparse_index(text.partition(":")[0]) for text in texts]
        texts = [text.partition(":")[2] for text in texts]
    return Row(columns, [_word(text, verbatim) for text in texts], _weight(entry))


def _table(document: Any) -> Dataset:
    header = _field(document, "header", dict)
    entries, verbatim = _field(header, "attributes", list), _field(header, "verbatim", bool, False)
    relation = _restore_backslashes(_field(header, "relation", str, ""))
    table = TableBuilder(relation, [_attribute(entry) for entry in entries])
    table.add_each(_field(document, "data", list), lambda entry: _row(entry, verbatim))
    classes = [column for column, entry in enumerate(entries) if entry.get("class") is True]
    return table.take().with_class(classes[-1] if classes else -1)


def read(content: bytes, source: str, encoding: str | None) -> Dataset:
    text = as_utf8(content, source, encoding).decode()
    try:
        with blamed_on(source):
            return _table(json.loads(text, strict=False, parse_int=float))
    except json.JSONDecodeError as error:
        raise FormatError(f"this is not valid JSON ({error.msg}).", source, error.lineno) from None
    except RecursionError:
        raise FormatError("this is nested far deeper than the JSON that Weka saves.", source) from None


def _writable_text(text: str) -> str:
    """Unicode text in which nothing but a backslash reads as one."""
    text = text.encode(errors="replace").decode()
    return text if _restore_backslashes(text.replace("\\", _BACKSLASH)) == text else text.replace("-", "_")


def _narrow_data(data: Dataset) -> Narrowing:
    narrowing = Narrowing(data)
    narrowing.drop_bags()
    narrowing.respell(_writable_text, lambda text: '"?"' if text == _QUESTION_MARK else _writable_text(text))
    if not np.isfinite(np.append(data.weights, [a.weight for a in data.attributes])).all():
        narrowing.lose("weights", "the infinite weights, which become 1")
    return narrowing


def losses(data: Dataset) -> dict[str, str]:
    return _narrow_data(data).losses


def write(data: Dataset, stream: BinaryIO) -> None:
    stream.writelines(piece.encode() for piece in _pieces(with_exact_dates(_narrow_data(data).data)))


def _string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _value(word: Any, prefix: str = "") -> str:
    return _string(prefix + ("?" if word is None else _QUESTION_MARK if word == "?" else word))


def _weight_field(weight: float) -> str:
    # Weka needs the decimal point, and takes no exponent without one.
    digits = np.format_float_positional(float(weight) if math.isfinite(weight) else 1.0, trim="0")
    return f'"weight": {digits}'


def _declaration(attribute: Attribute, is_class: bool) -> str:
    fields = f'"name": {_string(attribute.name)}, "type": "{attribute.type}", "class": {json.dumps(is_class)}'
    if attribute.type == "nominal":
        fields += f', "labels": [{", ".join(map(_value, attribute.values))}]'
    if attribute.type == "date":
        fields += f', "dateformat": {_string(attribute.date_format)}'
    return f"{{{fields}, {_weight_field(attribute.weight)}}}"


def _pieces(data: Dataset) -> Iterator[str]:
    yield f'{{"header": {{"relation": {_string(data.relation)}, "verbatim": true, "attributes": [\n'
    yield ",\n".join(_declaration(a, i == data.class_index) for i, a in enumerate(data.attributes))
    yield '\n]}, "data": ['
    for number, (columns, words, weight) in enumerate(rows_of(data)):
        values = map(_value, words, [f"{column}:" for column in columns]) if columns else map(_value, words)
        fields = f'"sparse": {"false" if columns is None else "true"}, {_weight_field(weight)}'
        yield f'{"," if number > 0 else ""}\n{{{fields}, "values": [{", ".join(values)}]}}'
    yield "\n]}\n"

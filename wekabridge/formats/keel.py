"""KEEL's files, which are read by turning them into ARFF line for line.

They declare a range straight after a type, list their @inputs and @outputs, write <null> for a missing
value, and quote nothing. Other programs give the extension .dat to separated values.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError, did_you_mean
from wekabridge.formats import arff, csv
from wekabridge.formats.arff.spelling import token
from wekabridge.formats.inference.choices import Choices

if TYPE_CHECKING:
    from wekabridge.formats.inference.sheet import Sheet

_ROLES = re.compile(r"(?im)^[ \t]*@(input|output)s?\b([^\n]*)")
_RANGED_TYPE = re.compile(r"(?im)^([ \t]*@attribute\b[^\n]*?\b(?:real|integer|numeric))\[")
_LABELS = re.compile(r"(?im)^([ \t]*@attribute\b[^\n{]*\{)([^\n]*)(?=\})")
_NULL = re.compile(r"(?im)(?<![^,\s])<null>(?![^,\s])")


def read_table(content: bytes, source: str, choices: Choices) -> Dataset | Sheet:
    if b"@attribute" not in content[: 1 << 20].replace(b"\0", b"").lower():
        return csv.read_table(content, source, choices)
    text = re.sub(r"\r\n?", "\n", arff.utf8_of(content, source, choices.encoding).decode())
    keyword = re.search(r"(?im)^[ \t]*@data\b", text)
    header, rows = (text[: keyword.end()], text[keyword.end() :]) if keyword else (text, "")
    roles = {role.lower(): _fields(names) for role, names in _ROLES.findall(header)}
    header = _RANGED_TYPE.sub(r"\1 [", _ROLES.sub("", header))
    rows = _NULL.sub("?", rows)
    labels = (label for _, declared in _LABELS.findall(header) for label in _fields(declared))
    if roles and any(_arff_field(label) != label for label in labels):
        header = _LABELS.sub(lambda match: match[1] + _arff_fields(match[2]), header)
        rows = "\n".join(line if line.startswith("%") else _arff_fields(line) for line in rows.split("\n"))
    return _in_roles(arff.loads(header + rows, source), roles, source)


def _fields(text: str) -> list[str]:
    return [field.strip() for field in text.split(",")] if text.strip() else []


def _arff_field(field: str) -> str:
    is_quoted = len(field) > 1 and field[0] == field[-1] in "'\""
    return field if is_quoted or field in ("", "?") else token(field)


def _arff_fields(text: str) -> str:
    return ",".join(map(_arff_field, _fields(text)))


def _in_roles(data: Dataset, roles: dict[str, list[str]], source: str) -> Dataset:
    """The data with the first output as its class.

    Other outputs, and attributes that are no inputs, become targets.
    """
    names = data.names
    listed = {role: [name.strip("'\"") for name in given] for role, given in roles.items()}
    for role, given in listed.items():
        if unknown := [name for name in given if name not in names]:
            cause = f"@{role}s names '{unknown[0]}', which is no attribute.{did_you_mean(unknown[0], names)}"
            raise FormatError(cause, source)
    outputs = listed.get("output", [])
    inputs = listed.get("input") or [name for name in names if name not in (outputs or names[-1:])]
    targets = list(dict.fromkeys([*outputs, *(name for name in names if name not in inputs)]))
    if len(targets) > 1:
        data = data.take_columns([*(name for name in names if name not in targets), *targets])
        data = data.replace(relation=f"{data.relation.replace(':', '')}: -C -{len(targets)}")
    return data.with_class(targets[0]) if targets else data

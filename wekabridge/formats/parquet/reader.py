"""From Parquet to a Dataset, under the header in its metadata or else by its own types."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wekabridge.arrays import Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.dates import iso_pattern
from wekabridge.data.frames.columns import Column, look_up_cells
from wekabridge.data.frames.from_frames import Encoded
from wekabridge.data.frames.tables import check_distinct
from wekabridge.data.origin import Origin
from wekabridge.errors import FormatError, warn
from wekabridge.formats.files import blamed_on, stem_of
from wekabridge.formats.inference import guesses, labels, numbers
from wekabridge.formats.inference.arrow import Levels, among
from wekabridge.formats.inference.choices import Choices, class_among, columns
from wekabridge.formats.inference.sheet import distinct_names
from wekabridge.formats.parquet.lists import LIST_NAMES, is_stored, join_lists
from wekabridge.formats.parquet.metadata import MOST_CELLS, Metadata, metadata_of

_GROUP_CELLS = 1 << 23


def _levels(column: Any) -> Levels:
    texts = column.cast(pa.string())
    levels, codes = Levels.of(texts.drop_null()), np.full(len(texts), -1)
    codes[texts.is_valid().to_numpy()] = levels.codes
    return Levels(codes, levels.texts)


def _nominal(column: Any, attribute: Attribute) -> Encoded:
    """The column under an attribute, which gains any new label: another program may have changed rows."""
    levels = _levels(column)
    texts = levels.texts.to_pylist()
    code_of = {label: code for code, label in enumerate(dict.fromkeys([*attribute.values, *texts]))}
    cells = look_up_cells(levels.codes, [code_of[text] for text in texts])
    return Encoded(replace(attribute, values=tuple(code_of)), cells)


def _bags(column: Any, attribute: Attribute, source: str) -> Encoded:
    from wekabridge.formats.arff import loads

    _, cells, texts, _ = labels.strings(attribute.name, _levels(column))
    empty = Dataset.from_attributes(attribute.name, attribute.attributes)
    bags = [loads(text, f"{source}, a bag of {attribute.name}") if text else empty for text in texts or ()]
    return Encoded(attribute, cells, [bag.replace(attributes=attribute.attributes) for bag in bags])


def _numbers(column: Any) -> Any:
    """Integers and decimals as doubles, or None if they are identifiers that would lose a digit."""
    if pa.types.is_floating(column.type) or pa.types.is_null(column.type):
        return column.cast(pa.float64()).to_numpy()
    texts = column.cast(pa.string()).fill_null("nan")
    values = texts.cast(pa.float64()).to_numpy()
    return None if numbers.has_identifiers(texts, values) else values


def _column(name: str, column: Any, noted: Attribute | None, is_class: bool, source: str) -> Encoded:
    kind, types = column.type, pa.types
    if types.is_timestamp(kind) or types.is_date(kind):
        cells = Column(name, column.to_numpy()).dates()
        own = Attribute(name, "date", date_format=iso_pattern(cells))
        return Encoded(noted if noted and noted.type == "date" else own, cells)
    numeric = (
        types.is_floating(kind) or types.is_integer(kind) or types.is_decimal(kind) or types.is_null(kind)
    )
    if numeric and (cells := _numbers(column)) is not None:
        if is_class and not noted and guesses.are_class_codes(cells):
            warn(guesses.class_codes_note(name), source=source)
            return labels.nominal(name, labels.levels_of_numbers(cells), verbatim=True)
        return Encoded(noted if noted and noted.type == "numeric" else Attribute(name), cells)
    if noted and noted.type == "relational":
        return _bags(column, noted, source)
    if noted and noted.type == "nominal":
        return _nominal(column, noted)
    if types.is_dictionary(kind):
        declared = [
            label for chunk in column.chunks for label in chunk.dictionary.cast(pa.string()).to_pylist()
        ]
        return _nominal(column, Attribute(name, "nominal", tuple(declared)))
    try:
        levels = _levels(column)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        cause = f"{name} holds {kind}, which no attribute can. Give --drop {name!r}."
        if name in LIST_NAMES:
            cause += " If it lists sparse cells, the file has lost its header: read the original instead."
        raise FormatError(cause, source) from None
    if noted and noted.type == "string":
        return labels.strings(name, levels)._replace(attribute=noted)
    levels = levels.keep_texts(~among(levels.texts, ["?"]))
    if not is_class and (numeric or guesses.is_free_text(levels.texts.to_pylist(), levels.n_present)):
        return labels.strings(name, levels)
    return labels.nominal(name, levels, verbatim=True)._replace(plain_text=not types.is_boolean(kind))


def _pandas_index(schema: Any) -> list[Any]:
    """The names of the columns that hold it, or for evenly spaced numbers a dict of their range."""
    try:
        return list(schema.pandas_metadata["index_columns"])
    except (ValueError, TypeError, KeyError):
        return []


def _index_and_others(schema: Any, metadata: Metadata, source: str) -> tuple[list[str], list[str]]:
    """The index that pandas stored, unless it is row numbers; and the columns that are not about the rows."""
    index, others, labelled = [], [], _pandas_index(schema)
    for field in schema:
        unnamed = field.name.startswith("__index_level_")
        if unnamed and pa.types.is_integer(field.type) and not _is_period(field):
            warn("pandas' index has whole numbers and no name, and is left out.", source=source)
        elif unnamed or field.name in labelled:
            index.append(field.name)
        elif field.name not in (metadata.weight_column, metadata.sparse_column, *metadata.list_columns):
            others.append(field.name)
    return index, others


def _named_ranges(schema: Any, n_rows: int) -> dict[str, Any]:
    ranges = {}
    for entry in _pandas_index(schema):
        if isinstance(entry, dict) and entry.get("name") is not None:
            with suppress(KeyError, TypeError, ValueError):
                if len(numbers := range(entry["start"], entry["stop"], entry["step"])) == n_rows:
                    ranges[str(entry["name"])] = pa.chunked_array([pa.array(numbers, pa.int64())])
    return ranges


def _is_period(field: Any) -> bool:
    """Whether a field holds pandas' periods.

    Arrow knows the type only once pandas has told it, and until then gives a count of periods.
    """
    known = getattr(field.type, "extension_name", "").encode()
    return b"pandas.period" in (known, (field.metadata or {}).get(b"ARROW:extension:name"))


def _columns(file: Any, names: list[str]) -> Iterator[Any]:
    """The columns of these names, read a few at a time so that sparse data is never dense as a whole."""
    step = 1 + _GROUP_CELLS // max(file.metadata.num_rows, 1)
    for start in range(0, len(names), step):
        table = file.read(names[start : start + step], use_threads=False)
        yield from map(table.column, names[start : start + step])


def _sparse_matrix(stored: list[tuple[Ints, Floats]], n_rows: int) -> Any:
    from scipy.sparse import csc_array

    rows, values = map(np.concatenate, zip(*stored, strict=True))
    starts = np.cumsum([0, *(len(column) for column, _ in stored)])
    return csc_array((values, rows, starts), shape=(n_rows, len(stored))).tocsr()


def _read_columns(file: Any, metadata: Metadata, source: str, choices: Choices) -> Dataset:
    schema, n_rows = file.schema_arrow, file.metadata.num_rows
    index, others = _index_and_others(schema, metadata, source)
    ranges = _named_ranges(schema, n_rows)
    if not others:
        raise FormatError("it has no columns.", source)
    check_distinct(stored_names := [*index, *others])
    index = [*ranges, *(re.sub(r"^__index_level_\d+__$", "index", name) for name in index)]
    names = distinct_names([*others, *index])
    names = names[len(others) :] + others
    for name in names[: len(index)]:
        note = f"{name} was pandas' index, and comes first. To leave it out, give --drop {name!r}."
        warn(note, source=source)
    if n_rows * (1 if metadata.sparse else len(names)) > MOST_CELLS:
        raise FormatError(f"it has more than {MOST_CELLS:,} cells. Split it into smaller files.", source)
    noted = {a.name: a for a in metadata.attributes}
    dropped = set(columns(choices.drop, names, optional=True))
    unread = dropped - set(columns(choices.keep, names, optional=True))
    typed = [
        name
        for kind in ("numeric", "nominal", "string")
        for name in columns(getattr(choices, kind), names, optional=True)
    ]
    target = None if noted else class_among(names, dropped, choices.class_attribute)
    target = None if target in typed else target
    attributes, pools, stored, plain_text = [], {}, [], set()
    cells = np.empty((0 if metadata.sparse else n_rows, len(names)))
    arrays = chain(ranges.values(), _columns(file, stored_names))
    for at, (name, values) in enumerate(zip(names, arrays, strict=True)):
        if name in unread:  # it may be of a type that cannot be read
            values = pa.chunked_array([pa.nulls(n_rows)])
        elif pa.types.is_duration(values.type) or (
            at >= len(ranges) and _is_period(schema.field(stored_names[at - len(ranges)]))
        ):
            cause = f"{name} holds periods or durations. Save them as dates, numbers or text"
            raise FormatError(f"{cause}, or give --drop {name!r}.", source)
        column = _column(name, values, noted.get(name), name == target, source)
        attributes.append(column.attribute)
        if column.plain_text:
            plain_text.add(name)
        if column.pool is not None:
            pools[at] = column.pool
        if metadata.sparse:
            rows = np.flatnonzero(is_stored(column.cells))
            stored.append((rows, column.cells[rows]))
        else:
            cells[:, at] = column.cells
    extras = [name for name in (metadata.weight_column, metadata.sparse_column) if name in schema.names]
    by_row: dict[str | None, Any] = {name: np.array(file.read([name])[name]) for name in extras if name}
    return Dataset(
        metadata.relation,
        attributes,
        _sparse_matrix(stored, n_rows) if metadata.sparse else cells,
        weights=by_row.get(metadata.weight_column),
        class_index=names.index(metadata.class_name) if metadata.class_name in names else -1,
        pools=pools,
        sparse_rows=by_row.get(metadata.sparse_column, np.full(n_rows, metadata.sparse)),
        origin=Origin(plain_text=frozenset(plain_text)),
    )


def _read(file: Any, source: str, choices: Choices) -> Dataset:
    metadata = metadata_of(file.schema_arrow, source) or Metadata(stem_of(Path(source)))
    if not metadata.list_columns:
        return _read_columns(file, metadata, source, choices)
    own = _read_columns(file, metadata, source, Choices())  # the user's numbers count the listed ones too
    with blamed_on(source):
        return join_lists(own, file, metadata)


def read_table(content: bytes, source: str, choices: Choices) -> Dataset:
    try:
        return _read(pq.ParquetFile(pa.BufferReader(content)), source, choices)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise FormatError(f"this is not a Parquet file, or it is damaged ({error}).", source) from None

"""From a Dataset to Parquet."""

from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wekabridge.arrays import Floats, codes_of
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.tables import check_distinct
from wekabridge.data.frames.to_frames import datetimes
from wekabridge.errors import DataError
from wekabridge.formats.inference.export import dense_parts
from wekabridge.formats.inference.sheet import distinct_names
from wekabridge.formats.parquet.lists import LIST_NAMES, needs_lists, split_off_lists
from wekabridge.formats.parquet.metadata import MOST_CELLS, Metadata


def losses(data: Dataset) -> dict[str, str]:
    return {}


def _texts(data: Dataset, column: int) -> Any:
    """What the cells of a column point to. A bag is written as ARFF text."""
    texts: Any = data.pools.get(column, data.attributes[column].values)
    if data.attributes[column].type == "relational":
        from wekabridge.formats.arff import dumps

        texts = map(dumps, texts)
    return pa.array(list(texts), pa.string())


def _array(attribute: Attribute, cells: Floats, texts: Any) -> Any:
    missing = np.isnan(cells)
    if attribute.type == "numeric":
        return pa.array(cells, mask=missing)
    if attribute.type == "date":
        return pa.array(datetimes(cells).astype("datetime64[us]"), mask=missing)
    codes = pa.array(codes_of(cells), pa.int32(), mask=missing)
    return pa.DictionaryArray.from_arrays(codes, texts) if attribute.type == "nominal" else texts.take(codes)


def write(data: Dataset, stream: BinaryIO) -> None:
    names = data.names
    check_distinct(names)
    weight, sparse, *list_names = distinct_names([*names, "weight", "sparse", *LIST_NAMES])[-4:]
    own, lists = split_off_lists(data) if needs_lists(data) else (data, [])
    metadata = Metadata(
        data.relation,
        data.attributes,
        data.class_attribute.name,
        weight if np.any(data.weights != 1) else None,
        bool(data.sparse_rows.any()),
        sparse if data.sparse_rows.any() and not data.sparse_rows.all() else None,
        tuple(list_names) if lists else (),
    )
    if len(data) * (1 if metadata.sparse else len(names)) > MOST_CELLS:
        raise DataError(
            f"a file of over {MOST_CELLS:,} cells could not be read back. "
            "Split the data or, if it is mostly zeros, keep its rows sparse."
        )
    texts = [_texts(own, column) for column in range(len(own.attributes))]

    def table(part: Dataset, first_row: int) -> Any:
        arrays = dict(zip(own.names, map(_array, own.attributes, part.cells.T, texts), strict=True))
        for name, column in zip(metadata.list_columns, lists, strict=True):
            arrays[name] = column.slice(first_row, len(part))
        extras = {metadata.weight_column: part.weights, metadata.sparse_column: part.sparse_rows}
        return pa.table(arrays | {name: values for name, values in extras.items() if name})

    schema = table(own.header(), 0).schema.with_metadata(metadata.to_metadata())
    with pq.ParquetWriter(stream, schema) as writer:
        n_written = 0
        for part in dense_parts(own):
            writer.write_table(table(part, n_written))
            n_written += len(part)

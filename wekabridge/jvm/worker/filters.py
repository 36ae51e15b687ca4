"""Running any filter. A fitted one lives in the parent as bytes, so that no batch affects a later one."""

from typing import Any

from jpype import JClass

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.jvm.worker.models import configured, reported_options
from wekabridge.jvm.worker.streams import from_bytes, to_bytes
from wekabridge.jvm.worker.tables import from_instances, to_instances

_FILTER = "weka.filters.Filter"


def _table(data: Dataset, has_class: bool) -> Any:
    table = to_instances(data)
    if not has_class:
        table.setClassIndex(-1)
    return table


def _filtered(filter: Any, table: Any) -> Dataset:
    output = JClass(_FILTER).useFilter(table, filter)
    if not output.numAttributes():
        raise DataError(f"{filter.getClass().getSimpleName()} leaves no attribute.")
    return from_instances(output)


def fit(
    classname: str, options: list[str], data: Dataset, has_class: bool
) -> tuple[tuple[str, ...], bytes, Dataset]:
    """Return the options as Weka reports them, the fitted filter, and what it makes of its first batch."""
    filter, table = configured(classname, options, _FILTER), _table(data, has_class)
    filter.setInputFormat(table)
    rows = _filtered(filter, table)
    return reported_options(filter), to_bytes(filter), rows


def transform(serialized: bytes, data: Dataset, has_class: bool) -> Dataset:
    return _filtered(from_bytes(serialized), _table(data, has_class))

"""Running any filter. A fitted one lives in the parent as bytes, so that no batch affects a later one."""

from typing import Any

import numpy as np
from jpype import JClass

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.jvm.worker.java import field_of
from wekabridge.jvm.worker.models import configure_scheme, reported_options
from wekabridge.jvm.worker.streams import from_bytes, to_bytes
from wekabridge.jvm.worker.tables import from_instances, to_instances, to_matrix

_FILTER = "weka.filters.Filter"


def _table(data: Dataset, has_class: bool) -> Any:
    table = to_instances(data)
    if not has_class:
        table.setClassIndex(-1)
    return table


def _use_filter(filter: Any, table: Any) -> Dataset:
    output = JClass(_FILTER).useFilter(table, filter)
    if not output.numAttributes():
        raise DataError(f"{filter.getClass().getSimpleName()} leaves no attribute.")
    return from_instances(output)


def fit(
    classname: str, options: list[str], data: Dataset, has_class: bool
) -> tuple[tuple[str, ...], bytes, Dataset]:
    """Return the options as Weka reports them, the fitted filter, and what it makes of its first batch."""
    filter, table = configure_scheme(classname, options, _FILTER), _table(data, has_class)
    filter.setInputFormat(table)
    rows = _use_filter(filter, table)
    return reported_options(filter), to_bytes(filter), rows


def transform(serialized: bytes, data: Dataset, has_class: bool) -> Dataset:
    return _use_filter(from_bytes(serialized), _table(data, has_class))


def eigenpairs(data: Dataset, standardize: bool) -> tuple[Floats, Floats]:
    """The eigenvalues of Weka's PrincipalComponents, ascending, and a column for each one's vector."""
    pca, table = JClass("weka.filters.unsupervised.attribute.PrincipalComponents")(), to_instances(data)
    pca.setCenterData(not standardize)
    pca.setMaximumAttributes(1)  # it finds every vector all the same, and its output is not needed
    pca.setInputFormat(table)
    JClass(_FILTER).useFilter(table, pca)
    # The filter has no method that gives its eigenvectors.
    values = np.array(field_of(pca.getClass(), "m_Eigenvalues").get(pca), np.float64)
    return values, to_matrix(field_of(pca.getClass(), "m_Eigenvectors").get(pca), len(values))

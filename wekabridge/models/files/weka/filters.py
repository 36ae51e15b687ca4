"""The filters inside a FilteredClassifier."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.data.dataset import Dataset
from wekabridge.filters.columnwise import FittedDiscretize, FittedReplacement
from wekabridge.filters.encoding import plain_encoding
from wekabridge.filters.fitted import FittedFilter
from wekabridge.filters.pca import FittedPCA
from wekabridge.models.files.checks import label_counts
from wekabridge.models.files.faults import NeedsWeka
from wekabridge.models.files.java.objects import Object
from wekabridge.models.files.weka.headers import header_from
from wekabridge.models.files.weka.schemes import filter_text
from wekabridge.models.filter_options import WEKA_FILTERS


def _floats(array: Any) -> Floats:
    return np.array(array, np.float64)


def _unscaled(sources: Ints, fills: Floats) -> dict[str, Any]:
    """The encoding that takes these attributes as they are."""
    width = len(sources)
    return {
        "sources": sources,
        "labels": np.full(width, -1),
        "fills": fills,
        "means": np.zeros(width),
        "scales": np.ones(width),
        "n_rows": 0,  # the file does not say
    }


def _inputs(header: Dataset) -> Ints:
    return np.delete(np.arange(len(header.attributes)), header.class_index)


def _replacement(filter: Object, header: Dataset, **common: Any) -> FittedFilter:
    sources = _inputs(header)
    fills = _floats(filter["m_ModesAndMeans"])[sources]
    return FittedReplacement(header=header, **_unscaled(sources, fills), **common)


def _discretize(filter: Object, header: Dataset, **common: Any) -> FittedFilter:
    columns, points = filter["m_DiscretizeCols"], list(filter["m_CutPoints"])
    chosen = ((columns["m_SelectFlags"] != 0) != columns["m_Invert"]) & (label_counts(header) < 0)
    sources, binned, cuts = list[int](), list[int](), [np.empty(0)]
    for source in _inputs(header).tolist():
        if not chosen[source]:
            sources.append(source)
            continue
        own = np.empty(0) if points[source] is None else _floats(points[source])
        for part in own[:, None] if filter["m_MakeBinary"] and len(own) else [own]:
            binned.append(len(sources))
            sources.append(source)
            cuts.append(part)
    return FittedDiscretize(
        header=header,
        binned=np.array(binned, np.int64),
        starts=np.cumsum(list(map(len, cuts))),
        cuts=np.concatenate(cuts),
        **_unscaled(np.array(sources, np.int64), np.full(len(sources), np.nan)),
        **common,
    )


def _pca(filter: Object, header: Dataset, **common: Any) -> FittedFilter:
    encoding, kept = (
        plain_encoding(header),
        filter["m_AttributeFilter"]["m_SelectedAttributes"].astype(np.int64),
    )
    kept -= kept > (encoding.sources < header.class_index).sum()  # Weka counts the class among the columns
    scaler = filter["m_centerFilter" if filter["m_center"] else "m_standardizeFilter"]
    deviations = _floats(scaler.get("m_StdDevs", np.ones(len(kept))))
    order, n_outputs = filter["m_SortedEigens"][::-1], len(common["output_header"].attributes) - 1
    return FittedPCA(
        header=header,
        sources=encoding.sources[kept],
        labels=encoding.labels[kept],
        fills=_floats(filter["m_ReplaceMissingFilter"]["m_ModesAndMeans"])[encoding.sources[kept]],
        means=_floats(scaler["m_Means"]),
        scales=np.where(deviations > 0, deviations, 1.0),
        n_rows=int(filter["m_NumInstances"]),
        eigenvalues=_floats(filter["m_Eigenvalues"])[order],
        loadings=np.ascontiguousarray(filter["m_Eigenvectors"].table(len(order))[:, order[:n_outputs]]),
        name_terms=int(filter["m_MaxAttrsInName"]),
        **common,
    )


_READERS: dict[str, Callable[..., FittedFilter]] = {
    f"{WEKA_FILTERS}.PrincipalComponents": _pca,
    f"{WEKA_FILTERS}.ReplaceMissingValues": _replacement,
    f"{WEKA_FILTERS}.Discretize": _discretize,
    "weka.filters.supervised.attribute.Discretize": _discretize,
}


def read_filter_of(model: Object, old: bool) -> FittedFilter:
    """Its `output_header` is that of the classifier behind it."""
    filter = model["m_Filter"]
    if filter.classname not in _READERS:
        raise NeedsWeka(filter.classname)
    if model.get("m_ReorderOriginal") or model.get("m_ReorderFiltered"):
        raise NeedsWeka("attributes that were resampled by their weights")
    header = header_from(
        filter["m_InputFormat"], filter["m_ClassIndex"] if filter.get("m_IgnoreClass") else None
    )
    made = header_from(model["m_FilteredInstances"])
    if made.class_attribute.values != header.class_attribute.values:
        raise NeedsWeka("a filter that changes the class")
    return _READERS[filter.classname](filter, header, scheme=filter_text(filter, old), output_header=made)

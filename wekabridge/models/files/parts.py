"""The parts of a model as a .wbm file holds them: each field by name, in a type of the format's own."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.origin import ColumnNames, Origin
from wekabridge.filters.fitted import FittedFilter
from wekabridge.metrics.by_class import ClassFigures
from wekabridge.metrics.figures import SUMMARY_FIGURES, Metrics
from wekabridge.models.files.faults import require
from wekabridge.trees.tree import NODE, Tree

Entry = dict[str, Any]

_NODE_FIELDS = {
    "test": "u1",
    "attribute": "u4",
    "threshold": "f8",
    "child": "u4",
    "branches": "i4",
    "routes": "i4",
    "empty": "u1",
    "label": "i4",
    "weight": "f8",
    "error": "f8",
    "share": "f8",
    "divisor": "f8",
}
_ATTRIBUTE_FIELDS = ("name", "type", "values", "date_format", "weight")
_FILTER_ARRAYS: dict[Any, str] = {Ints: "i8", Floats: "f8"}


def array_in(entry: Entry, name: str, kind: str) -> NDArray[Any]:
    array: NDArray[Any] = entry[name]
    require(isinstance(array, np.ndarray) and array.dtype == kind, f"'{name}' is not an array of {kind}")
    return array


def header_entry(header: Dataset) -> Entry:
    attributes = [
        {name: getattr(a, name) for name in _ATTRIBUTE_FIELDS} | {"weight": float(a.weight)}
        for a in header.attributes
    ]
    return {"relation": header.relation, "class_index": header.class_index, "attributes": attributes}


def header_from(entry: Entry) -> Dataset:
    attributes = [Attribute(**{name: a[name] for name in _ATTRIBUTE_FIELDS}) for a in entry["attributes"]]
    cells = np.empty((0, len(attributes)))
    return Dataset(entry["relation"], attributes, cells, class_index=entry["class_index"])


def origin_entry(origin: Origin) -> Entry:
    return {name: getattr(origin, name) for name in ("missing", "decimal_comma", "column_names")}


def origin_from(entry: Entry) -> Origin:
    require(entry["column_names"] in get_args(ColumnNames), "its columns have an unknown kind of name")
    missing = tuple(map(str, entry.get("missing", ())))
    return Origin(missing, bool(entry.get("decimal_comma")), column_names=entry["column_names"])


def trees_entry(trees: Sequence[Tree]) -> Entry:
    """The trees end to end. Each counts its nodes and routes from 0."""
    nodes = {
        name: np.concatenate([tree.nodes[name] for tree in trees]).astype(kind)
        for name, kind in _NODE_FIELDS.items()
    }
    return {
        "n_nodes": np.array([len(tree.nodes) for tree in trees], "i8"),
        "n_routes": np.array([len(tree.routes) for tree in trees], "i8"),
        "nodes": nodes,
        "counts": np.concatenate([tree.counts for tree in trees]).astype("f8"),
        "routes": np.concatenate([tree.routes for tree in trees]).astype("i4"),
        "smoothing": float(trees[0].smoothing),
        "shares_first": bool(trees[0].shares_first),
    }


def trees_from(entry: Entry) -> list[Tree]:
    counts, routes = array_in(entry, "counts", "f8"), array_in(entry, "routes", "i4")
    columns = {name: array_in(entry["nodes"], name, kind) for name, kind in _NODE_FIELDS.items()}
    require(all(c.shape == (len(counts),) for c in columns.values()), "the nodes' fields differ in length")
    nodes = np.zeros(len(counts), NODE)
    for name, column in columns.items():
        nodes[name] = column

    def pieces(array: NDArray[Any], name: str, least: int) -> list[NDArray[Any]]:
        sizes = array_in(entry, name, "i8")
        require(
            sizes.shape == entry["n_nodes"].shape and sizes.size <= len(nodes), "there are too many trees"
        )
        require(
            sum(sizes.tolist()) == len(array) and (sizes >= least).all(), "the trees' sizes do not add up"
        )
        return np.split(array, np.cumsum(sizes)[:-1])

    parts = pieces(nodes, "n_nodes", 1), pieces(counts, "n_nodes", 1), pieces(routes, "n_routes", 0)
    smoothing, shares_first = float(entry["smoothing"]), bool(entry["shares_first"])
    return [
        Tree(nodes=n, counts=c, routes=r, depth=0, smoothing=smoothing, shares_first=shares_first)
        for n, c, r in zip(*parts, strict=True)
    ]


def metrics_entry(metrics: Metrics) -> Entry:
    """Even lone figures are arrays, since JSON has no NaN."""
    entry: Entry = {name: np.array(getattr(metrics, name), "f8") for name in (*SUMMARY_FIGURES, "confusion")}
    for name in ("by_class", "weighted"):
        table = getattr(metrics, name)
        entry[name] = table and {figure: np.array(value, "f8") for figure, value in vars(table).items()}
    return entry


def metrics_from(entry: Entry, labels: tuple[str, ...]) -> Metrics:
    by_class, weighted = entry["by_class"], entry["weighted"]
    return Metrics(
        labels=labels,
        confusion=array_in(entry, "confusion", "f8").reshape(len(labels), len(labels)),
        by_class=by_class and ClassFigures(**{name: array_in(by_class, name, "f8") for name in by_class}),
        weighted=weighted and ClassFigures(**{name: float(weighted[name]) for name in weighted}),
        **{name: float(entry[name]) for name in SUMMARY_FIGURES},
    )


def filter_entry(fitted: FittedFilter) -> Entry:
    entry = {}
    for field in fields(fitted):
        value = getattr(fitted, field.name)
        if field.type in _FILTER_ARRAYS:
            value = value.astype(_FILTER_ARRAYS[field.type])
        entry[field.name] = header_entry(value) if isinstance(value, Dataset) else value
    return entry


def filter_from(entry: Entry, kind: type[FittedFilter]) -> FittedFilter:
    """A field that the file lacks takes its default, so that a later release may add one."""
    values: Entry = {}
    for field in (field for field in fields(kind) if entry.get(field.name) is not None):
        value = entry[field.name]
        if field.type in _FILTER_ARRAYS:
            value = array_in(entry, field.name, _FILTER_ARRAYS[field.type])
        elif field.type in (Dataset, Dataset | None):
            value = header_from(value)
        elif field.type == tuple[str, ...]:
            value = tuple(map(str, value))
        else:
            require(type(value) is field.type, f"the filter's '{field.name}' is of the wrong kind")
        values[field.name] = value
    return kind(**values)

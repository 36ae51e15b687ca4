"""Running any evaluator and search."""

from contextlib import suppress
from typing import Any

import numpy as np
from jpype import JClass

from wekabridge.data.dataset import Dataset
from wekabridge.jvm.worker.java import field_of
from wekabridge.jvm.worker.models import configure_scheme
from wekabridge.jvm.worker.tables import from_instances, to_instances, to_matrix

_PACKAGE = "weka.attributeSelection"

Spec = tuple[str, list[str]]


def _merits_alone(evaluator: Any, table: Any, columns: list[int]) -> list[float]:
    evaluator.buildEvaluator(table)
    merits = []
    for column in columns:
        (subset := JClass("java.util.BitSet")()).set(column)
        merits.append(float(evaluator.evaluateSubset(subset)))
    return merits


def select(evaluator_spec: Spec, search_spec: Spec, data: Dataset) -> dict[str, Any]:
    """The fields of an `Outcome`."""
    evaluator = configure_scheme(*evaluator_spec, f"{_PACKAGE}.ASEvaluation")
    search, table = configure_scheme(*search_spec, f"{_PACKAGE}.ASSearch"), to_instances(data)
    selection = JClass(f"{_PACKAGE}.AttributeSelection")()
    selection.setEvaluator(evaluator)
    selection.setSearch(search)
    selection.SelectAttributes(table)
    columns = np.array(selection.selectedAttributes(), np.int64)[: selection.numberAttributesSelected()]
    found = {"columns": columns, "report": selection.toResultsString(), "ranking": None}
    if isinstance(evaluator, JClass(f"{_PACKAGE}.AttributeTransformer")):
        names = from_instances(evaluator.transformedHeader()).names
        found["new_names"] = tuple(names[column] for column in columns)
    if isinstance(search, JClass(f"{_PACKAGE}.RankedOutputSearch")) and search.getGenerateRanking():
        ranked, merits = to_matrix(selection.rankedAttributes(), 2).T
        return found | {"merits": merits[: len(columns)], "ranking": (ranked.astype(np.int64), merits)}
    with suppress(AttributeError):  # a search that keeps no such figure
        found["subset_merit"] = float(field_of(search.getClass(), "m_bestMerit").get(search))
    # The evaluator has let go of its rows by now.
    fresh = configure_scheme(*evaluator_spec, f"{_PACKAGE}.ASEvaluation")
    return found | {"merits": np.array(_merits_alone(fresh, table, columns.tolist()))}

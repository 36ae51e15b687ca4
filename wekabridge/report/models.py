"""What `train`, `show` and `predict` say of a model and its predictions."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.jvm.classifier import WekaModel
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.training import Model
from wekabridge.models.words import joined


def model_facts(model: Model) -> dict[str, Any]:
    header, learner, filters = model.header, model, []
    while isinstance(learner, FilteredModel):
        filters.append(learner.filter.scheme)
        learner = learner.model
    is_wekas = isinstance(learner, WekaModel)
    inputs = (a for at, a in enumerate(header.attributes) if at != header.class_index)
    return {
        "learner": joined([learner.classname, *learner.options])
        if isinstance(learner, WekaModel)
        else learner.options.scheme,
        "filters": filters,
        "backend": "weka" if is_wekas else "native",
        "tree_size": model.tree_size,
        "class": header.class_attribute.name,
        "labels": header.class_attribute.values,
        "attributes": [{"name": a.name, "type": a.type, "values": a.values} for a in inputs],
    }


def training_text(model: Model, scheme: str, n_rows: int, path: str) -> str:
    size = (
        ""
        if math.isnan(model.tree_size)
        else f" The tree has {model.tree_size:.0f} node{'s' * (model.tree_size != 1)}."
    )
    removal = [model.filter.removal] if isinstance(model, FilteredModel) and model.filter.removal else []
    trained = f"Trained on {n_rows} rows to predict {model.header.class_attribute.name}.{size}"
    trained += f" Weka {model.version} built the model." if model.version else ""
    return "\n".join([scheme, *removal, trained, f"Wrote {path}"])


def prediction_facts(table: Dataset, unseen: Mapping[str, Counter[str]], with_rows: bool) -> dict[str, Any]:
    facts: dict[str, Any] = {"rows": len(table), "unseen": unseen}
    if with_rows:
        names = [attribute.name for attribute in table.attributes]
        facts["predictions"] = [dict(zip(names, map(_plain, row), strict=True)) for row in table.rows()]
    return facts


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.isoformat() if hasattr(value, "isoformat") else value

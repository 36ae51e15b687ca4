"""The registry of native learners."""

from typing import Any

from wekabridge.models.cart import SimpleCartModel
from wekabridge.models.j48 import J48Model
from wekabridge.models.native import NativeModel
from wekabridge.models.nbtree import NBTreeModel
from wekabridge.models.randomized import RandomForestModel, RandomTreeModel
from wekabridge.models.reptree import REPTreeModel

_MODELS: tuple[type[NativeModel[Any]], ...] = (
    J48Model,
    SimpleCartModel,
    RandomTreeModel,
    RandomForestModel,
    REPTreeModel,
    NBTreeModel,
)
LEARNERS = {model.options_type.learner: model for model in _MODELS}

"""The two ways in which Weka 3.6's NBTree differs from the current one, which the native learner follows.

Both grow the same tree. Where 3.6 is the only NBTree at hand, the native model is made to answer as it does.
"""

from typing import Any

from wekabridge.models.nbtree import NBTreeModel
from wekabridge.models.old_weka import OldNBTree

ALLOWANCE = (
    "Weka 3.6's NBTree rounds printed numbers in its own way, and sends a value up to 1e-6 above a threshold "
    "to the first branch. The native NBTree follows the current package, so it was made to do both here."
)


def as_in_version(model: Any, version: str | None) -> Any:
    """`model` itself, unless it is a native NBTree and `version` is 3.6."""
    if not (isinstance(model, NBTreeModel) and (version or "").startswith("3.6.")):
        return model
    old = OldNBTree.restored(model.options, model.header, tree=model.tree, bayes=model.bayes)
    old.fit_seconds = model.fit_seconds
    return old

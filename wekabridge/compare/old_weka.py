"""The two ways in which Weka 3.6's NBTree differs from the current one, which the native learner follows.

Both grow the same tree. Where 3.6 is the only NBTree at hand, the native model is made to answer as it does.
"""

import math
from typing import Any

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.javalike.numbers import double_text
from wekabridge.models.nbtree import NBTreeModel
from wekabridge.trees.nbtree.text import nbtree_text
from wekabridge.trees.sums import EPSILON

ALLOWANCE = (
    "Weka 3.6's NBTree rounds printed numbers in its own way, and sends a value up to 1e-6 above a threshold "
    "to the first branch. The native NBTree follows the current package, so it was made to do both here."
)


def _rounded(x: float, decimals: int) -> str:
    scaled = abs(x) * 10.0**decimals
    if not scaled < 2**63:
        return double_text(x)
    whole, fraction = divmod(math.trunc(scaled + 0.5), 10**decimals)
    sign = "-" * bool(x < 0 and (whole or fraction))
    return f"{sign}{whole}.{fraction:0{decimals}}".rstrip("0").rstrip(".")


@np.errstate(invalid="ignore")  # an infinite threshold stays as it is
def _last_values_near(thresholds: Floats) -> Floats:
    """For each threshold t, the largest x for which x - t < 1e-6, as doubles subtract."""
    low, high = thresholds, thresholds + 2 * EPSILON
    for _ in range(160):
        middle = low + (high - low) / 2
        near = middle - thresholds < EPSILON
        low, high = np.where(near, middle, low), np.where(near, high, middle)
    return low


class _OldNBTree(NBTreeModel):
    def __init__(self, model: NBTreeModel) -> None:
        vars(self).update(vars(model), printed=model.tree)
        self.tree = model.tree._replace(nodes=model.tree.nodes.copy())
        self.tree.nodes["threshold"] = _last_values_near(model.tree.nodes["threshold"])

    def text(self) -> str:
        return nbtree_text(vars(self)["printed"], self.bayes, self.header, _rounded)


def as_in_version(model: Any, version: str | None) -> Any:
    """`model` itself, unless it is a native NBTree and `version` is 3.6."""
    return (
        _OldNBTree(model) if isinstance(model, NBTreeModel) and (version or "").startswith("3.6.") else model
    )

"""The one way up through the layers: a data set, model or result asks `report` to show it.

Notebooks look for methods on the objects themselves. `report` is imported only when one is called.
"""

from importlib import import_module
from typing import Any


def view(module: str) -> Any:
    """A module of `wekabridge.report`."""
    return import_module(f"wekabridge.report.{module}")

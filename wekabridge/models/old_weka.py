"""Models that predict and print as in Weka 3.6."""

from typing import Any

from wekabridge.models.native import NativeModel

OLD_LEARNERS: dict[str, type[NativeModel[Any]]] = {}

"""Weka's learners, filters and file formats for Python.

Names are imported on first use, because scikit-learn alone takes longer to import than Weka takes to train a
small tree. The estimators come from the registry, and `__init__.pyi` lists the rest.
"""

from collections import defaultdict

import lazy_loader

from wekabridge.core.registry import ENTRIES

__version__ = "0.6.0"

_estimators = defaultdict[str, list[str]](list)
for _entry in ENTRIES:
    _estimators[f"{_entry.folder}.estimator"] += _entry.estimator_names
_get_estimator, _, _estimator_names = lazy_loader.attach(__name__, submod_attrs=_estimators)
_get_other, _, _other_names = lazy_loader.attach_stub(__name__, __file__)

__all__ = sorted({*_estimator_names, *_other_names} - {"liac", "progress", "testing"})


def __getattr__(name: str) -> object:
    return _get_estimator(name) if name in _estimator_names else _get_other(name)


def __dir__() -> list[str]:
    return sorted([*_estimator_names, *_other_names])

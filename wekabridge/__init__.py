"""Weka's trees and file formats for Python.

Names are imported on first use, because scikit-learn alone takes longer to import than Weka takes
to train a small tree.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wekabridge import liac as liac
    from wekabridge import progress as progress
    from wekabridge import testing as testing
    from wekabridge.compare.harness import compare as compare
    from wekabridge.data.attribute import Attribute as Attribute
    from wekabridge.data.dataset import Dataset as Dataset
    from wekabridge.errors import DataError as DataError
    from wekabridge.errors import DataWarning as DataWarning
    from wekabridge.errors import FormatError as FormatError
    from wekabridge.errors import OptionError as OptionError
    from wekabridge.errors import WekaBridgeError as WekaBridgeError
    from wekabridge.errors import WekaError as WekaError
    from wekabridge.errors import WekaUnavailableError as WekaUnavailableError
    from wekabridge.estimators.files import load as load
    from wekabridge.estimators.files import save as save
    from wekabridge.estimators.filters import RMPOD as RMPOD
    from wekabridge.estimators.filters import FilteredClassifier as FilteredClassifier
    from wekabridge.estimators.filters import PrincipalComponents as PrincipalComponents
    from wekabridge.estimators.filters import RandomProjection as RandomProjection
    from wekabridge.estimators.learners import J48 as J48
    from wekabridge.estimators.learners import NBTree as NBTree
    from wekabridge.estimators.learners import RandomForest as RandomForest
    from wekabridge.estimators.learners import RandomForestRegressor as RandomForestRegressor
    from wekabridge.estimators.learners import RandomTree as RandomTree
    from wekabridge.estimators.learners import RandomTreeRegressor as RandomTreeRegressor
    from wekabridge.estimators.learners import REPTree as REPTree
    from wekabridge.estimators.learners import REPTreeRegressor as REPTreeRegressor
    from wekabridge.estimators.learners import SimpleCart as SimpleCart
    from wekabridge.estimators.learners import WekaClassifier as WekaClassifier
    from wekabridge.estimators.learners import WekaRegressor as WekaRegressor
    from wekabridge.estimators.parsing import parse_scheme as parse_scheme
    from wekabridge.estimators.splitters import WekaFolds as WekaFolds
    from wekabridge.estimators.splitters import WekaSplit as WekaSplit
    from wekabridge.evaluation.experiments.run import experiment as experiment
    from wekabridge.evaluation.learners import evaluate as evaluate
    from wekabridge.formats.conversion import convert as convert
    from wekabridge.formats.examples import example as example
    from wekabridge.formats.examples import example_names as example_names
    from wekabridge.formats.registry import read as read
    from wekabridge.formats.registry import write as write

__version__ = "0.3.0"

_NAMES = {
    "compare.harness": "compare",
    "data.attribute": "Attribute",
    "data.dataset": "Dataset",
    "errors": "DataError DataWarning FormatError OptionError WekaBridgeError WekaError WekaUnavailableError",
    "estimators.files": "load save",
    "estimators.filters": "FilteredClassifier PrincipalComponents RandomProjection RMPOD",
    "estimators.learners": "J48 NBTree RandomForest RandomForestRegressor RandomTree RandomTreeRegressor "
    "REPTree REPTreeRegressor SimpleCart WekaClassifier WekaRegressor",
    "estimators.parsing": "parse_scheme",
    "estimators.splitters": "WekaFolds WekaSplit",
    "evaluation.experiments.run": "experiment",
    "evaluation.learners": "evaluate",
    "formats.conversion": "convert",
    "formats.examples": "example example_names",
    "formats.registry": "read write",
}
_SUBMODULES = ("liac", "progress", "testing")
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return import_module(f"wekabridge.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module 'wekabridge' has no attribute '{name}'")
    return getattr(import_module(f"wekabridge.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES, *_SUBMODULES})

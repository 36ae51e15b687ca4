import typing

from . import liac as liac
from . import progress as progress
from . import testing as testing
from .comparison.harness import compare as compare
from .data.attribute import Attribute as Attribute
from .data.dataset import Dataset as Dataset
from .errors import DataError as DataError
from .errors import DataWarning as DataWarning
from .errors import FormatError as FormatError
from .errors import OptionError as OptionError
from .errors import WekaBridgeError as WekaBridgeError
from .errors import WekaError as WekaError
from .errors import WekaUnavailableError as WekaUnavailableError
from .estimators.files import load as load
from .estimators.files import save as save
from .estimators.parameters import parse_filter as parse_filter
from .estimators.parameters import parse_scheme as parse_scheme
from .evaluation.evaluate import evaluate as evaluate
from .evaluation.experiments.run import experiment as experiment
from .evaluation.selection import select as select
from .evaluation.splitters import WekaFolds as WekaFolds
from .evaluation.splitters import WekaSplit as WekaSplit
from .exporting.files import export as export
from .formats.conversion import convert as convert
from .formats.examples import example as example
from .formats.examples import example_names as example_names
from .formats.registry import read as read
from .formats.registry import write as write
from .javalike.arithmetic import arithmetic as arithmetic
from .report.curves import plot_curves as plot_curves
from .warm_up.processes import compile_all as compile_all

__version__: str

def __getattr__(name: str) -> typing.Any: ...

"""What all natively trained models share."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cache
from inspect import Parameter, signature
from typing import Any, ClassVar, Generic, Self, TypeVar

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.models.options import Options
from wekabridge.trees.predictor import answers
from wekabridge.trees.printer import Spelling
from wekabridge.trees.requirements import Accepts, check_trainable
from wekabridge.trees.tree import Tree

O = TypeVar("O", bound=Options)  # noqa: E741
T = TypeVar("T")


class NativeModel(ABC, Generic[O]):
    """Making one trains it. It answers the same calls as a model that real Weka holds."""

    options_type: ClassVar[type[Options]]
    accepts: ClassVar[Accepts] = Accepts()
    version = None  # of the Weka that answered: none did

    def __init__(self, options: O, data: Dataset) -> None:
        self.options, self.header = options, data.header()
        started = time.perf_counter()
        self._train(data)
        self.fit_seconds = time.perf_counter() - started

    @classmethod
    def restored(cls, options: O, header: Dataset, **fitted: Any) -> Self:
        """The model that has these fitted attributes, with no training."""
        model = cls.__new__(cls)
        vars(model).update(fitted, options=options, header=header, fit_seconds=0.0)
        return model

    @classmethod
    def check(cls, data: Dataset) -> None:
        """Refuse data that this learner cannot use, on either backend."""
        check_trainable(data, cls.options_type.learner, cls.accepts)

    @abstractmethod
    def _train(self, data: Dataset) -> None: ...

    @abstractmethod
    def distributions(self, data: Dataset) -> Floats:
        """A row of class probabilities for each row, or one predicted value for a numeric class."""

    @abstractmethod
    def text(self) -> str:
        """What Weka prints for the model."""

    @abstractmethod
    def members(self) -> Iterator[tuple[Tree, Spelling]]:
        """Each of its trees, with the way that Weka spells its tests and leaves."""

    @property
    def tree_size(self) -> float:
        """The number of nodes, leaves included, or NaN for a model that is not one tree."""
        return math.nan

    def full_text(self) -> str:
        """The same, with every tree of a forest."""
        return self.text()

    def graph(self) -> str:
        raise OptionError(f"the native {self.options.learner} has no graph; only J48 has")

    def _with_options(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call `function`, giving each keyword-only parameter the option of that name."""
        return function(*arguments, **{name: getattr(self.options, name) for name in _keywords(function)})


@cache
def _keywords(function: Callable[..., Any]) -> list[str]:
    return [p.name for p in signature(function).parameters.values() if p.kind is Parameter.KEYWORD_ONLY]


class TreeModel(NativeModel[O]):
    tree: Tree

    @abstractmethod
    def spelling(self) -> Spelling: ...

    def members(self) -> Iterator[tuple[Tree, Spelling]]:
        yield self.tree, self.spelling()

    @property
    def tree_size(self) -> float:
        return len(self.tree.nodes)

    def distributions(self, data: Dataset) -> Floats:
        return answers(self.tree, data.matrix)

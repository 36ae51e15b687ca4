"""J48's options and native model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.javalike.numbers import double_text
from wekabridge.models.native import TreeModel
from wekabridge.models.options import Options, at_least, option
from wekabridge.trees.j48.learner import train_j48
from wekabridge.trees.j48.text import j48_graph, j48_spelling, j48_text
from wekabridge.trees.printer import Spelling


def _holds_out(values: dict[str, Any]) -> bool:
    return bool(values["reduced_error_pruning"])


def _estimates_errors(values: dict[str, Any]) -> bool:
    return not (values["unpruned"] or _holds_out(values))


@dataclass(kw_only=True, eq=False, repr=False)
class J48Options(Options):
    learner = "J48"

    keep_training_data: bool = option("-L", False, "Keep the training rows in the model.")
    collapse: bool = option("-O", True, "Remove subtrees that do not lower the training error.")
    unpruned: bool = option("-U", False, "Do not prune.")
    subtree_raising: bool = option("-S", True, "Let a node's heaviest branch take its place in pruning.")
    reduced_error_pruning: bool = option("-R", False, "Prune against held-out rows instead of estimates.")
    binary_splits: bool = option("-B", False, "Test one label against the rest.")
    laplace: bool = option("-A", False, "Add one to each class weight in the probabilities.")
    mdl_correction: bool = option("-J", True, "Charge a numeric attribute for its number of cuts.")
    actual_split_points: bool = option(
        "-doNotMakeSplitPointActualValue", True, "Move each threshold down to a value in the training data."
    )
    pruning_folds: int = option(
        "-N", 3, "With `-R`, one fold of this many is held out.", allowed=at_least(2), always_shown=_holds_out
    )
    random_state: int = option("-Q", 1, "With `-R`, the seed.", always_shown=_holds_out)
    confidence: float = option(
        "-C",
        0.25,
        "Pruning confidence; lower prunes more.",
        allowed=(lambda c: 1e-7 <= c < 1 and np.float32(c) < 1, "at least 1e-7 and below 1"),
        always_shown=_estimates_errors,
        text=lambda c: double_text(float(str(np.float32(c)))),
    )
    min_samples_leaf: int = option("-M", 2, "Weight that two branches must reach.", allowed=at_least(0))

    def _check_together(self, values: dict[str, Any]) -> None:
        if values["unpruned"] and (_holds_out(values) or not values["subtree_raising"]):
            raise OptionError("-U (unpruned) cannot go with -R or -S, which are about pruning")
        if values["confidence"] != J48Options.confidence and not _estimates_errors(values):
            raise OptionError("-C (confidence) cannot go with -U or -R, which do not use it")
        if not _holds_out(values):
            if values["pruning_folds"] != J48Options.pruning_folds:
                raise OptionError("-N (pruning_folds) needs -R (reduced_error_pruning)")
            # scikit-learn's ensembles seed whatever has a random_state, though here nothing is random.
            values["random_state"] = J48Options.random_state

    @classmethod
    def from_flags(cls, words: Sequence[str]) -> Self:
        options = super().from_flags(words)
        if options.random_state != cls.random_state and not options.reduced_error_pruning:
            raise OptionError("J48: -Q (random_state) needs -R (reduced_error_pruning)")
        return options


class J48Model(TreeModel[J48Options]):
    options_type = J48Options
    training_data: Dataset | None = None

    def _train(self, data: Dataset) -> None:
        self.tree = self._with_options(train_j48, data)
        self.training_data = data if self.options.keep_training_data else None

    def spelling(self) -> Spelling:
        return self._with_options(j48_spelling, self.tree, self.header)

    def text(self) -> str:
        return self._with_options(j48_text, self.tree, self.header)

    def graph(self) -> str:
        return self._with_options(j48_graph, self.tree, self.header)

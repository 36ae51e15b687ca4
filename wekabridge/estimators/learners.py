"""The estimators. Each inherits its parameters from its scheme's options."""

from dataclasses import dataclass
from typing import Any

from wekabridge.estimators.base import Classifier, Regressor
from wekabridge.models.cart import SimpleCartOptions
from wekabridge.models.j48 import J48Options
from wekabridge.models.nbtree import NBTreeOptions
from wekabridge.models.randomized import RandomForestOptions, RandomTreeOptions
from wekabridge.models.reptree import REPTreeOptions
from wekabridge.models.schemes import Backend


@dataclass(kw_only=True, eq=False, repr=False)
class _Backed:
    backend: Backend = "native"


@dataclass(kw_only=True, eq=False, repr=False)
class J48(Classifier, J48Options, _Backed):
    """C4.5 release 8, as Weka builds it."""


@dataclass(kw_only=True, eq=False, repr=False)
class SimpleCart(Classifier, SimpleCartOptions, _Backed):
    """A binary Gini tree, pruned by cost-complexity."""


@dataclass(kw_only=True, eq=False, repr=False)
class RandomTree(Classifier, RandomTreeOptions, _Backed):
    """An unpruned tree that tries a few random attributes at each node."""


@dataclass(kw_only=True, eq=False, repr=False)
class RandomTreeRegressor(Regressor, RandomTreeOptions, _Backed):
    """RandomTree for a numeric class."""


@dataclass(kw_only=True, eq=False, repr=False)
class _Forest(RandomForestOptions, _Backed):
    @property
    def oob_score_(self: Any) -> float:
        """Out-of-bag accuracy; for a numeric class, the share of the variance that is explained."""
        figures = getattr(self.model_, "out_of_bag", None)
        if figures is None:
            raise AttributeError("oob_score_ needs oob_score=True and the native backend; see also to_text()")
        relative_error = figures.root_relative_squared_error / 100
        return float(figures.percent_correct / 100 if figures.labels else 1 - relative_error**2)


class RandomForest(Classifier, _Forest):
    """Random trees, each grown on its own sample of the rows."""


class RandomForestRegressor(Regressor, _Forest):
    """RandomForest for a numeric class."""


@dataclass(kw_only=True, eq=False, repr=False)
class REPTree(Classifier, REPTreeOptions, _Backed):
    """A tree that is grown on part of the rows and pruned against the rest."""


@dataclass(kw_only=True, eq=False, repr=False)
class REPTreeRegressor(Regressor, REPTreeOptions, _Backed):
    """REPTree for a numeric class."""


@dataclass(kw_only=True, eq=False, repr=False)
class NBTree(Classifier, NBTreeOptions, _Backed):
    """A tree with a naive Bayes model in each leaf."""


class _InWeka:
    backend: Backend = "weka"

    def __init__(self, scheme: str = "weka.classifiers.rules.ZeroR") -> None:
        self.scheme = scheme


class WekaClassifier(_InWeka, Classifier):
    """Any classifier in real Weka, given by its option string, such as "functions.SMO -C 2"."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # it may be any, and the default ignores the attributes
        return tags


class WekaRegressor(_InWeka, Regressor):
    """Any scheme in real Weka for a numeric class, given by its option string, such as "lazy.IBk -K 3"."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True
        return tags


BY_LEARNER = {
    estimator.learner: estimator for estimator in (J48, SimpleCart, RandomTree, RandomForest, REPTree, NBTree)
}

"""A user's estimator or pipeline as the whole learner of an evaluation. It is fed as `compare` feeds it."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import get_tags

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Model
from wekabridge.core.fitting import Learner
from wekabridge.core.scheme import Scheme
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError, warn
from wekabridge.estimators.foreign.feeding import Feeder
from wekabridge.estimators.foreign.fitting import Fit, weight_keyword
from wekabridge.estimators.parameters import HasScheme
from wekabridge.learners.scikit_learn.scheme import ScikitLearnScheme, kind_of


class WholeEstimatorModel(Model):
    has_own_choices = True

    fit: Fit

    def distributions(self, data: Dataset) -> Floats:
        return self.fit.distributions(data)

    def choices(self, data: Dataset) -> Floats:
        return self.fit.choices(data)

    def text(self) -> str:
        return repr(self.fit.estimator)

    @property
    def version(self) -> str | None:
        wekas = (part.weka for part in self.scheme.walk() if isinstance(part, Learner))
        return next((weka.version for weka in wekas if weka), None)


def _short_text(estimator: Any) -> str:
    """A pipeline is written as a chain."""
    if steps := getattr(estimator, "steps", None):
        return " + ".join(_short_text(step) for _, step in steps if hasattr(step, "fit"))
    text = repr(estimator) if hasattr(estimator, "get_params") else type(estimator).__name__
    # A function's address would differ from one session to the next.
    return re.sub(r" at 0x[0-9a-fA-F]+", "", " ".join(text.split())).removesuffix("()")


class WholeEstimatorScheme(ScikitLearnScheme):
    inputs: str | None = None
    # By header, and by any form that is fixed beforehand.
    feeders: dict[tuple[tuple[Attribute, ...], str | None], Feeder] = field(
        default_factory=dict, compare=False
    )

    def __post_init__(self) -> None:
        """Whatever has `fit` and `predict` will do."""

    @classmethod
    def model_of(cls, fitted: Any, header: Dataset, inputs: str | None) -> WholeEstimatorModel:
        """For an estimator that the user has fitted."""
        if not any(name.endswith("_") for name in dir(fitted) if name[0] != "_" and hasattr(fitted, name)):
            raise OptionError(f"{_short_text(fitted):.80} is not fitted, so give the data to train it on.")
        scheme = cls(estimator=fitted, inputs=inputs)
        scheme.check(header)
        saw_array = hasattr(fitted, "n_features_in_") and not hasattr(fitted, "feature_names_in_")
        fit = Fit(fitted, inputs or ("matrix" if saw_array else "frame"), header.class_attribute.values)
        return WholeEstimatorModel(scheme=scheme, header=header, fit=fit)

    @property
    def label(self) -> str:
        return _short_text(self.estimator)

    @property
    def takes_weights(self) -> bool:
        return weight_keyword(self.estimator) is not None

    def walk(self) -> Iterator[Scheme]:
        """With our estimators inside it, of which some may run in Weka."""
        yield self
        for part in self.estimator.get_params().values() if hasattr(self.estimator, "get_params") else ():
            if isinstance(part, HasScheme):
                yield from part.to_scheme().walk()

    def _stays_sparse(self, data: Dataset) -> bool:
        plain = all(a.type == "numeric" or a is data.class_attribute for a in data.attributes)
        is_sparse = plain and not isinstance(data.cells, np.ndarray)
        return is_sparse and bool(kind_of(self.estimator)) and get_tags(self.estimator).input_tags.sparse

    def _fit(self, data: Dataset, keep: bool) -> WholeEstimatorModel:  # type: ignore[override]
        def make() -> Any:
            return clone(self.estimator, safe=False)

        inputs = self.inputs or ("matrix" if self._stays_sparse(data) else None)
        feeder = self.feeders.setdefault((data.attributes, inputs), Feeder(self.label, inputs))
        fit, notes = feeder.fit(make, data)
        warn(*notes)
        return WholeEstimatorModel(scheme=self, header=data.header(), fit=fit, fit_seconds=fit.seconds)

"""A user's own estimator as a candidate."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wekabridge.comparison.candidates.contract import Answers, FittedCandidate, header_fault
from wekabridge.comparison.candidates.sklearn_trees import sklearn_tree_text
from wekabridge.data.dataset import Dataset
from wekabridge.estimators.foreign.feeding import Feeder
from wekabridge.estimators.foreign.fitting import Fit, fit_on
from wekabridge.estimators.foreign.inputs import inputs_for
from wekabridge.estimators.foreign.making import blaming_estimator, fresh_estimator, name_of_source


@dataclass(frozen=True)
class EstimatorCandidate:
    """A user's estimator. `source` is one, a function that makes one, or `module:factory` in `folder`."""

    source: Any
    inputs: str | None = None
    folder: Path = Path()

    @property
    def name(self) -> str:
        return name_of_source(self.source)

    def fresh(self) -> Any:
        return fresh_estimator(self.source, self.folder)

    def fitter(self) -> Callable[[Dataset], FittedCandidate]:
        """The function that makes every fit of one case. The first fit settles the form of the inputs."""
        from wekabridge.estimators.base import Estimator

        feeder = Feeder(self.name, self.inputs)

        def fit(data: Dataset) -> FittedCandidate:
            if isinstance(estimator := self.fresh(), Estimator):
                return FittedEstimator(fit_on(estimator, data, ""), data)
            made, notes = feeder.fit(self.fresh, data)
            fitted = FittedEstimator(made, data)
            fitted.notes += notes
            return fitted

        return fit


class FittedEstimator:
    def __init__(self, fit: Fit, data: Dataset) -> None:
        from wekabridge.estimators.base import Estimator

        self.fit, self.estimator, self.seconds = fit, fit.estimator, fit.seconds
        self.header, self.notes = data.header(), list[str]()
        self.ours = isinstance(self.estimator, Estimator)
        self.prints_members = self.ours and type(self.estimator).to_text is Estimator.to_text
        self.best_level = "labels"
        if fit.gives_probabilities:
            self.best_level = "model" if hasattr(self.estimator, "to_text") else "probabilities"
        self.header_difference = header_fault(self.estimator.model_.header, data) if self.ours else None

    def allow_for(self, weka_version: str) -> None:
        if self.ours:
            self.estimator.model_, note = self.estimator.model_.allowing_for(weka_version)
            self.notes += [note] if note else []

    def text(self) -> str | None:
        with blaming_estimator("to_text"):
            if self.prints_members:
                return str(self.estimator.model_.full_text())
            if hasattr(self.estimator, "to_text"):
                return str(self.estimator.to_text())
        return sklearn_tree_text(self.estimator, list(inputs_for(self.header, self.fit.inputs).columns))

    def answers(self, data: Dataset) -> Answers:
        return Answers(self.fit.distributions(data), self.fit.predictions(data))

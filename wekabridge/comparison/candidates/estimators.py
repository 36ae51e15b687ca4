"""A user's own estimator as a candidate: making it, feeding it and reading its answers."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import PathFinder
from os.path import realpath
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from wekabridge.comparison.candidates.contract import Answers, CandidateError, FittedCandidate, header_fault
from wekabridge.comparison.candidates.inputs import FALLBACK_NOTE, inputs_for
from wekabridge.comparison.candidates.sklearn_trees import sklearn_tree_text
from wekabridge.core.parsing import refuse_loaded_model
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.columns import label_text
from wekabridge.errors import OptionError, WekaUnavailableError

FACTORY = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")


@contextmanager
def _blaming_candidate(step: str) -> Iterator[None]:
    try:
        yield
    except (CandidateError, WekaUnavailableError):
        raise
    except Exception as error:
        raise CandidateError(f"the candidate failed in {step}: {type(error).__name__}: {error}") from error


@dataclass(frozen=True)
class EstimatorCandidate:
    """A user's estimator. `source` is one, a function that makes one, or `module:factory` in `folder`."""

    source: Any
    inputs: str | None = None
    folder: Path = Path()

    @property
    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return str(getattr(self.source, "__name__", type(self.source).__name__))

    def fresh(self) -> Any:
        from sklearn.base import clone

        source = self._import_factory() if isinstance(self.source, str) else self.source
        with _blaming_candidate("being made"):
            made = source() if isinstance(source, type) or not hasattr(source, "fit") else source
            if not (hasattr(made, "fit") and hasattr(made, "predict")):
                raise CandidateError(f"{self.name} gave {made!r:.60}, which has no fit and predict.")
            refuse_loaded_model(made)
            return clone(made, safe=False)

    def _import_factory(self) -> Any:
        if not FACTORY.fullmatch(self.source):
            raise OptionError(f"a candidate is named as module:factory, not '{self.source}'.")
        if (folder := str(self.folder.absolute())) not in sys.path:
            sys.path.insert(0, folder)
        with _blaming_candidate(f"the import of {self.source}"):
            found = resolve_name(self.source)
        package = self.source.partition(":")[0].partition(".")[0]
        specs = PathFinder.find_spec(package, [folder]), sys.modules[package].__spec__
        near, loaded = (realpath(spec.origin) if spec and spec.origin else None for spec in specs)
        if near and loaded and near != loaded:
            raise CandidateError(f"{package} is already imported from {loaded}, not {near}. Rename one.")
        return found

    def fitter(self) -> Callable[[Dataset], FittedCandidate]:
        """The function that makes every fit of one case. The first fit settles the form of the inputs."""
        inputs = self.inputs

        def fit(data: Dataset) -> FittedCandidate:
            nonlocal inputs
            if inputs is not None:
                return FittedEstimator(self.fresh(), data, inputs)
            try:
                inputs = "frame"
                return fit(data)
            except CandidateError as refusal:
                plain = all(a.type == "numeric" or a is data.class_attribute for a in data.attributes)
                if plain or not isinstance(refusal.__cause__, ValueError | TypeError):
                    raise
                inputs = "one-hot"
                try:
                    fitted = fit(data)
                except CandidateError as again:
                    raise CandidateError(f"{refusal}\nWith one-hot columns, {again}") from refusal.__cause__
                fitted.notes.append(FALLBACK_NOTE.format(name=self.name))
                return fitted

        return fit


class FittedEstimator:
    def __init__(self, estimator: Any, data: Dataset, inputs: str) -> None:
        from wekabridge.estimators.base import Estimator

        self.estimator, self.inputs, self.header = estimator, inputs, data.header()
        self.notes: list[str] = []
        self.ours = isinstance(estimator, Estimator)
        self.prints_members = self.ours and type(estimator).to_text is Estimator.to_text
        arguments, keywords = ((data,), {}) if self.ours else self._training_arguments(data)
        started = time.perf_counter()
        with _blaming_candidate("fit"):
            estimator.fit(*arguments, **keywords)
        self.seconds = time.perf_counter() - started
        self.numeric = not data.class_attribute.values
        self.gives_probabilities = self.numeric or hasattr(estimator, "predict_proba")
        self.best_level = "labels"
        if self.gives_probabilities:
            self.best_level = "model" if hasattr(estimator, "to_text") else "probabilities"
        self.header_difference = header_fault(estimator.model_.header, data) if self.ours else None

    def _training_arguments(self, data: Dataset) -> tuple[tuple[Any, ...], dict[str, Any]]:
        data = data.take(np.flatnonzero(~np.isnan(data.column(data.class_index))))
        X, y = inputs_for(data, self.inputs), data.class_only().to_xy()[1]
        self.columns = list(X.columns)
        return (X, y), {"sample_weight": data.weights.copy()} if (data.weights != 1).any() else {}

    def allow_for(self, weka_version: str) -> None:
        if self.ours:
            self.estimator.model_, note = self.estimator.model_.allowing_for(weka_version)
            self.notes += [note] if note else []

    def text(self) -> str | None:
        with _blaming_candidate("to_text"):
            if self.prints_members:
                return str(self.estimator.model_.full_text())
            if hasattr(self.estimator, "to_text"):
                return str(self.estimator.to_text())
        return sklearn_tree_text(self.estimator, self.columns)

    def answers(self, data: Dataset) -> Answers:
        X, labels = data if self.ours else inputs_for(data, self.inputs), self.header.class_attribute.values
        with _blaming_candidate("prediction"):
            predicted = np.asarray(self.estimator.predict(X), object).reshape(len(data))
            if self.numeric:
                return Answers(predicted.astype(float)[:, None], predicted.astype(float))
            chosen = np.array(self._places(predicted))
            if not self.gives_probabilities:
                return Answers((chosen[:, None] == np.arange(len(labels))).astype(float), chosen)
            given = np.asarray(self.estimator.predict_proba(X), float)
            places = np.array(self._places(self.estimator.classes_), int)
            if given.shape != (shape := (len(data), len(places))):
                raise CandidateError(f"predict_proba gave the shape {given.shape}, not {shape}.")
        distributions = np.zeros((len(data), len(labels)))
        distributions[:, places] = given
        return Answers(distributions, chosen)

    def _places(self, given: Any) -> list[float]:
        """Where the header declares each of the given labels. None is no label."""
        labels = self.header.class_attribute.values
        places: dict[str | None, float] = {label: float(place) for place, label in enumerate(labels)}
        places[None] = np.nan
        names = [None if label is None else label_text(label) for label in given]
        if unknown := [name for name in names if name not in places]:
            raise CandidateError(
                f"the headers differ: the candidate has the class '{unknown[0]}', but the data declares "
                f"{{{', '.join(labels)}}}. It must answer with the labels that y holds."
            )
        return [places[name] for name in names]

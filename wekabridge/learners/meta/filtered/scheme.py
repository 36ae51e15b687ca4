"""A filter in front of a learner: our own class, and Weka's, which replaces the seeds of both."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from wekabridge.core.files.weka_file import NeverTrained, WekaFile, filter_header
from wekabridge.core.files.weka_headers import header_from
from wekabridge.core.fitted import Filter, Model
from wekabridge.core.fitting import FilterScheme, Learner
from wekabridge.core.options import never, option, scheme_option, seed_option
from wekabridge.core.scheme import Backend, Reader
from wekabridge.damage import NeedsWeka
from wekabridge.data.dataset import Dataset
from wekabridge.data.seeding import row_generator
from wekabridge.errors import DataError, OptionError
from wekabridge.javalike.random import next_int32
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.meta.filtered.model import FilteredModel
from wekabridge.learners.trees.j48.scheme import J48Scheme

_TRIAL_FILTERS = ("RandomProjection -N 3", "Remove -R 1")
_TRIAL_LEARNERS = ("REPTree", "RandomTree", "RandomForest -I 3")


class _Filtered(Learner):
    filter: FilterScheme = scheme_option(
        "-F", None, "The filter, fitted on the training rows.", "filter", java="m_Filter", fuzz=_TRIAL_FILTERS
    )
    classifier: Learner = scheme_option(
        "-W", J48Scheme(), "The learner of its output.", "learner", java="m_Classifier", fuzz=_TRIAL_LEARNERS
    )

    takes_weights = False

    @property
    def backend(self) -> Backend:
        return self.classifier.backend

    @property
    def label(self) -> str:
        return f"{self.filter.label} + {self.classifier.label}"

    def stages(self) -> tuple[tuple[FilterScheme, ...], Learner]:
        filters, learner = self.classifier.stages()
        return (self.filter, *filters), learner

    def first_stage(self, data: Dataset) -> tuple[FilterScheme, Learner]:
        return self.filter, self.classifier

    def retype_columns(self, data: Dataset) -> Dataset:
        return self.classifier.retype_columns(self.filter.retype_columns(data))

    def check(self, data: Dataset) -> None:
        self.filter.check(data)
        if (rows := self.filter.preview(data)) is not None:
            self._check_class_is_kept(data, rows)
            self.classifier.check(rows)

    def _check_class_is_kept(self, data: Dataset, rows: Dataset) -> None:
        before, after = data.class_attribute, rows.class_attribute
        if (before.name, before.type, before.values) != (after.name, after.type, after.values):
            raise DataError(
                f"{self.filter.label} drops or changes the class '{before.name}', "
                f"column {data.class_index + 1}, so no learner can follow it. Keep that column as it is."
            )

    def _specs(self, fitted: Filter, learner: Learner, model: Model) -> dict[str, str]:
        return {"filter_spec": fitted.printed_spec.rstrip(), "model_spec": learner.printed_spec.rstrip()}

    def _fit(self, data: Dataset, keep: bool) -> FilteredModel:
        filter, learner = self.first_stage(data)
        started = time.perf_counter()
        fitted, rows, model = filter.fit_for_training(data)
        seconds = time.perf_counter() - started
        self._check_class_is_kept(data, rows)
        if model is None or model.scheme != learner:
            rows = rows.replace(origin=rows.origin._replace(class_values=data.origin.class_values))
            model = learner.fit(rows, keep=keep)
            seconds += model.fit_seconds
        specs: dict[str, Any] = self._specs(fitted, learner, model)
        return FilteredModel(
            scheme=self, header=fitted.header, filter=fitted, model=model, fit_seconds=seconds, **specs
        )


class FilteredClassifierScheme(_Filtered):
    """Each part keeps its own seed and its own backend."""

    classname = "wekabridge.FilteredClassifier"
    stays_in_python = True

    filter_backend: str = option(
        "-filter-backend",
        "",
        "The filter's backend, if it is not the learner's.",
        choices=("native", "weka"),
        always_shown=never,
    )

    @classmethod
    def joining(cls, filter: FilterScheme, classifier: Learner) -> Self:
        differs = filter.backend != classifier.backend and not filter.same_on_both_backends
        return cls(filter=filter, classifier=classifier, filter_backend=filter.backend if differs else "")

    @classmethod
    def from_flags(cls, words: Sequence[str], reader: Reader) -> Self:
        given = cls._read_flags(words)
        backend = cls.options()["filter_backend"].check_value("filter_backend", given.get("filter_backend"))
        if "filter" in given:
            given["filter"] = reader.read(given["filter"], "filter", backend or reader.backend)
        return cls(**given | {"classifier": cls._read_held_scheme("classifier", given["classifier"], reader)})

    @property
    def native(self) -> Self:
        return replace(self, filter_backend="")


class ReseedingScheme(_Filtered):
    """Weka's FilteredClassifier."""

    classname = "weka.classifiers.meta.FilteredClassifier"
    lacking_in_3_6 = ("-S",)
    seeded_by_row_text = True

    weka_seed: int = seed_option(help="Seed from which those of the filter and the learner are drawn.")

    def _check_together(self) -> None:
        if part := next((part for part in (self.filter, self.classifier) if not part.weka_can_run), None):
            raise OptionError(
                f"Weka's class cannot run {part.label}. Use --filter, or wekabridge.FilteredClassifier."
            )

    def check(self, data: Dataset) -> None:
        if (data.weights != 1).any():
            raise DataError("Weka's FilteredClassifier may resample weighted rows. Use the weka backend.")
        super().check(data)

    def first_stage(self, data: Dataset) -> tuple[FilterScheme, Learner]:
        """Weka draws a seed for each part that takes one."""
        if not len(data):
            return self.filter, self.classifier
        random = row_generator(data, np.arange(len(data)), self.weka_seed)
        parts: list[Any] = [
            p.with_role("seed", next_int32(random)) if p.has_role("seed") else p
            for p in (self.filter, self.classifier)
        ]
        return parts[0], parts[1]

    def _specs(self, fitted: Filter, learner: Learner, model: Model) -> dict[str, str]:
        return {"filter_spec": fitted.printed_spec, "model_spec": model.printed_spec}

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset:
        if java["m_FilteredInstances"] is None:
            raise NeverTrained
        return filter_header(java["m_Filter"], "m_InputFormat")

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> FilteredModel:
        if java.get("m_ReorderOriginal") or java.get("m_ReorderFiltered"):
            raise NeedsWeka("attributes that were resampled by their weights")
        made = header_from(java["m_FilteredInstances"])
        if made.class_attribute.values != header.class_attribute.values:
            raise NeedsWeka("a filter that changes the class")
        fitted = file.read_fitted(java["m_Filter"], header.header())
        return FilteredModel(
            scheme=self,
            header=fitted.header,
            filter=fitted,
            model=file.read_fitted(java["m_Classifier"], made),
            filter_spec=file.printed_spec(java["m_Filter"]),
            model_spec=file.printed_spec(java["m_Classifier"]),
        )

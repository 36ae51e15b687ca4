"""A filter in front of a learner: our own class, and Weka's, which replaces the seeds of both."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, cast

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.core.files.weka_file import NeverTrained, WekaFile, filter_header
from wekabridge.core.files.weka_headers import header_from
from wekabridge.core.fitted import Filter, Model
from wekabridge.core.fitting import Filtering, FilterScheme, FirstStage, Learner
from wekabridge.core.options import never, option, scheme_option, seed_option
from wekabridge.core.scheme import USE_WEKA, Backend, Reader
from wekabridge.damage import NeedsWeka
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import rows_with_a_class
from wekabridge.data.seeding import row_generator
from wekabridge.errors import DataError, OptionError, StricterThanWekaError
from wekabridge.filters.discretize.scheme import SupervisedDiscretizeScheme
from wekabridge.javalike.random import next_int32
from wekabridge.javalike.serialization.objects import Object
from wekabridge.learners.meta.filtered.model import FilteredModel
from wekabridge.learners.meta.members import drawn_by_weight, weights_differ
from wekabridge.learners.trees.j48.scheme import J48Scheme

_TRIAL_FILTERS = (
    "RandomProjection -N 3",
    "Remove -R 1",
    "Normalize",
    "Resample -B 1",
    "ClassBalancer",
    "MultiFilter -F Discretize -F SpreadSubsample",
)
_TRIAL_LEARNERS = ("REPTree", "RandomTree", "RandomForest -I 3")


class _Filtered(Learner):
    filter: FilterScheme = scheme_option(
        "-F",
        SupervisedDiscretizeScheme(),
        "The filter, fitted on the training rows.",
        "filter",
        java="m_Filter",
        fuzz=_TRIAL_FILTERS,
    )
    classifier: Learner = scheme_option(
        "-W", J48Scheme(), "The learner of its output.", "learner", java="m_Classifier", fuzz=_TRIAL_LEARNERS
    )

    @property
    def takes_weights(self) -> bool:
        return self.filter.takes_weights and self.classifier.takes_weights

    @property
    def backend(self) -> Backend:
        return self.classifier.backend

    @property
    def label(self) -> str:
        return f"{self.filter.label} + {self.classifier.label}"

    def stages(self) -> tuple[tuple[FilterScheme, ...], Learner]:
        filters, learner = self.classifier.stages()
        return (self.filter, *filters), learner

    def fit_first_stage(self, data: Dataset) -> FirstStage:
        return self._stage(self.filter, data, self.classifier)

    def _stage(self, filter: FilterScheme, data: Dataset, learner: Learner) -> FirstStage:
        filtering = filter.fit_for_training(data)
        self._check_class_is_kept(data, rows := filtering.rows)
        # New rows get their types on the way in, so no later stage may change one.
        origin = rows.origin._replace(class_values=data.origin.class_values, plain_text=frozenset())
        return FirstStage(filter, data, filtering._replace(rows=rows.replace(origin=origin)), learner)

    def text_columns(self, header: Dataset) -> set[str]:
        return self.filter.text_columns(header) | self.classifier.text_columns(
            self.filter.header_if_known(header)
        )

    def check(self, data: Dataset) -> None:
        self.filter.check(data)
        if (rows := self.filter.preview(data)) is not None:
            self._check_class_is_kept(data, rows)
            self.classifier.check(rows)
        else:
            self.classifier.check_rows(self.filter.classes_after(data.class_only()))

    def check_rows(self, classes: Dataset) -> None:
        self.filter.check_rows(classes)
        self.classifier.check_rows(self.filter.classes_after(classes))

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
        started = time.perf_counter()
        _, _, (fitted, rows, model, _), learner = self.fit_first_stage(data)
        seconds = time.perf_counter() - started
        if model is None or model.scheme != learner:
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
    def model_behind(cls, fitted: Filter, model: Model) -> FilteredModel:
        """A model and a filter that were fitted apart, as one."""
        learner = cast(Learner, model.scheme)
        scheme = cls.joining(cast(FilterScheme, fitted.scheme), learner)
        specs: dict[str, Any] = scheme._specs(fitted, learner, model)
        whole = FilteredModel(scheme=scheme, header=fitted.header, filter=fitted, model=model, **specs)
        whole.validate()
        return whole

    @classmethod
    def from_flags(cls, words: Sequence[str], reader: Reader) -> Self:
        given = cls._read_flags(words)
        backend = cls.options()["filter_backend"].check_value("filter_backend", given.get("filter_backend"))
        if "filter" not in given:
            raise OptionError("FilteredClassifier: it needs a filter after -F")
        filter = reader.read(given["filter"], "filter", backend or reader.backend)
        classifier = cls._read_held_scheme("classifier", given["classifier"], reader)
        return (
            cls(filter=filter, classifier=classifier, filter_backend=backend)
            if backend
            else cls.joining(filter, classifier)
        )

    def as_wekas_class(self, data: Dataset) -> Learner:
        if not self.filter.weka_can_run or any(part.weka_package for part in self.filter.walk()):
            raise OptionError(f"Weka's main jar lacks {self.filter.label}")
        rows = self.fit_first_stage(data).filtering.rows
        whole = ReseedingScheme(
            filter=self.filter.with_column_numbers(data), classifier=self.classifier.as_wekas_class(rows)
        )
        changes = [
            f"replace the seed of {part.name}"
            for part in (self.filter, self.classifier)
            if part.has_role("seed")
        ]
        if not all(part.exact_natively for part in self.filter.walk() if isinstance(part, FilterScheme)):
            changes.append(f"round {self.filter.name} otherwise")
        if weights_differ(rows.weights) and not whole.classifier.claims_weights:
            changes.append("draw rows by their weights")
        if changes:
            raise OptionError(
                f"Weka's FilteredClassifier would {changes[0]}. To accept that, write its own form, as in "
                f"-m 'FilteredClassifier -F {self.filter.name} -W {self.classifier.stages()[1].name}'"
            )
        return whole

    @property
    def native(self) -> Self:
        return replace(self, filter_backend="")


def _refuse_attribute_weights(data: Dataset) -> None:
    if len({a.weight for at, a in enumerate(data.attributes) if at != data.class_index}) > 1:
        raise StricterThanWekaError(
            "Weka's FilteredClassifier may sample attributes by their weights, which is not native. Make "
            f"those equal, or run it in {USE_WEKA}."
        )


def _reseeded(scheme: Any, random: Ints) -> Any:
    return scheme.with_role("seed", next_int32(random)) if scheme.has_role("seed") else scheme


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

    @property
    def takes_weights(self) -> bool:
        return True

    def check(self, data: Dataset) -> None:
        _refuse_attribute_weights(data)
        super().check(self._as_its_parts_get_it(data))

    def check_rows(self, classes: Dataset) -> None:
        super().check_rows(self._as_its_parts_get_it(classes))

    def _as_its_parts_get_it(self, data: Dataset) -> Dataset:
        may_be_drawn = weights_differ(data.weights) and not (
            self.filter.claims_weights and self.classifier.claims_weights
        )
        if not may_be_drawn:
            return data
        # The draw may pass over the rows that have no class.
        return rows_with_a_class(data.replace(weights=None))

    def fit_first_stage(self, data: Dataset) -> FirstStage:
        """Weka draws a seed for each part that takes one, and a sample for each that takes no weights."""
        if not len(data):
            return super().fit_first_stage(data)
        random = row_generator(data, np.arange(len(data)), self.weka_seed)
        if weights_differ(data.weights) and not self.filter.claims_weights:
            data = drawn_by_weight(data, random)
        stage = self._stage(_reseeded(self.filter, random), data, self.classifier)
        filtering = stage.filtering
        _refuse_attribute_weights(filtering.rows)
        if weights_differ(filtering.rows.weights) and not self.classifier.claims_weights:
            filtering = Filtering(filtering.fitted, drawn_by_weight(filtering.rows, random))
        return stage._replace(filtering=filtering, learner=_reseeded(self.classifier, random))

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

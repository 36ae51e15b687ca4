"""The two kinds of scheme: a `Learner` fits a `Model`, and a `FilterScheme` a `Filter`."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.files.weka_file import WekaFile, filter_header
from wekabridge.core.fitted import Filter, Fitted, Model
from wekabridge.core.scheme import Scheme
from wekabridge.damage import NeedsWeka
from wekabridge.data.dataset import Dataset
from wekabridge.data.dense import WHO_KEEPS_IT_SPARSE
from wekabridge.data.frames.from_frames import strings
from wekabridge.data.matching import dataset_column
from wekabridge.data.requirements import Accepts, check_trainable, rows_with_a_class
from wekabridge.data.validation import check_dataset
from wekabridge.errors import ColumnError, DataError, OptionError, warn
from wekabridge.javalike.serialization.objects import Object

_LIGHTEST_SPLIT = 4  # under default options

# What a filter learns from: no class, any that there is, one that it needs, or one that must be nominal.
ClassUse = Literal["none", "optional", "needed", "nominal"]


class FittingScheme(Scheme):
    """A scheme that can be fitted, or read as fitted from Weka's model file."""

    lacking_in_3_6: ClassVar[tuple[str, ...]] = ()  # flags that Weka 3.6 does not print
    # The options that a fitted one predicts by, or None for all. A file opens whatever its other options are.
    needed_to_predict: ClassVar[tuple[str, ...] | None] = None
    # Where Weka fails and we go on: words of its message, and the case as the manual lists it.
    weka_faults: ClassVar[tuple[tuple[str, str], ...]] = ()

    @property
    def takes_weights(self) -> bool:
        """Whether it makes use of the rows' weights."""
        return True

    @property
    def claims_weights(self) -> bool:
        """Whether Weka's FilteredClassifier hands it weighted rows, and not a sample drawn by weight."""
        return self.takes_weights

    def inputs_of(self, data: Dataset) -> Dataset:
        """What the scheme gets of a user's data: no target but the class."""
        check_dataset(data)
        return self.retype_columns(data.without_other_targets())

    def text_columns(self, header: Dataset) -> set[str]:
        """The attributes that it, or a scheme inside it, would learn from if they were strings."""
        inside = (child for name in self.options() for child in self.held_by(name))
        return {
            name
            for child in inside
            if isinstance(child, FittingScheme)
            for name in child.text_columns(header)
        }

    def retype_columns(self, data: Dataset) -> Dataset:
        """For a scheme that learns from text, the plain text that was made nominal is strings again."""
        wanted = self.text_columns(data) & data.origin.plain_text
        columns = [
            at
            for at, attribute in enumerate(data.attributes if wanted else ())
            if attribute.name in wanted and attribute.type == "nominal" and at != data.class_index
        ]
        if not columns:
            return data
        attributes, pools, cells = list(data.attributes), dict(data.pools), data.to_numpy()
        for at in columns:
            attributes[at], cells[:, at], pool, _ = strings(dataset_column(data, at))
            pools[at] = pool or [""]
        return data.replace(attributes=attributes, cells=cells, pools=pools)

    def test_inputs_of(self, test: Dataset | None, train: Dataset) -> Dataset | None:
        """A test set, changed just as `inputs_of` changes its training data."""
        if test is None:
            return None
        check_dataset(test)
        if test.names != train.names:
            return test.without_other_targets()
        alike = test.replace(relation=train.relation, class_index=train.class_index, origin=train.origin)
        return self.inputs_of(alike)

    def check(self, data: Dataset) -> None:
        """Refuse inputs that it cannot be fitted on."""

    def check_rows(self, classes: Dataset) -> None:
        """The same behind a filter, where only the class and the weights are known before the fit."""
        self.check(classes)

    def for_fuzzing(self, data: Dataset) -> Any:
        """The scheme without options that would keep Weka busy for minutes on this data."""
        return self

    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> Self:
        """The scheme with the options of an object in Weka's file."""
        return file.scheme_with(cls, file.option_values(cls, java))

    def java_flags(self, java: Object, file: WekaFile) -> list[str]:
        """The options as the Weka that wrote the file prints them."""
        return file.flags_of(self, java, self.lacking_in_3_6)

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset | None:
        """The training header, if the object holds it."""
        return None

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> Fitted:
        raise NeedsWeka(self.classname)


class Filtering(NamedTuple):
    """A fitted filter, and what it makes of the training rows."""

    fitted: Filter
    rows: Dataset
    by_product: Model | None = None  # a model of those rows that the fit had to build anyway
    sources: Ints | None = None  # of a sampler: the input row that each row is, or was made from


class FirstStage(NamedTuple):
    """The first filter of a learner at work on training rows. Both schemes have the seeds that they got."""

    filter: FilterScheme
    inputs: Dataset
    filtering: Filtering  # with the rows as the learner is to get them
    learner: Learner


class FilterScheme(FittingScheme):
    """An unfitted filter."""

    drops_rows_only_for_learners: ClassVar[bool] = False  # so that as a transformer it keeps every row
    weka_mixes_up_strings: ClassVar[bool] = False  # of later rows, so that it is no reference for them
    exact_natively: ClassVar[bool] = True  # or else only the Weka backend gives Weka's last bits

    @property
    def class_use(self) -> ClassUse:
        return "none"

    @property
    def changes_rows(self) -> bool:
        """Whether it adds, drops or reweighs training rows."""
        return False

    def links(self) -> tuple[FilterScheme, ...]:
        """The filters of a chain, or else this one."""
        return (self,)

    @classmethod
    def java_header(cls, java: Object, file: WekaFile) -> Dataset:
        return filter_header(java, "m_InputFormat")

    def fit(self, data: Dataset) -> Filter:
        data = self.inputs_of(data)
        self.check(data)
        return self._fit(data)

    def _fit(self, data: Dataset) -> Filter:
        raise NotImplementedError

    def fit_for_training(self, data: Dataset) -> Filtering:
        data = self.inputs_of(data)
        self.check(data)
        return self._fit_for_training(data)

    def _fit_for_training(self, data: Dataset) -> Filtering:
        fitted = self._fit(data)
        return Filtering(fitted, fitted.training_rows(data))

    def preview(self, data: Dataset) -> Dataset | None:
        """The rows that it would give a learner, if they are known without a fit."""
        return None

    def classes_after(self, classes: Dataset) -> Dataset:
        """What is known of its output's class and weights, for `check_rows` of the next scheme."""
        if not self.changes_rows:
            return classes
        return rows_with_a_class(classes.replace(weights=None))

    def header_if_known(self, header: Dataset) -> Dataset:
        """The output's header if it is known without a fit; or else this one, which is often like it."""
        with suppress(DataError):  # the fit will say what is wrong
            if header.origin.plain_text and (rows := self.preview(header.header())) is not None:
                return rows
        return header


class Learner(FittingScheme):
    """An unfitted learner."""

    needed_to_predict: ClassVar[tuple[str, ...] | None] = ()  # most models answer by what they learned alone
    needs_class_last: ClassVar[str] = ""  # a sentence on Weka's fault, if it has one with the class elsewhere

    @property
    def accepts(self) -> Accepts:
        return Accepts()

    @property
    def takes_absent_columns(self) -> bool:
        """Whether a column that new rows lack is missing in each of them, and not an error."""
        return False

    def inputs_of(self, data: Dataset) -> Dataset:
        data = super().inputs_of(data)
        if dropped := data.origin.dropped_class:
            raise DataError(
                f"a filter dropped the class '{dropped}'. Keep it, or name another with with_class."
            )
        return data

    def check(self, data: Dataset) -> None:
        check_trainable(data, self.name, self.accepts)

    def fit(self, data: Dataset, *, keep: bool = True) -> Model:
        """With `keep=False`, a model in real Weka is quicker to make, but does not outlive its process."""
        data = self.inputs_of(data)
        self.check(data)
        started = time.perf_counter()
        try:
            model = self._fit(data, keep)
        except ColumnError as error:
            raise DataError(f"attribute '{data.attributes[error.column].name}' {error.fault}") from None
        except MemoryError as error:
            if not isinstance(data.cells, np.ndarray) and not hasattr(error, "__notes__"):
                error.add_note(f"Most learners make sparse data dense. {WHO_KEEPS_IT_SPARSE}")
            raise
        model.fit_seconds = model.fit_seconds or time.perf_counter() - started
        return model

    def _fit(self, data: Dataset, keep: bool) -> Model:
        raise NotImplementedError

    def fit_by_weights(self, data: Dataset) -> Callable[[Floats], Model] | None:
        """A function that fits these checked rows under any weights, if such fits can share work."""
        return None

    def for_labels(self, header: Dataset) -> Self:
        """The scheme as Weka must be given it for this class, if an option in it names labels."""
        changes: dict[str, Any] = {}
        for name, declared in self.options().items():
            if declared.holds == "learner":
                held = [cast(Learner, child).for_labels(header) for child in self.held_by(name)]
                changes[name] = held if isinstance(declared.default, tuple) else held[0]
        return replace(self, **changes) if changes else self

    def stages(self) -> tuple[tuple[FilterScheme, ...], Learner]:
        """The filters in front, and the learner behind them."""
        return (), self

    def fit_first_stage(self, data: Dataset) -> FirstStage:
        """If it has filters in front: fit the first, and leave the rest unfitted."""
        raise NotImplementedError

    def as_wekas_class(self, data: Dataset) -> Learner:
        """A scheme that Weka can run whole, with the same model of these rows. An error says why not."""
        if package := self.absent_package:
            raise OptionError(f"Weka lacks its package {package}")
        if self.names_columns or not self.weka_can_run:
            raise OptionError(f"Weka cannot read {self.label}")
        return self

    @property
    def writes_weka_file(self) -> bool:
        return False


def warn_of_no_text(name: str) -> None:
    warn(
        f"{name} learns from string attributes, and gets none. Name the columns of text with --string, "
        "or in Python with wb.read(..., string=...)."
    )


def refuse_weights_of_one_row(model: Model, data: Dataset) -> None:
    """Weka counts weights as rows, so weights that add up to 1 or so are too light for any split."""
    if not 0 < data.weights.sum() < min(_LIGHTEST_SPLIT, len(data) / 2) or model.tree_size != 1:
        return
    if len(np.unique(data.column(data.class_index)[data.weights > 0])) > 1:
        raise DataError(
            f"the weights of all {len(data)} rows add up to {data.weights.sum():.3g}, which leaves the "
            f"tree a lone leaf: Weka counts weights as rows. Multiply them by {len(data)}, to average 1."
        )

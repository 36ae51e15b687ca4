"""What fitting gives: a `Model` that answers, or a `Filter` that transforms."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, NoReturn, Self, dataclass_transform

from wekabridge.arrays import Floats, Ints
from wekabridge.core.recipes import Column, NoRecipeError, Recipe, Voter, columns_of
from wekabridge.core.scheme import Scheme
from wekabridge.core.words import printed_words
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import conform
from wekabridge.errors import DataError, OptionError
from wekabridge.metrics.figures import likeliest

STORED_TYPES: dict[str, Any] = {}


class UnsupportedViewError(OptionError):
    """The model cannot be shown in that form."""


class TooLargeToShowError(DataError):
    """The model is too large to be written out in that form."""


def stored_by(encode: Callable[[Any], Any], decode: Callable[[Any], Any]) -> Any:
    """Declare a field that has a form of its own in a .wbm file."""
    return field(metadata={"storage": (encode, decode)})


@dataclass_transform(eq_default=False, kw_only_default=True)
class _Stored:
    """Each subclass is made a dataclass.

    `stored_as` names it in a .wbm file: its name in the registry, and for a variant a slash and more.
    """

    stored_as: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, kw_only=True, repr=False)
        if name := vars(cls).get("stored_as"):
            STORED_TYPES[name] = cls


class Fitted(_Stored):
    """A dataclass of arrays, plain values and other Fitteds, so that one codec stores them all."""

    scheme: Scheme
    header: Dataset  # of the rows that it was fitted on

    def __repr__(self) -> str:
        return f"<Fitted {self.scheme.label}>"

    def text(self) -> str:
        """What Weka prints for it."""
        raise NotImplementedError

    @property
    def printed_spec(self) -> str:
        """Its class and options as Weka prints them after the fit, which may have filled one in."""
        return self.scheme.printed_spec

    def _ignore_columns(self, names: Iterable[str]) -> None:
        """New rows need not have these attributes, and their values are not matched."""
        ignored = frozenset(names) - {self.header.class_attribute.name}
        self.header = self.header.replace(origin=self.header.origin._replace(ignored=ignored))

    def _holders(self) -> Iterator[tuple[str, Any]]:
        for name in (each.name for each in fields(self)):
            value = getattr(self, name)
            if isinstance(value[0] if isinstance(value, tuple) and value else value, Fitted):
                yield name, value

    def children(self) -> list[Fitted]:
        return [
            child for _, held in self._holders() for child in (held if isinstance(held, tuple) else [held])
        ]

    def measures(self) -> dict[str, float]:
        """Figures about it, such as `tree_size`."""
        return {}

    def validate(self) -> None:
        """Raise `Damaged` unless what a file gave is safe for compiled code. Children are checked first."""

    @property
    def version(self) -> str | None:
        """That of the Weka which fitted it or a part of it, if one did."""
        return next(filter(None, (child.version for child in self.children())), None)

    def native(self) -> Self:
        """The equal that needs no Java. It raises `NeedsWeka` if there is none."""
        changes: dict[str, Any] = {
            name: tuple(child.native() for child in held) if isinstance(held, tuple) else held.native()
            for name, held in self._holders()
        }
        return replace(self, **changes) if changes else self


class Filter(Fitted):
    """A fitted filter."""

    declared_header: Dataset | None = None  # of the output, if Weka gave it

    @cached_property
    def output_header(self) -> Dataset:
        return self._make_output_header() if self.declared_header is None else self.declared_header

    @property
    def printed_spec(self) -> str:
        return f"{self.scheme.classname} {printed_words(self.scheme.flags_after_fit(self.header))}"

    def _make_output_header(self) -> Dataset:
        return self._transform(self.header).header()

    def _with_cells(self, cells: Floats, data: Dataset) -> Dataset:
        """The rows of `data`, with these cells under `output_header`."""
        return self.output_header.replace(cells=cells, weights=data.weights, sparse_rows=None)

    def _transform(self, data: Dataset) -> Dataset:
        """For rows under `header`."""
        raise NotImplementedError

    def transform(self, data: Dataset) -> Dataset:
        """Every row of `data`, whose columns and labels are matched by name. It keeps its own class."""
        if data.attributes == self.header.attributes and data.class_index == self.header.class_index:
            return self._transform(data)
        rows, index, target = conform(data, self.header), self._class_in(data), self.header.class_attribute
        if index is None:
            return self._transform(rows)
        if data.attributes[index] == target and index not in data.pools:
            cells = rows.to_numpy()
            cells[:, rows.class_index] = data.column(index)
            return self._transform(rows.replace(cells=cells))
        rows = self._transform(rows)
        if target.name not in rows.names:
            return rows
        if rows.class_attribute != target or len(rows) != len(data):
            raise DataError(
                f"{self.scheme.name} needs the class '{target.name}' declared as it was in training."
            )
        attributes, cells, pools = list(rows.attributes), rows.to_numpy(), dict(rows.pools)
        attributes[rows.class_index], cells[:, rows.class_index] = data.attributes[index], data.column(index)
        if index in data.pools:
            pools[rows.class_index] = data.pools[index]
        return rows.replace(attributes=attributes, cells=cells, pools=pools)

    def _class_in(self, data: Dataset) -> int | None:
        """Where `data` has the class: under the name it had in training, or else as its own unused class."""
        if self.header.class_attribute.name in data.names:
            return data.index_of(self.header.class_attribute.name)
        taken = data.class_attribute.name in (*self.header.names, *self.output_header.names)
        return None if taken else data.class_index

    def training_rows(self, data: Dataset) -> Dataset:
        """What a learner gets of the rows that the filter was fitted on. Only here may rows come or go."""
        return self._transform(data)

    def test_rows(self, data: Dataset) -> Dataset:
        """What a model gets of rows under `header` that it is to predict: one row for each."""
        return self._transform(data)

    def recipe_columns(self, inputs: Sequence[Column]) -> list[Column]:
        """Its outputs for a model's `recipe`, if its inputs are these."""
        raise NoRecipeError(self.scheme.name)

    def output_names(self, input_names: Sequence[str]) -> list[str]:
        """The names of all that it makes, if the attributes of `header` had these names."""
        renamed = dict(zip(self.header.names, input_names, strict=True))
        return [renamed.get(name, name) for name in self.output_header.names]

    def text(self) -> str:
        sizes = f"Attributes: {len(self.header.attributes) - 1}. Outputs: {len(self.feature_columns)}."
        return "\n".join([self.scheme.option_string, sizes, *self._findings()])

    def _findings(self) -> Iterable[str]:
        """Lines on what the fit learned."""
        return ()

    @cached_property
    def feature_columns(self) -> list[int]:
        """Those of the output, but for the class."""
        target = self.header.class_attribute.name
        return [at for at, name in enumerate(self.output_header.names) if name != target]

    @property
    def drops_class(self) -> bool:
        return self.header.class_attribute.name not in self.output_header.names

    def facts(self) -> dict[str, Any]:
        """What `text` says, as plain values."""
        names = self.output_header.names
        return {"filter": self.scheme.option_string, "outputs": [names[at] for at in self.feature_columns]}

    @property
    def remark(self) -> str:
        """A sentence on the training rows that it dropped, if it dropped any."""
        return ""

    @property
    def warning(self) -> str:
        """The remark, if it is cause for concern."""
        return ""

    def pins(self, rows: Dataset) -> dict[str, Floats]:
        """What a snapshot must record of it, since another machine would fit other last bits."""
        return {}

    def with_pins(self, pins: dict[str, Floats], rows: Dataset) -> tuple[Filter, str | None]:
        """The filter as it was recorded; or itself, and how it differs from that by more than rounding."""
        return self, None


class Model(Fitted):
    """A fitted learner. It must answer and print; the other methods are things that only some models do."""

    views_offered: ClassVar[str] = "its text"
    has_own_choices: ClassVar[bool] = False  # which need not be the likeliest labels

    fit_seconds: float = field(default=0.0, metadata={"storage": None})
    # Whether it came from Weka's file with an option left out or put another way, which its text may show.
    is_rephrased: bool = field(default=False, metadata={"storage": None})

    def distributions(self, data: Dataset) -> Floats:
        """For rows under `header`: the probability of each label, or one value for a numeric class."""
        raise NotImplementedError

    @property
    def keeps_rows_sparse(self) -> bool:
        """Whether it answers for any number of sparse rows without making them dense."""
        return False

    def choices(self, data: Dataset) -> Floats:
        """Numbers of which each row's first largest marks its predicted label."""
        return self.distributions(data)

    def own_labels(self, data: Dataset) -> Ints:
        """Each row's label as Weka's `classifyInstance` gives it, or -1. Some have a rule for near ties."""
        return likeliest(self.choices(data))

    def text_or_excuse(self) -> str:
        """For a report that is of use without the text, if that is too large."""
        try:
            return self.text()
        except TooLargeToShowError as reason:
            return f"Not shown: {reason}"

    def full_text(self) -> str:
        """The text with every member of an ensemble."""
        return self.text()

    @property
    def tree_size(self) -> float:
        """The number of nodes, leaves included, or NaN for a model that is not one tree."""
        return self.measures().get("tree_size", math.nan)

    def readable(self) -> Model:
        """The equal whose stages and trees can be looked into."""
        return self

    def stages(self) -> Stages:
        return Stages((), self)

    def tree_views(self) -> Sequence[Any]:
        """A `TreeView` of each of its trees."""
        return ()

    def refuse_view(self, what: str) -> NoReturn:
        raise UnsupportedViewError(f"this {self.scheme.name} has no {what}, but only {self.views_offered}.")

    def tree_text(self, number: int) -> str:
        """The branches of one of its trees, counted from 1."""
        self.refuse_view("trees")

    def rules(self, number: int | None = None) -> str:
        self.refuse_view("rules")

    def dot(self, number: int | None = None) -> str:
        """Source for Graphviz."""
        self.refuse_view("graph")

    def explain(self, row: Dataset, number: int | None = None) -> Any:
        """An `Explanation` of one row under `header`."""
        self.refuse_view("tests to explain a row by")

    def importances(self) -> Floats:
        """Each attribute's share of what its tests gain, for a model of trees whose leaves hold counts."""
        raise UnsupportedViewError(f"this {self.scheme.name} has no importances of attributes.")

    def recipe(self, columns: Sequence[Column]) -> Recipe:
        """How it answers, if the attributes of `header` are these columns."""
        raise NoRecipeError(self.scheme.name)

    def label_recipe(self, columns: Sequence[Column]) -> Voter:
        """How it finds `own_labels`."""
        return Voter(self.recipe(columns))

    def used_columns(self, columns: Sequence[Column]) -> list[Column]:
        """Those that its `recipe` looks at."""
        return columns_of(self.recipe(columns))

    def own_recipe(self) -> Recipe:
        return self.readable().recipe([Column(at) for at in range(len(self.header.attributes))])

    def weka_file(self) -> bytes:
        """What Weka would save: the model and its header."""
        raise OptionError(
            f"this {self.scheme.name} cannot be written as a .model file. Save it as .wbm or, if only real "
            "Weka or scikit-learn can run a part of it, with pickle."
        )

    def prints_as(self, weka_version: str) -> bool:
        """For a model from Weka's file: whether its text is the one that this Weka prints for that file."""
        is_old = weka_version.startswith(("3.6.", "3.7."))
        return not self.is_rephrased and is_old == self.stored_as.endswith("/3.6")

    def allowing_for(self, weka_version: str) -> tuple[Model, str | None]:
        """The model as that Weka would have it; and if that is another model, a note on what changed."""
        return self, None


class Stages(NamedTuple):
    """A model as the filters that a row passes in turn, and the model behind them."""

    filters: tuple[Filter, ...]
    model: Model

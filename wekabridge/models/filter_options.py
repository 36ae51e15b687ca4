"""What the options of all filters share, and the steps of a fit."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.validation import check_dataset
from wekabridge.errors import DataError
from wekabridge.filters.fitted import FittedFilter
from wekabridge.models.backend import Backend, check_backend
from wekabridge.models.j48 import J48Model
from wekabridge.models.options import OptionSet, option
from wekabridge.models.outliers import lost_labels, without_misclassified

WEKA_FILTERS = "weka.filters.unsupervised.attribute"


class Filtering(NamedTuple):
    fitted: FittedFilter
    rows: Dataset  # the training rows, transformed, without any outliers
    judge: J48Model | None = None  # the default J48 of those rows, if finding outliers built it


def outliers_option(default: str, **details: Any) -> str:
    help = "`misclassified` keeps the rows that J48 gets wrong out of training."
    return option("-outliers", default, help, choices=("misclassified", "none"), **details)


@dataclass(kw_only=True, eq=False, repr=False)
class FilterOptions(OptionSet):
    """A filter declares its options and its names, and how to `_learn`."""

    package: ClassVar[str]
    names: ClassVar[tuple[str, ...]]  # its class's name, then any others that it goes by
    fitted_type: ClassVar[type[FittedFilter]]
    takes_row_weights: ClassVar[bool] = False

    @classmethod
    def owner(cls) -> str:
        return cls.names[0]

    @property
    def classname(self) -> str:
        return f"{self.package}.{self.owner()}"

    @property
    def removes_outliers(self) -> bool:
        return self.option_values().get("outliers") == "misclassified"

    def _learn(self, data: Dataset, backend: Backend) -> FittedFilter:
        raise NotImplementedError

    def check(self, data: Dataset) -> None:
        """Refuse data that the filter cannot be fitted on."""
        if fault := self._input_fault(data) or (self.removes_outliers and _class_fault(data)):
            raise DataError(f"{self.owner()} {fault}.")

    def _input_fault(self, data: Dataset) -> str | None:
        if not len(data):
            return "has no rows to learn from"
        for index, a in enumerate(data.attributes):
            if index != data.class_index and a.type in ("string", "relational"):
                return f"cannot use the {a.type} attribute '{a.name}'. Remove it, or make it nominal"
            if index != data.class_index and a.weight != 1:
                return f"cannot use the weight of attribute '{a.name}'. Remove the weight"
        if not self.takes_row_weights and len(rows := np.flatnonzero(data.weights != 1)):
            return f"cannot use row weights, but row {rows[0] + 1} has {data.weights[rows[0]]}. Remove them"
        return None

    def learn(self, data: Dataset, backend: Backend = "native") -> FittedFilter:
        """Fit the transformation alone, which looks at no class value and removes no row."""
        check_backend(backend)
        check_dataset(data)
        data = data.without_other_targets()
        if fault := self._input_fault(data):
            raise DataError(f"{self.owner()} {fault}.")
        return type(self)(**self.option_values())._learn(data, backend)

    def apply(self, data: Dataset, backend: Backend = "native") -> Filtering:
        """Fit the filter, and make the rows that a learner is to be trained on."""
        data = data.without_other_targets()
        self.check(data)
        fitted = self.learn(data, backend)
        rows = fitted.transform(data)
        if not self.removes_outliers:
            return Filtering(fitted, rows)
        kept, judge = without_misclassified(rows)
        fitted = replace(fitted, n_removed=len(rows) - len(kept), lost_labels=lost_labels(rows, kept))
        return Filtering(fitted, kept, judge)


def _class_fault(data: Dataset) -> str | None:
    target, advice = data.class_attribute, "Name another class, or add -outliers none"
    if len(target.values) < 2:
        found = "has one class or none" if target.type == "nominal" else f"is {target.type}"
        return f"finds outliers by a class of two labels or more, but '{target.name}' {found}. {advice}"
    if np.isnan(data.column(data.class_index)).all():
        return f"finds outliers by their class, but no row has a value of '{target.name}'. {advice}"
    return None

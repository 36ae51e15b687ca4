"""What the projections share: the data that they take, and the removal of outliers."""

from typing import Any

import numpy as np

from wekabridge.core.fitting import Filtering, FilterScheme
from wekabridge.core.options import option
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import refuse_row_weights
from wekabridge.errors import DataError
from wekabridge.filters.projection.encoding import Encoding
from wekabridge.filters.projection.outliers import lost_labels, without_misclassified


def outliers_option(default: str, **details: Any) -> str:
    help = "`misclassified` keeps the rows that J48 gets wrong out of training."
    return option("-outliers", default, help, choices=("misclassified", "none"), **details)


class ProjectionScheme(FilterScheme):
    stays_in_python = drops_rows_only_for_learners = True
    takes_weights = False

    @property
    def removes_outliers(self) -> bool:
        return self.option_values().get("outliers") == "misclassified"

    @property
    def changes_rows(self) -> bool:
        return self.removes_outliers

    @property
    def weka_can_run(self) -> bool:
        return super().weka_can_run and not self.removes_outliers

    def _common_fields(self, encoding: Encoding, data: Dataset) -> dict[str, Any]:
        return vars(encoding) | {
            "scheme": self,
            "n_rows": len(data),
            "removes_outliers": self.removes_outliers,
        }

    def check(self, data: Dataset) -> None:
        if fault := self._input_fault(data):
            raise DataError(f"{self.name} {fault}.")
        if not self.takes_weights:
            refuse_row_weights(data, self.name)

    def _input_fault(self, data: Dataset) -> str | None:
        if not len(data):
            return "has no rows to learn from"
        for index, a in enumerate(data.attributes):
            if index != data.class_index and a.type in ("string", "relational"):
                return f"cannot use the {a.type} attribute '{a.name}'. Remove it, or make it nominal"
            if index != data.class_index and a.weight != 1:
                return f"cannot use the weight of attribute '{a.name}'. Remove the weight"
        return None

    def _check_class(self, data: Dataset) -> None:
        if self.removes_outliers and (fault := _class_fault(data)):
            raise DataError(f"{self.name} {fault}.")

    def preview(self, data: Dataset) -> None:
        self._check_class(data)

    def _fit_for_training(self, data: Dataset) -> Filtering:
        self._check_class(data)
        fitted: Any = self._fit(data)
        rows = fitted.transform(data)
        if not self.removes_outliers:
            return Filtering(fitted, rows)
        kept, tree = without_misclassified(rows)
        fitted.n_removed, fitted.lost_labels = len(rows) - len(kept), lost_labels(rows, kept)
        return Filtering(fitted, kept, tree)


def _class_fault(data: Dataset) -> str | None:
    target, advice = data.class_attribute, "Name another class, or add -outliers none"
    if len(target.values) < 2:
        found = "has one class or none" if target.type == "nominal" else f"is {target.type}"
        return f"finds outliers by a class of two labels or more, but '{target.name}' {found}. {advice}"
    if np.isnan(data.column(data.class_index)).all():
        return f"finds outliers by their class, but no row has a value of '{target.name}'. {advice}"
    return None

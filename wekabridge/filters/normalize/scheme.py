"""Normalize, which maps each numeric column's training range onto 0 to 1, or onto another range."""

from functools import cached_property

import numpy as np

from wekabridge.arrays import Bools, Floats, Ints
from wekabridge.compiled import kernel
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.options import option
from wekabridge.core.recipes import Bin, Scale, Step
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError
from wekabridge.filters.cells import column_extremes
from wekabridge.filters.column_map import UNFITTING, ColumnMap
from wekabridge.filters.scheme import NUMBERS, NativeFilterScheme, include_class_option, inputs_of_type
from wekabridge.javalike.serialization.objects import Object

# Added to any number, -0 leaves it as it is. Adding 0 would turn -0 into 0.
_UNCHANGED = np.array([[0.0], [1.0], [1.0], [-0.0]])


@kernel
def _scale(values: Floats, offsets: Floats, divisors: Floats, scales: Floats, shifts: Floats) -> None:
    for r in range(len(values)):
        for k in range(values.shape[1]):
            x = values[r, k]
            scaled = (x - offsets[k]) / divisors[k] * scales[k] + shifts[k]
            values[r, k] = 0.0 if divisors[k] == 0 and x == x else scaled


class Scaling(ColumnMap):
    """A value becomes (x - offset) / divisor * scale + shift, or 0 if the divisor is 0."""

    stored_as = "Normalize"

    steps: Floats  # a line each of offsets, divisors, scales and shifts, with an entry for each attribute

    def _convert(self, values: Floats, columns: Ints, data: Dataset) -> None:
        _scale(values, *self.steps.take(columns, axis=1))

    def _recipe_step(self, output: int) -> Step | None:
        step = Scale(*self.steps[:, output].tolist())
        if step.divisor == 0:
            return Bin((), (0.0,))
        return None if np.array_equal(step, _UNCHANGED[:, 0]) else step

    @cached_property
    def _scaled_dates(self) -> set[str]:
        is_scaled = (self.steps != _UNCHANGED).any(axis=0).tolist()
        return {
            a.name
            for a, scaled in zip(self.header.attributes, is_scaled, strict=True)
            if scaled and a.type == "date"
        }

    @cached_property
    def _can_make_nan(self) -> bool:
        """Of a known value: by infinity less or over infinity, or by infinity times a scale of 0."""
        return not (np.isfinite(self.steps).all() and self.steps[2].all())

    def _transform(self, data: Dataset) -> Dataset:
        rows = super()._transform(data)
        if self._can_make_nan:
            self._refuse_lost_values(data, rows)
        rows.origin = rows.origin._replace(scaled_dates=rows.origin.scaled_dates | self._scaled_dates)
        return rows

    def refuse_overflow(self, data: Dataset) -> None:
        """For the training rows, so that the fit fails as Weka's does."""
        if self._can_make_nan:
            self._transform(data)

    def _refuse_lost_values(self, data: Dataset, rows: Dataset) -> None:
        """Weka fails where a known value would become NaN."""
        lost = np.isnan(rows.matrix) & ~np.isnan(data.matrix)
        if len(columns := np.flatnonzero(lost.any(axis=0))):
            raise DataError(
                f"{self.scheme.name} cannot scale '{data.attributes[columns[0]].name}': it holds infinity or "
                "numbers that are too large. Make them missing."
            )

    def validate(self) -> None:
        super().validate()
        require(self.steps.shape == (4, len(self.header.attributes)), UNFITTING)
        others = [attribute.type not in NUMBERS for attribute in self.header.attributes]
        require(self.steps[:, others] == _UNCHANGED, "the filter scales what is not a number")


def scaling_steps(
    chosen: Bools, offsets: Floats, divisors: Floats, scale: float = 1.0, shift: float = -0.0
) -> Floats:
    return np.where(chosen, np.broadcast_arrays(offsets, divisors, scale, shift), _UNCHANGED)


class NormalizeScheme(NativeFilterScheme):
    classname = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = option("-S", 1.0, "Width of the output's range.", java="m_Scale", fuzz=(2.0, -0.3, 0.0))
    translation: float = option(
        "-T", 0.0, "Start of the output's range.", java="m_Translation", fuzz=(-1.0, 0.1)
    )
    include_class: bool = include_class_option()

    def _steps(self, header: Dataset, lows: Floats, highs: Floats) -> Floats:
        with np.errstate(all="ignore"):
            widths = np.where(lows < highs, highs - lows, 0.0)
        chosen = inputs_of_type(header, NUMBERS, self.include_class)
        return scaling_steps(chosen, np.where(lows < highs, lows, 0.0), widths, self.scale, self.translation)

    def _fit(self, data: Dataset) -> Scaling:
        fitted = Scaling(**self._headers(data), steps=self._steps(data, *column_extremes(data)))
        fitted.refuse_overflow(data)
        return fitted

    def read_fitted(self, java: Object, header: Dataset, file: WekaFile) -> Scaling:
        steps = self._steps(header, java["m_MinArray"], java["m_MaxArray"])
        return Scaling(**self._java_headers(java, header), steps=steps)

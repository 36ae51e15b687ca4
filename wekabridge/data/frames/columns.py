"""One column of a user's table, and its values as numbers, dates or labels."""

import math
import re
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from wekabridge.arrays import Floats, Ints
from wekabridge.errors import DataError

Content = Literal["numeric", "date", "nominal", "text", "relational"]

EXACT_INTEGERS = 2**53  # up to here, each has a double of its own

_NUMBER_TEXT = re.compile(r"\s*[+-]?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?\s*", re.ASCII)
_NUMBERS = (Real, Decimal)
_TRUTHS = (bool, np.bool_)
_DATES = (date, np.datetime64)
_CONTENT_OF_DTYPE: dict[str, Content] = {**dict.fromkeys("iuf", "numeric"), "b": "nominal", "M": "date"}


class CellTypeError(DataError, TypeError):
    """A cell holds an object that no attribute can."""


def is_instance(value: Any, module: str, name: str) -> bool:
    """`isinstance` for a class of a library that need not be imported, or installed."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_frame(value: Any) -> bool:
    return is_instance(value, "pandas", "DataFrame") or is_instance(value, "polars", "DataFrame")


def is_missing(value: Any) -> bool:
    if isinstance(value, (float, np.floating, Decimal, np.datetime64)):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def label_text(value: Any) -> str:
    """The label for a value. 1.0 gives "1", since a column of ints turns to floats once it has a NaN."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)


def spells_number(text: str) -> bool:
    """Whether text is a number as programs write it. Identifiers such as 007 are not."""
    return bool(_NUMBER_TEXT.fullmatch(text))


def _label_order(value: Any) -> tuple[bool, Any]:
    return (False, value) if isinstance(value, _NUMBERS) else (True, label_text(value))


def _milliseconds(dates: NDArray[Any]) -> Floats:
    whole, microseconds = np.divmod(dates.astype("datetime64[us]").astype(np.int64), 1000)
    return np.where(np.isnat(dates), np.nan, whole + microseconds / 1000)


def date_number(value: Any) -> float:
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return float(_milliseconds(np.array(value, "datetime64[us]")))


def look_up_cells(codes: Ints, cells: Sequence[float] | Floats) -> Floats:
    """The cell that each code stands for, and NaN for -1."""
    return np.append(np.asarray(cells, float), np.nan)[codes]


@dataclass(frozen=True)
class Column:
    name: str
    values: NDArray[Any]  # or, if there are categories, indices into them, with -1 for missing
    categories: NDArray[Any] | None = None
    is_text: bool = False  # by its dtype, even if every value is missing
    empty_bag: Any = None  # a frame with no rows, if its dtype is that of bags
    marks: frozenset[str] = frozenset("?")  # the texts that stand for a missing value

    def content(self) -> Content:
        if self.categories is not None:
            return "nominal"
        if self.empty_bag is not None:
            return "relational"
        if self.values.dtype.kind in "OUST":
            return self._content_of_objects()
        if self.values.dtype.kind not in _CONTENT_OF_DTYPE:
            raise self._type_error(str(self.values.dtype))
        return _CONTENT_OF_DTYPE[self.values.dtype.kind]

    @cached_property
    def _objects(self) -> Collection[Any]:
        """The values. Among text, each only once, since a long column of it has few."""
        values = self.values.tolist()
        kinds = set(map(type, values))
        return set(values) if str in kinds and kinds <= {str, float, type(None)} else values

    @cached_property
    def _texts(self) -> set[str | bytes]:
        return {value for value in self._objects if isinstance(value, str | bytes)}

    def _is_mark(self, value: Any) -> bool:
        return isinstance(value, str | bytes) and label_text(value).strip() in self.marks

    def _content_of_objects(self) -> Content:
        others = [v for v in self._objects if not isinstance(v, str | bytes) and not is_missing(v)]
        samples = dict(zip(map(type, others), others, strict=True)).values()
        contents = {self._content_of(value) for value in samples}
        words = [text for text in self._texts if not self._is_mark(text)]
        if len(words) < len(self._texts) and all(isinstance(w, str) and spells_number(w) for w in words):
            if words:
                contents.add("numeric")  # only the mark made a CSV reader take them for text
        elif words or self.is_text:
            contents.add("text")
        if len(contents) > 1 and "relational" in contents:
            raise self._type_error("frames mixed with other values")
        return "text" if len(contents) > 1 else next(iter(contents), "numeric")

    def _content_of(self, value: Any) -> Content:
        if isinstance(value, _TRUTHS):
            return "nominal"
        if isinstance(value, _NUMBERS):
            return "numeric"
        if isinstance(value, _DATES):
            return "date"
        if is_frame(value):
            return "relational"
        if isinstance(value, list | dict | set | np.ndarray | complex):
            raise self._type_error(type(value).__name__)
        return "text"

    def _type_error(self, what: str) -> CellTypeError:
        return CellTypeError(
            f"{self.name} holds {what}, but an argument must be a string, a date or a number."
        )

    def levels(self) -> tuple[Ints, NDArray[Any]]:
        """Each row's index into the distinct values, -1 if it is missing, and those values.

        Categories keep their order. Other values are sorted.
        """
        codes, levels = self._levels_with_marks()
        if levels.dtype.kind not in "OUST":
            return codes, levels
        kept = np.array([not self._is_mark(level) for level in levels.tolist()], bool)
        if kept.all():
            return codes, levels
        renumbered = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
        return renumbered[codes], _plainest_array(levels[kept].tolist())

    def _levels_with_marks(self) -> tuple[Ints, NDArray[Any]]:
        values = self.values
        if self.categories is not None:
            return values, self.categories
        if values.dtype.kind == "O":
            return self._levels_of_objects()
        present = values == values
        codes = np.full(len(values), -1)
        levels, codes[present] = np.unique(values[present], return_inverse=True)
        return codes, levels

    def _levels_of_objects(self) -> tuple[Ints, NDArray[Any]]:
        values = self.values.tolist()
        try:
            code_of = dict.fromkeys(values, -1)
        except TypeError:
            raise self._type_error("collections") from None
        code_of_text: dict[str, int] = {}
        levels: list[Any] = []
        for value in sorted((value for value in code_of if not is_missing(value)), key=_label_order):
            code_of[value] = code_of_text.setdefault(label_text(value), len(levels))
            if code_of[value] == len(levels):
                levels.append(value)
        codes = np.fromiter(map(code_of.__getitem__, values), np.int64, len(values))
        return codes, _plainest_array(levels)

    def large_integers(self) -> set[int]:
        """The distinct whole numbers that are past the range in which each has a double of its own."""
        values = self.values
        if values.dtype.kind in "iu":
            return set(values[(values >= EXACT_INTEGERS) | (values <= -EXACT_INTEGERS)].tolist())
        if values.dtype.kind != "O":
            return set()
        return {int(v) for v in self._objects if _is_whole(v) and abs(int(v)) >= EXACT_INTEGERS}

    def check_integers_stay_apart(self) -> None:
        """Refuse whole numbers that would become one double."""
        first_of: dict[float, int] = {}
        for number in sorted(self.large_integers()):
            if abs(number) > sys.float_info.max:
                raise DataError(f"{self.name} holds a whole number that is too large for Weka. Make it text.")
            if (other := first_of.setdefault(float(Decimal(number)), number)) != number:
                raise DataError(
                    f"{self.name} holds {other} and {number}, which are one number to Weka. Make the column "
                    "text if they are identifiers, or float to accept that."
                )

    def numbers(self) -> Floats:
        """The values as doubles. Text must spell a number."""
        if self.categories is None and self.values.dtype.kind in "iufb":
            return self.values.astype(float)
        try:
            if self.categories is None and not self._texts and self.content() == "numeric":
                return np.array([np.nan if is_missing(v) else _number(v) for v in self.values.tolist()])
            return self._convert_levels(_number, "a number")
        except OverflowError:
            raise DataError(
                f"a number in {self.name} is too large for Weka, whose largest is about 1.8e308. "
                "Correct it, or make it missing."
            ) from None

    def dates(self, parse: Callable[[str], float] = date_number) -> Floats:
        """The values in milliseconds since 1970 (UTC). Numbers are taken to be that already."""
        if self.values.dtype.kind == "M":
            return _milliseconds(self.values)
        if self.content() == "numeric":
            return self.numbers()
        return self._convert_levels(lambda v: parse(v) if isinstance(v, str) else date_number(v), "a date")

    def _convert_levels(self, convert: Callable[[Any], float], what: str) -> Floats:
        codes, levels = self.levels()
        cells = [np.nan] * len(levels)
        for code in np.unique(codes[codes >= 0]):
            try:
                cells[code] = convert(levels[code])
            except (TypeError, ValueError):
                raise DataError(f"{self.name} holds '{levels[code]}' where {what} is expected.") from None
        return look_up_cells(codes, cells)


def _is_whole(value: Any) -> bool:
    """Whether a value is a whole number of a type that holds all its digits."""
    if isinstance(value, Decimal):
        return value.is_finite() and value == value.to_integral_value()
    return isinstance(value, int | np.integer)


def _plainest_array(values: list[Any]) -> NDArray[Any]:
    plain = all(isinstance(value, (int, float, np.number, np.bool_)) for value in values)
    return np.array(values) if plain else np.fromiter(values, object)


def _number(value: Any) -> float:
    if isinstance(value, _DATES):
        raise TypeError
    number = float(value)
    if math.isinf(number) and isinstance(value, Decimal) and value.is_finite():
        raise OverflowError  # as an int or a Fraction does by itself
    return number

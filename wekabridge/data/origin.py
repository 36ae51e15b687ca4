"""What was settled when a table was read, and holds for the rows that a model of it is asked about."""

from contextlib import suppress
from typing import Literal, NamedTuple

ColumnNames = Literal["text", "numbers", "none"]  # numbers are pandas' labels, and none those of an array


class Origin(NamedTuple):
    missing: tuple[str, ...] = ()  # the user's own marks of a missing value, such as -999
    decimal_comma: bool = False  # its file wrote 1,5 for one and a half
    assumed_point: bool = False  # its file had numbers such as 1.500, and no sign of what they mean
    column_names: ColumnNames = "text"
    plain_text: frozenset[str] = frozenset()  # attributes that are nominal only for want of a declared type

    ignored: frozenset[str] = frozenset()  # attributes that a model has in its header, but never looks at
    class_values: tuple[object, ...] = ()  # the user's own value for each label of the class
    dropped_class: str = ""  # that a filter removed, until the user names another
    has_class: bool = True  # or else the last attribute only stands in for one
    class_apart: bool = False  # a transformer got the class as `y`, or none, so ranges do not count it
    scaled_dates: frozenset[str] = frozenset()  # scaled attributes that Weka still calls dates

    @property
    def lacks_class(self) -> bool:
        """Whether the attribute at the class's index is not a real class."""
        return not self.has_class or bool(self.dropped_class)

    @property
    def missing_numbers(self) -> list[float]:
        """A mark such as -999 stands for its number, however that is spelled."""
        numbers = []
        for mark in self.missing:
            with suppress(ValueError):
                numbers.append(float(mark.replace(",", ".")))
        return numbers

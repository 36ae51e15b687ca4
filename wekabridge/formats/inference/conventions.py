"""How some files spell their numbers and dates, as far as their values show it."""

from collections.abc import Sequence
from functools import cached_property

from wekabridge.formats.inference import dates, numbers
from wekabridge.formats.inference.arrow import Levels, Texts, trim_texts
from wekabridge.formats.inference.sheet import Sheet


class Conventions:
    """The decimal marks and orders of dates that some files show.

    They settle a column that is ambiguous by itself. The files are looked at only if there is one.
    """

    def __init__(self, tables: Sequence[object], decimal_comma: bool = False) -> None:
        """`decimal_comma` is known of a file that was read earlier."""
        self._decimal_comma = decimal_comma
        self._columns: list[Texts] = [
            column
            for table in tables
            if isinstance(table, Sheet)
            for column, facts in zip(table.columns, table.facts, strict=True)
            if not facts.true_numbers
        ]

    @cached_property
    def decimal_marks(self) -> set[str]:
        return set("," if self._decimal_comma else "").union(*map(numbers.decimal_marks, self._columns))

    @cached_property
    def date_orders(self) -> set[str]:
        dated = (column for column in self._columns if dates.look_like_dates(trim_texts(column[:1000])).any())
        return set().union(*(dates.settled_order(trim_texts(Levels.of(column).texts)) for column in dated))

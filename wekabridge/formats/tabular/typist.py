"""Giving one column of text a type: the one that is asked for, or the one that suits it."""

import shlex
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute
from wekabridge.data.columns import looked_up
from wekabridge.data.dates import iso_pattern
from wekabridge.data.from_frames import Encoded
from wekabridge.errors import FormatError, did_you_mean
from wekabridge.formats.tabular import dates, guesses, labels, marks, numbers
from wekabridge.formats.tabular.arrow import Levels, Texts, among, matching, selected, texts_of, trimmed
from wekabridge.formats.tabular.sheet import Sheet

_AMOUNT = r"[+-]?[$€£¥]? ?[+-]?\d[\d.,]* ?[%$€£¥]?"


class Wish(NamedTuple):
    """What a column is to be. With no type, that is to be worked out."""

    type: str | None = None
    pattern: str | None = None  # of the dates in the file
    attribute: Attribute | None = None  # the declaration that it must fit
    is_class: bool = False


@dataclass
class Typist:
    """Types the columns of one file. `sheet` is None if they come from a file that declared other types."""

    source: str
    sheet: Sheet | None
    missing: list[str] | None
    decimal: str | None
    date_orders: set[str]
    notes: list[str] = field(default_factory=list)

    @cached_property
    def _files_mark(self) -> str | None:
        return self.decimal or (numbers.decimal_mark(self.sheet.columns) if self.sheet else ".")

    def fault(self, levels: Levels, level: int, cause: str) -> FormatError:
        """An error about the first row that has one of the texts."""
        row, text = levels.first_row(level), levels.texts[int(level)].as_py()
        cause = f"{text[:60]!r}{'...' * (len(text) > 60)} {cause}"
        if self.sheet is None:
            return FormatError(f"in row {row + 1}, {cause}", self.source)
        return FormatError(cause, self.source, int(self.sheet.lines[row]))

    def from_texts(self, name: str, column: Texts, wish: Wish, true_numbers: bool) -> Encoded:
        mark = "." if true_numbers else self.decimal
        if wish.type in (None, "numeric") and mark != ",":
            values = numbers.plain(column, marks.for_numbers(self.missing))
            if (
                values is not None
                and (mark or not numbers.may_group_with_points(column))
                and (wish.type or not numbers.has_identifiers(column, values))
            ):
                return self._numeric(name, values, wish)
        return self.from_levels(name, Levels.of(column), wish, mark)

    def _numeric(self, name: str, values: Floats, wish: Wish) -> Encoded:
        cells = self.without_marked_numbers(values)
        if not wish.type and wish.is_class and guesses.are_class_codes(cells):
            return labels.nominal(name, labels.levels_of_numbers(cells), verbatim=False)
        if not wish.type and dates.are_serial(name, cells):
            self.notes.append(
                f"If {name} holds a spreadsheet's day numbers, give --date {shlex.quote(name)}."
            )
        return Encoded(Attribute(name), cells)

    def without_marked_numbers(self, values: Floats) -> Floats:
        """A mark such as -999 stands for its number, however that is spelled."""
        if not self.missing:
            return values
        marked, _ = numbers.spelled(texts_of(self.missing), ".")
        return np.where(np.isin(values, marked), np.nan, values)

    def from_levels(self, name: str, levels: Levels, wish: Wish, mark: str | None) -> Encoded:
        if wish.type == "relational":
            raise FormatError(f"{name} cannot become a relational attribute.", self.source)
        if wish.type in ("nominal", "string"):
            return self._text(name, levels, wish)
        known = Levels(levels.codes, trimmed(levels.texts))
        known = known.keeping(~among(known.texts, marks.for_numbers(self.missing)))
        if wish.type == "date":
            return self._dates(name, known, wish)
        if not len(known.texts) and not wish.type:
            words = self._text(name, levels, wish)
            return words if words.attribute.values else Encoded(Attribute(name), words.cells)
        values = self._numbers(name, known, mark)
        n_numbers, counts = int(np.sum(~np.isnan(values))), (len(values), known.n_present)
        if not wish.type and n_numbers and numbers.has_identifiers(known.texts, values):
            unique = counts[0] == counts[1] and not wish.is_class
            return self._text(name, levels, wish._replace(type="string") if unique else wish)
        if wish.type or n_numbers == len(values) or guesses.has_strays(n_numbers, *counts):
            self._refuse_strays(name, known, values, "a number", wish)
            return self._numeric(name, looked_up(known.codes, values), wish)
        n_dates = int(dates.look_like_dates(known.texts).sum())
        dated = n_dates == len(values) or guesses.has_strays(n_dates, *counts)
        if dated and not wish.is_class and self._are_mostly_dates(known.texts):
            return self._dates(name, known, wish)
        if 2 * n_numbers > len(values):
            word = self.fault(known, int(np.argmax(np.isnan(values))), "is not a number")
            self.notes.append(f"{name} is text, since on line {word.line} {word.cause}.")
        elif matching(known.texts, _AMOUNT).all() and not wish.is_class:
            self.notes.append(f"{name} is text, since its numbers have signs such as % or $. Remove those.")
        return self._text(name, levels, wish)

    def _numbers(self, name: str, known: Levels, mark: str | None) -> Floats:
        """The value of each text, or NaN, under the decimal mark that the column or else the file shows."""
        point, fits_point = numbers.spelled(known.texts, mark or ".")
        if mark:
            return point
        comma, fits_comma = numbers.spelled(known.texts, ",")
        if fits_point.sum() != fits_comma.sum():
            return point if fits_point.sum() > fits_comma.sum() else comma
        differing = np.flatnonzero((point != comma) & fits_point & fits_comma)
        if not len(differing) or self._files_mark == "." or 2 * fits_point.sum() <= len(point):
            return point
        if self._files_mark == ",":
            return comma
        level = differing[0]
        if point[level] < comma[level] and self.sheet and not self.sheet.decimal_comma_likely:
            return point
        cause = f"in {name} may be {point[level]:g} or {comma[level]:g}. Give --decimal . or --decimal ,"
        raise self.fault(known, level, f"{cause} to say which mark the file uses.")

    @staticmethod
    def _are_mostly_dates(texts: Texts) -> bool:
        """Codes such as 40.11.95 have the shape of dates too."""
        sample = texts[: guesses.FEW_LABELS]
        return bool(2 * np.isnan(dates.spelled(sample, {"d M y"})).sum() <= len(sample))

    def _dates(self, name: str, known: Levels, wish: Wish) -> Encoded:
        pattern = wish.pattern
        try:
            values = (
                dates.with_pattern(known.texts, pattern)
                if pattern
                else dates.as_declared(known.texts, wish.attribute, self.date_orders)
            )
        except dates.AmbiguousDates as doubt:
            level, *patterns = doubt.args
            flags = " or ".join(f"--date {shlex.quote(f'{name}={pattern}')}" for pattern in patterns)
            cause = f"in {name} may have the day first or the month first. Give {flags}."
            raise self.fault(known, level, cause) from None
        self._refuse_strays(name, known, values, f"a date under {pattern}" if pattern else "a date", wish)
        attribute = Attribute(name, "date", date_format=iso_pattern(values))
        return Encoded(attribute, looked_up(known.codes, values))

    def _refuse_strays(self, name: str, known: Levels, values: Floats, what: str, wish: Wish) -> None:
        for level in np.flatnonzero(np.isnan(values))[:1]:
            text = known.texts[int(level)].as_py()
            advice = [f"--missing={shlex.quote(text[:60])}"]
            advice += ["--skip with this line's number"] * (self.sheet is not None)
            advice += [f"--date {shlex.quote(name + '=PATTERN')}"] * (wish.type == "date")
            advice += [f"--nominal or --string {shlex.quote(name)}"] * (wish.type is None)
            reason = f"{name} is to be {wish.type}" if wish.type else f"the rest of {name} is"
            cause = f"is not {what}, but {reason}. Correct it, or give {', or '.join(advice)}."
            raise self.fault(known, level, cause)

    def _present_texts(self, name: str, levels: Levels, declared: tuple[str, ...]) -> Levels:
        if self.sheet is None:
            return levels.keeping(~among(levels.texts, self.missing or ()))
        texts = trimmed(levels.texts)
        words = ["", *(self.missing or ())] if self.sheet.marks_are_text else marks.for_text(self.missing)
        absent = among(texts, [word for word in words if word in ("", "?") or word not in declared])
        if self.missing is None and (is_na := absent & among(texts, ["NA"])).any():
            others = selected(texts, ~absent)
            if len(others) > 1 and matching(others, "[A-Z]{2}").all():
                absent &= ~is_na
                self.notes.append(
                    f"NA is a label of {name}, like its other codes. If not, give --missing NA."
                )
            elif len(others):
                self.notes.append(f"NA in {name} is missing. To keep it as a label, give --missing ''.")
        return levels.keeping(~absent)

    def _text(self, name: str, levels: Levels, wish: Wish) -> Encoded:
        levels = self._present_texts(name, levels, wish.attribute.values if wish.attribute else ())
        if wish.type == "string" or (
            not (wish.type or wish.is_class)
            and guesses.is_free_text(levels.texts.to_pylist(), levels.n_present)
        ):
            return labels.strings(name, levels)
        if wish.attribute:
            return self.declared_labels(levels, wish.attribute)
        column = labels.nominal(name, levels, verbatim=self.sheet is None)
        if twins := labels.near_twins(column.attribute.values):
            self.notes.append(f"{name} has both {twins[0]!r} and {twins[1]!r}, as different labels.")
        return column

    def declared_labels(self, levels: Levels, attribute: Attribute) -> Encoded:
        texts = levels.texts.to_pylist()
        codes = labels.codes_among(texts, attribute.values)
        if -1 in codes:
            level, shown = codes.index(-1), attribute.values[: guesses.FEW_LABELS]
            listing = ", ".join([*shown, *["..."] * (shown != attribute.values)])
            advice = did_you_mean(texts[level][:200], attribute.values) or (
                " Convert the files together, so that one header has the labels of all, or give --missing."
            )
            raise self.fault(levels, level, f"is not a value of {attribute.name} {{{listing}}}.{advice}")
        return Encoded(attribute, looked_up(levels.codes, codes))

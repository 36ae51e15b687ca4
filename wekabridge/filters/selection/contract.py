"""What an evaluator and a search are, and what comes of running them together."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.core.fitting import ClassUse, FittingScheme
from wekabridge.core.ranges import listed_columns
from wekabridge.core.words import printed_words
from wekabridge.data.dataset import Dataset
from wekabridge.data.requirements import refuse_attribute_weights, refuse_row_weights, row_fault
from wekabridge.errors import DataError, StricterThanWekaError
from wekabridge.filters.scheme import NUMBERS, check_class_for


@dataclass(frozen=True, eq=False)
class Ranking:
    """All the attributes that a search ranked, the best first, before any are cut off."""

    columns: Ints
    merits: Floats


@dataclass(frozen=True, eq=False)
class Outcome:
    """The chosen columns in Weka's order, without the class. In a subset, each merit is that of it alone."""

    columns: Ints
    merits: Floats
    report: str = ""
    ranking: Ranking | None = None
    subset_merit: float = math.nan
    new_names: tuple[str, ...] | None = None  # if the evaluator made attributes of its own to choose from


class SubsetScorer(Protocol):
    """A subset evaluator at work on some rows. `members` are columns in ascending order."""

    def merit(self, members: Ints) -> float: ...

    def merits_with(self, members: Ints, changes: Ints) -> Floats:
        """The merit after each change by itself: a member is taken out, and any other column put in."""

    def completed(self, members: Ints) -> Ints:
        """The subset with whatever the evaluator adds once the search is over."""


class Scores(NamedTuple):
    """What an evaluator makes of some rows, with its part of the report."""

    text: str
    merits: Floats | None = None  # by column, if it scores single attributes
    subsets: SubsetScorer | None = None


class Evaluator(FittingScheme):
    @property
    def takes_missing_class(self) -> bool:
        return True

    @property
    def scores_subsets(self) -> bool:
        return False

    @property
    def makes_attributes(self) -> bool:
        return False

    @property
    def class_use(self) -> ClassUse:
        return "needed"

    def check(self, data: Dataset) -> None:
        check_class_for(self.name, data, self.class_use == "nominal")
        for attribute in data.attributes:
            if attribute.type not in ("nominal", *NUMBERS):
                raise DataError(
                    f"{self.name} cannot score the {attribute.type} attribute '{attribute.name}'. Remove it, "
                    "or make it nominal."
                )
        refuse_attribute_weights(data, self.name)
        if fault := row_fault(data, self.takes_missing_class):
            raise DataError(f"{self.name} {fault}.")
        refuse_row_weights(data, self.name)
        if np.isnan(data.column(data.class_index)).all():
            raise StricterThanWekaError(f"{self.name} has no row with a class to learn from.")

    def score(self, data: Dataset) -> Scores:
        raise NotImplementedError


class Search(FittingScheme):
    @property
    def searches_subsets(self) -> bool:
        return True

    def run(self, scores: Scores, data: Dataset) -> Outcome:
        """Its report is only the search's own part."""
        raise NotImplementedError

    def spec_after_fit(self, data: Dataset) -> str:
        return f"{self.classname} {printed_words(self.flags_after_fit(data))}"


def input_columns(data: Dataset) -> Ints:
    return np.delete(np.arange(len(data.attributes)), data.class_index)


def start_set(text: str, data: Dataset) -> Ints:
    """The columns of a range in ascending order, without the class."""
    return np.setdiff1d(np.array(listed_columns(text, data), np.int64), [data.class_index])


def listed_text(columns: list[int], data: Dataset) -> str:
    """The numbers one by one. Weka leaves out the entry whose place in the list is the class's column."""
    entries = [f"{column + 1}," for column in columns]
    entries[-1] = entries[-1].removesuffix(",")
    return "".join(entry for place, entry in enumerate(entries) if place != data.class_index)


def with_listed_range(flags: list[str], columns: list[int], data: Dataset) -> list[str]:
    """A search's flags, with its -P as Weka rewrites it."""
    at = flags.index("-P") if "-P" in flags else None
    return flags if at is None else [*flags[: at + 1], listed_text(columns, data), *flags[at + 2 :]]

"""A filter in front of a learner, as an option string and as a step of training."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from wekabridge.arrays import Ints
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError
from wekabridge.javalike.random import next_int32
from wekabridge.models.backend import Backend, check_backend
from wekabridge.models.filter_options import WEKA_FILTERS, Filtering, FilterOptions
from wekabridge.models.filters import read_filter
from wekabridge.models.options import Option, Options, OptionSet
from wekabridge.models.words import joined
from wekabridge.trees.randomized.seeding import tree_generator

if TYPE_CHECKING:
    from wekabridge.models.schemes import Scheme

S = TypeVar("S", bound=OptionSet)

OWN_CLASS = "wekabridge.FilteredClassifier"
WEKA_CLASS = "weka.classifiers.meta.FilteredClassifier"

_SEED = Option("-S", 1, "Seed from which Weka draws those of the filter and the learner.")


@dataclass(frozen=True)
class FilteredScheme:
    """With a `weka_seed` it is Weka's FilteredClassifier, which replaces the seeds of both its parts."""

    filter: FilterOptions
    inner: Scheme
    weka_seed: int | None = None
    filter_backend: Backend | None = None  # if it is not to be the learner's

    def __post_init__(self) -> None:
        if self.filter_backend is not None:
            check_backend(self.filter_backend)
        if self.weka_seed is None:
            return
        object.__setattr__(self, "weka_seed", _SEED.checked("weka_seed", self.weka_seed))
        if self.filter.package != WEKA_FILTERS or self.filter.removes_outliers:
            raise OptionError(
                f"Weka's FilteredClassifier cannot run {self.filter.scheme}. Use --filter, or {OWN_CLASS}."
            )
        if not isinstance(self.inner, Options):
            raise OptionError(f"only the weka backend runs {self.scheme}")

    @property
    def classname(self) -> str:
        return OWN_CLASS if self.weka_seed is None else WEKA_CLASS

    @property
    def flags(self) -> list[str]:
        flags, inner_flags = ["-F", self.filter.scheme], self.inner.flags
        flags += [] if self.weka_seed is None else ["-S", str(self.weka_seed)]
        flags += ["-filter-backend", self.filter_backend] if self.filter_backend else []
        return [*flags, "-W", self.inner.classname, *["--"] * bool(inner_flags), *inner_flags]

    @property
    def scheme(self) -> str:
        return joined([self.classname, *self.flags])

    def checked_output(self, data: Dataset) -> Dataset:
        """Refuse data that the filter cannot use, and return rows of the kind that the learner will get."""
        if self.weka_seed is not None and (data.weights != 1).any():
            raise DataError("Weka's FilteredClassifier may resample weighted rows. Use the weka backend.")
        self.filter.check(data)
        classes = data.column(data.class_index)
        cells = np.column_stack([np.zeros(len(data)), classes])
        rows = Dataset(
            data.relation, [Attribute("output"), data.class_attribute], cells, weights=data.weights
        )
        return rows.take(np.flatnonzero(~np.isnan(classes))) if self.filter.removes_outliers else rows

    def prepare(self, data: Dataset, backend: Backend = "native") -> tuple[Filtering, Scheme]:
        """Fit the filter. What is left is to train the scheme that is returned on the filtered rows."""
        filter, inner = self.filter, self.inner
        if self.weka_seed is not None and isinstance(inner, Options):
            random = tree_generator(data, np.arange(len(data)), self.weka_seed)
            filter = _reseeded(filter, "-R", random)
            inner = _reseeded(inner, "-S", random)
        return filter.apply(data, self.filter_backend or backend), inner


def _reseeded(options: S, flag: str, random: Ints) -> S:
    """Weka draws a seed for each part that has one under this flag. J48's -Q is left alone."""
    seed = dict(options.declared()).get("random_state")
    drawn: dict[str, Any] = {"random_state": next_int32(random)} if seed and seed.flag == flag else {}
    return replace(options, **drawn)


def read_filtered(
    classname: str, flags: Sequence[str], read_inner: Callable[[str], Scheme]
) -> FilteredScheme:
    """The scheme of either FilteredClassifier. The learner's flags follow `--`, as in Weka."""
    end = flags.index("--") if "--" in flags else len(flags)
    known = ("-F", "-S", "-W") if classname == WEKA_CLASS else ("-F", "-W")
    given: dict[str, Any] = {}
    remaining = iter(flags[:end])
    for flag in remaining:
        if flag not in (*known, "-filter-backend"):
            raise OptionError(
                f"the native FilteredClassifier has no option {flag}. Its options are {' '.join(known)}; "
                "the filter's go inside the quotes of -F, and the learner's after --."
            )
        if flag in given:
            raise OptionError(f"FilteredClassifier was given {flag} twice")
        given[flag] = _SEED.read(remaining) if flag == "-S" else next(remaining, "")
    if "-F" not in given:
        raise OptionError('the native FilteredClassifier needs a filter, such as -F "PrincipalComponents"')
    return FilteredScheme(
        read_filter(given["-F"]),
        read_inner(f"{given.get('-W', 'J48')} {joined(flags[end + 1 :])}"),
        given.get("-S", _SEED.default) if classname == WEKA_CLASS else None,
        given.get("-filter-backend"),
    )

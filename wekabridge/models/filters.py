"""The registry of filters, and reading a filter from its option string."""

from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError, did_you_mean
from wekabridge.filters.fitted import FittedFilter
from wekabridge.models.backend import Backend
from wekabridge.models.filter_options import FilterOptions
from wekabridge.models.pca import PCAOptions
from wekabridge.models.random_projection import RandomProjectionOptions
from wekabridge.models.rmpod import RMPODOptions
from wekabridge.models.words import stands_for, words_of

_OPTIONS: tuple[type[FilterOptions], ...] = (PCAOptions, RMPODOptions, RandomProjectionOptions)
FILTERS = {options.owner(): options for options in _OPTIONS}

_NAMES = [name for options in _OPTIONS for name in options.names]


def read_filter(filter: Any) -> FilterOptions:
    """The options of a filter's option string, or a copy of those of a transformer."""
    if isinstance(filter, FilterOptions):
        return FILTERS[filter.owner()](**filter.option_values())
    if not isinstance(filter, str):
        raise OptionError(f"expected a wekabridge filter or its option string, such as 'PCA', not {filter!r}")
    name, *flags = words_of(filter, "filter", _NAMES)
    for options in _OPTIONS:
        if any(stands_for(name.lower(), f"{options.package}.{known}".lower()) for known in options.names):
            return read_filter(options.from_flags(flags))
    raise OptionError(
        f"there is no native filter '{name}'.{did_you_mean(name.rpartition('.')[2], _NAMES)} The filters are "
        f"{', '.join(FILTERS)}. The weka backend runs any other inside Weka's FilteredClassifier."
    )


def fit_filter(
    filter: str | FilterOptions, data: Dataset, backend: Backend = "native"
) -> tuple[FittedFilter, Dataset]:
    """The fitted filter, and the training rows after it: transformed, and without any outliers."""
    fitted, rows, _ = read_filter(filter).apply(data, backend)
    return fitted, rows

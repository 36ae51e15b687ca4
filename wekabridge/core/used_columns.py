"""New rows need only the columns that a model looks at."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from wekabridge.core.fitted import Model, UnsupportedViewError
from wekabridge.core.fitting import Learner
from wekabridge.core.recipes import Column, NoRecipeError
from wekabridge.data.column_matching import AbsentColumnsError
from wekabridge.data.dataset import Dataset
from wekabridge.data.matching import conform
from wekabridge.errors import warn
from wekabridge.phrases import list_with_count

T = TypeVar("T")

_MOST_NAMED = 5
_UNUSED: WeakKeyDictionary[Model, frozenset[str]] = WeakKeyDictionary()
_LENIENT: WeakKeyDictionary[Dataset, Dataset] = WeakKeyDictionary()  # by header: the last that ignored more


def _used_columns(model: Model) -> list[Column]:
    """A model that has no recipe is taken to use all that its filters give it."""
    columns = [Column(at) for at in range(len(model.header.attributes))]
    with suppress(NoRecipeError, UnsupportedViewError):
        return model.readable().used_columns(columns)
    with suppress(NoRecipeError):
        for fitted in model.stages().filters:
            columns = fitted.recipe_columns(columns)
    return columns


def unused_names(model: Model) -> frozenset[str]:
    """The attributes that cannot change its answers. The class is not among them."""
    if model not in _UNUSED:
        header = model.header
        used = {header.class_index, *(column.source for column in _used_columns(model))}
        unused = (name for at, name in enumerate(header.names) if at not in used)
        _UNUSED[model] = header.origin.ignored.union(unused)
    return _UNUSED[model]


def _header_without(model: Model, absent_names: frozenset[str]) -> Dataset:
    """The model's header, in which absent columns are ignored if they are unused."""
    header = model.header
    ignored = header.origin.ignored | (unused_names(model) & absent_names)
    takes_absent = isinstance(model.scheme, Learner) and model.scheme.takes_absent_columns
    if takes_absent and (absent := absent_names - ignored):
        names = list_with_count(sorted(map(repr, absent)), _MOST_NAMED)
        warn(f"There is no column {names}, which {model.scheme.name} takes as missing in every row.")
        ignored |= absent
    lenient = _LENIENT.get(header)
    if lenient is None or lenient.origin.ignored != ignored:
        lenient = _LENIENT[header] = header.replace(origin=header.origin._replace(ignored=ignored))
    return lenient


def under_header(model: Model, read: Callable[[Dataset], T]) -> T:
    """What `read` gives for the model's header, in which absent columns are ignored if they are unused."""
    try:
        return read(model.header)
    except AbsentColumnsError as error:
        header = _header_without(model, error.names)
    return read(header)


def rows_for(model: Model, X: Any) -> Dataset:
    """Any table's rows under the model's header, with the class missing."""
    return under_header(model, lambda header: conform(X, header))

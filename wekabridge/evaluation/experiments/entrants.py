"""The columns of an experiment: each a scheme, perhaps behind a filter, on a backend."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wekabridge.errors import OptionError
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.schemes import weka_for
from wekabridge.models.filtered_scheme import FilteredScheme
from wekabridge.models.filters import FILTERS
from wekabridge.models.options import OptionSet
from wekabridge.models.schemes import (
    Backend,
    Scheme,
    WekaScheme,
    learner_of,
    read_scheme,
    refuse_loaded_model,
    scheme_of,
)

# A plus inside quotes, or in the middle of an option's value, belongs to that option.
_FILTER_IN_FRONT = re.compile(r"""([^"]*?)\s*\+\s*(?=\.?[A-Za-z])(.*)""", re.DOTALL)


@dataclass(frozen=True)
class Entrant:
    """The versions are those of the Weka that trains the learner, and of any that fits a filter."""

    scheme: Scheme
    backend: Backend
    weka_version: str | None
    filter_weka_version: str | None

    @property
    def label(self) -> str:
        return _label(self.scheme)


def entrants_of(schemes: Any, filters: Any = None, backend: Backend | None = None) -> list[Entrant]:
    """Each scheme behind each filter in turn. One of either will do in place of a list."""
    entrants = [
        entrant_of(scheme, filter, backend)
        for scheme in _listed(schemes)
        for filter in _listed(filters) or [None]
    ]
    if not entrants:
        raise OptionError("an experiment needs at least one scheme")
    return entrants


def entrant_of(learner: Any, filter: Any, backend: Backend | None) -> Entrant:
    if isinstance(learner, Entrant):
        return learner
    refuse_loaded_model(learner)
    if isinstance(filter, str) and filter.strip().lower() == "none":
        filter = None
    if isinstance(learner, str):
        *in_front, learner = _stages(learner)
        for stage in reversed(in_front):
            learner = scheme_of(learner, backend, stage)[0]
    scheme, chosen = scheme_of(learner, backend, filter)
    if not isinstance(scheme, WekaScheme):
        scheme = read_scheme(scheme.scheme, chosen)  # a plain copy, which a worker loads without scikit-learn
    inner = learner_of(scheme)
    return Entrant(
        scheme,
        chosen,
        weka_for(inner.classname, inner.flags).version if chosen == "weka" else None,
        main_weka().version if _filters_in_weka(scheme, chosen) else None,
    )


def _stages(text: str) -> list[str]:
    stages = []
    while (parts := _FILTER_IN_FRONT.fullmatch(text)) and (" + " in text or _names_a_filter(parts[1])):
        stages.append(parts[1])
        text = parts[2]
    return [*stages, text]


def _names_a_filter(text: str) -> bool:
    name = text.strip().partition(" ")[0].rpartition(".")[2].lower()
    return any(name == known.lower() for options in FILTERS.values() for known in options.names)


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _filters_in_weka(scheme: Scheme, backend: Backend) -> bool:
    return isinstance(scheme, FilteredScheme) and (
        (scheme.filter_backend or backend) == "weka" or _filters_in_weka(scheme.inner, backend)
    )


def _label(scheme: Scheme) -> str:
    """Short names, and only the options that are not at their defaults."""
    if isinstance(scheme, FilteredScheme):
        return f"{_with_changes(min(scheme.filter.names, key=len), scheme.filter)} + {_label(scheme.inner)}"
    if isinstance(scheme, WekaScheme):
        return re.sub(r"\bweka(\.[a-z]\w*)+\.", "", scheme.scheme)
    return _with_changes(scheme.learner, scheme)


def _with_changes(name: str, options: OptionSet) -> str:
    values = options.option_values()
    changed = [o.words(values[key], values) for key, o in options.declared() if values[key] != o.default]
    return " ".join([name, *(word for words in changed for word in words)])

"""The columns of an experiment: each a scheme, perhaps behind a filter, on a backend."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wekabridge.core.fitting import Learner
from wekabridge.core.parsing import learner_of, refuse_loaded_model
from wekabridge.core.scheme import BackendChoice
from wekabridge.errors import OptionError


@dataclass(frozen=True)
class Method:
    """A scheme, with the versions of the Weka that trains its learner and of any that runs another part."""

    scheme: Learner
    option_string: str  # which names it in stored results
    weka_version: str | None
    filter_weka_version: str | None


def methods_of(schemes: Any, filters: Any = None, backend: BackendChoice = None) -> list[Method]:
    """Each scheme behind each filter in turn. One of either will do in place of a list."""
    methods = [
        method_of(scheme, filter, backend)
        for scheme in _as_list(schemes)
        for filter in _as_list(filters) or [None]
    ]
    if not methods:
        raise OptionError("an experiment needs at least one scheme")
    return methods


def method_of(learner: Any, filter: Any, backend: BackendChoice) -> Method:
    if isinstance(learner, Method):
        return learner
    refuse_loaded_model(learner)
    if isinstance(filter, str) and filter.strip().lower() == "none":
        filter = None
    scheme = learner_of(learner, backend, filter)
    return Method(
        scheme,
        scheme.option_string,
        _weka_version(scheme, of_learner=True),
        _weka_version(scheme, of_learner=False),
    )


def _weka_version(scheme: Learner, of_learner: bool) -> str | None:
    wekas = (part.weka for part in scheme.walk() if isinstance(part, Learner) == of_learner)
    return next((weka.version for weka in wekas if weka), None)


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]

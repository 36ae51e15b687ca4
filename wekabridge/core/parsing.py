"""From an option string or an estimator to a scheme on the chosen backend."""

from contextlib import suppress
from typing import Any

from wekabridge.core import registry
from wekabridge.core.fitting import FilterScheme, Learner
from wekabridge.core.options import Kind
from wekabridge.core.scheme import Backend, NotNativeError, Reader, Scheme, check_backend
from wekabridge.core.words import stands_for, words_of
from wekabridge.errors import OptionError, WekaUnavailableError, did_you_mean
from wekabridge.jvm.schemes import resolve_classname

DEEPEST_SCHEME = 20  # one inside another


def find_entry(name: str, kind: Kind) -> registry.Entry | None:
    """The native scheme that a name stands for. A filter's name may be in any letter case."""
    fold = str.lower if kind == "filter" else str
    for entry in registry.NATIVE[kind]:
        aliased = f"{entry.classname.rpartition('.')[0]}.{entry.alias}"
        if stands_for(fold(name), fold(entry.classname)) or (
            entry.alias and stands_for(fold(name), fold(aliased))
        ):
            return entry
    return None


def native_names(kind: Kind) -> list[str]:
    return [entry.name for entry in registry.NATIVE[kind] if entry.public]


def read_scheme(text: str, kind: Kind, backend: Backend = "native", depth: int = 0) -> Any:
    """The Weka backend takes any of Weka's classes, and any of their options."""
    check_backend(backend)
    if depth > DEEPEST_SCHEME:
        raise OptionError(
            f"a scheme can have at most {DEEPEST_SCHEME} filters or learners, one inside another"
        )
    name, *flags = words_of(text, "scheme" if kind == "learner" else kind, native_names(kind))
    if name.lower().endswith((".wbm", ".model", ".model.gz")):
        raise OptionError(
            f"{name} is a model file, and this trains a scheme. To use the model as it is, run wekabridge "
            "predict. To train it again, give the scheme that wekabridge show --json prints."
        )
    entry, in_weka = find_entry(name, kind), registry.IN_WEKA[kind]
    reader = Reader(
        lambda inner, its_kind, its_backend: read_scheme(inner, its_kind, its_backend, depth + 1), backend
    )
    if entry and (backend == "native" or entry.scheme_type.stays_in_python):
        return entry.scheme_type.from_flags(flags, reader)
    if backend == "native":
        raise _not_native(name, kind)
    # A native twin checks the options and the data, in the same words for either backend.
    if entry and not any(declared.holds for declared in entry.scheme_type.options().values()):
        with suppress(NotNativeError):
            return in_weka.scheme_type.like(entry.scheme_type.from_flags(flags, reader))
    return in_weka.scheme_type.as_typed(text)


def read_learner(text: str, backend: Backend = "native") -> Learner:
    learner: Learner = read_scheme(text, "learner", backend)
    return learner


def read_filter(text: str, backend: Backend = "native") -> FilterScheme:
    filter: FilterScheme = read_scheme(text, "filter", backend)
    return filter


def _not_native(name: str, kind: Kind) -> NotNativeError:
    names = native_names(kind)
    try:
        advice = f" Only the weka backend runs {resolve_classname(name, kind)} (--backend weka)."
    except (OptionError, WekaUnavailableError):
        aliases = [entry.alias for entry in registry.NATIVE[kind] if entry.alias]
        advice = did_you_mean(name.rpartition(".")[2], [*names, *aliases])
    return NotNativeError(
        f"there is no native {kind} '{name}'.{advice} The native ones are {', '.join(names)}."
    )


def scheme_of(given: Any, kind: Kind, backend: Backend | None = None) -> Any:
    """The scheme of an option string, or of our estimator, which keeps its backend unless one is named."""
    if isinstance(given, str):
        return read_scheme(given, kind, backend or "native")
    scheme = (
        given.to_scheme(backend) if hasattr(given, "to_scheme") and not isinstance(given, type) else given
    )
    if not isinstance(scheme, Learner if kind == "learner" else FilterScheme):
        wanted = "estimator or a Weka option string" if kind == "learner" else "filter or its option string"
        raise OptionError(f"expected a wekabridge {wanted}, not {given!r}")
    return scheme


def learner_of(given: Any, backend: Backend | None = None, filter: Any = None) -> Learner:
    """The same for a learner, behind any `filter`. A filter's option string is for the learner's backend."""
    learner: Learner = scheme_of(given, "learner", backend)
    if filter is None:
        return learner
    in_front = scheme_of(filter, "filter", backend or (learner.backend if isinstance(filter, str) else None))
    filtered: Learner = registry.BEHIND_FILTER.scheme_type.joining(in_front, learner)
    return filtered


def in_weka(scheme: Scheme, kind: Kind = "learner") -> Any:
    """The same scheme on the Weka backend."""
    if scheme.backend == "weka":
        return scheme
    if scheme.stays_in_python:
        return read_scheme(scheme.option_string, kind, "weka")
    if not scheme.weka_can_run:
        raise OptionError(
            f"Weka cannot run all of {scheme.label}, as a part is not one of its classes. "
            "A FilteredClassifier is Weka's if it has a weka_seed."
        )
    return registry.IN_WEKA[kind].scheme_type.like(scheme)


def refuse_loaded_model(learner: Any) -> None:
    """Whoever passes a model from a file, alone or inside another estimator, does not expect a new fit."""
    is_estimator = hasattr(learner, "get_params") and not isinstance(learner, type)
    for part in (learner, *(learner.get_params().values() if is_estimator else ())):
        if path := getattr(part, "__dict__", {}).get("loaded_from_"):
            raise OptionError(
                f"this would train the model from {path} afresh. To test it as it is, use "
                "model.score(data) or model.predict(data). To train its scheme again, pass model.scheme."
            )

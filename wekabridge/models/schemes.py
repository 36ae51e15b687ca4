"""Reading a scheme from Weka's option string."""

from dataclasses import dataclass, replace
from typing import Any

from wekabridge.errors import OptionError, WekaUnavailableError, did_you_mean
from wekabridge.jvm.schemes import resolve_classname
from wekabridge.models.backend import Backend as Backend
from wekabridge.models.backend import check_backend as check_backend
from wekabridge.models.filter_options import FilterOptions
from wekabridge.models.filtered_scheme import OWN_CLASS, WEKA_CLASS, FilteredScheme, read_filtered
from wekabridge.models.filters import read_filter
from wekabridge.models.learners import LEARNERS
from wekabridge.models.options import Options, WekaOnlyOptionError
from wekabridge.models.words import joined, stands_for, words_of

_MOST_FILTERS = 20  # in one option string


@dataclass(frozen=True)
class WekaScheme:
    """Any classifier of Weka's, with options that only Weka reads."""

    classname: str
    flags: list[str]

    @property
    def scheme(self) -> str:
        return joined([self.classname, *self.flags])


Scheme = Options | WekaScheme | FilteredScheme


def with_filter(scheme: Scheme, filter: str | FilterOptions) -> Scheme:
    """The scheme behind a filter, such as "PCA -R 0.95". Each keeps its own seed."""
    return FilteredScheme(read_filter(filter), scheme)


def learner_of(scheme: Scheme) -> Options | WekaScheme:
    """The scheme without any filters."""
    return learner_of(scheme.inner) if isinstance(scheme, FilteredScheme) else scheme


def read_weka_scheme(text: str) -> WekaScheme:
    name, *flags = words_of(text, "scheme", LEARNERS)
    return WekaScheme(resolve_classname(name), flags)


def read_scheme(text: str, backend: Backend = "native") -> Scheme:
    """A native learner's options, or with the Weka backend any other scheme as well."""
    check_backend(backend)
    name, *flags = words_of(text, "scheme", LEARNERS)
    if name.lower().endswith((".wbm", ".model", ".model.gz")):
        raise OptionError(
            f"{name} is a model file, and this trains a scheme. To use the model as it is, run wekabridge "
            "predict. To train it again, give the scheme that wekabridge show --json prints."
        )
    if name == OWN_CLASS or (backend == "native" and stands_for(name, WEKA_CLASS)):
        if text.count("FilteredClassifier") > _MOST_FILTERS:
            raise OptionError(f"a scheme can have at most {_MOST_FILTERS} filters")
        classname = OWN_CLASS if name == OWN_CLASS else WEKA_CLASS
        return read_filtered(classname, flags, lambda inner: read_scheme(inner, backend))
    for model in LEARNERS.values():
        if stands_for(name, model.options_type().classname):
            try:
                options = model.options_type.from_flags(flags)
            except WekaOnlyOptionError:
                if backend == "native":
                    raise
                break
            options.option_values()
            return options
    else:
        if backend == "native":
            raise _not_native(name)
    return read_weka_scheme(text)


def scheme_of(learner: Any, backend: Backend | None = None, filter: Any = None) -> tuple[Scheme, Backend]:
    """The scheme of an estimator or option string, behind any `filter`, and the backend to train it on.

    Estimators and transformers keep their own backends, unless `backend` names one for them all.
    """
    chosen: Backend = backend or getattr(learner, "backend", "native")
    scheme = learner if isinstance(learner, Scheme) else _read_learner(learner, chosen)
    if backend and not isinstance(learner, str | Scheme):
        scheme = _on_one_backend(scheme)
    if filter is None:
        return scheme, chosen
    own = backend or getattr(filter, "backend", chosen)
    filtered = FilteredScheme(read_filter(filter), scheme, filter_backend=None if own == chosen else own)
    return filtered, chosen


def refuse_loaded_model(learner: Any) -> None:
    """Whoever passes a model from a file, alone or inside another estimator, does not expect a new fit."""
    is_estimator = hasattr(learner, "get_params") and not isinstance(learner, type)
    for part in (learner, *(learner.get_params().values() if is_estimator else ())):
        if path := getattr(part, "__dict__", {}).get("loaded_from_"):
            raise OptionError(
                f"this would train the model from {path} afresh. To test it as it is, use "
                "model.score(data) or model.predict(data). To train its scheme again, pass model.scheme."
            )


def _read_learner(learner: Any, backend: Backend) -> Scheme:
    text = learner if isinstance(learner, str) else getattr(learner, "scheme", None)
    if not isinstance(text, str) or isinstance(learner, FilterOptions):
        raise OptionError(f"expected a wekabridge estimator or a Weka option string, not {learner!r}")
    # A WekaClassifier's options go straight to Weka.
    if backend == "weka" and not isinstance(learner, str) and not text.startswith(OWN_CLASS):
        return read_weka_scheme(text)
    return read_scheme(text, backend)


def _on_one_backend(scheme: Scheme) -> Scheme:
    if isinstance(scheme, FilteredScheme):
        return replace(scheme, inner=_on_one_backend(scheme.inner), filter_backend=None)
    return scheme


def _not_native(name: str) -> OptionError:
    try:
        advice = f" Only the weka backend runs {resolve_classname(name)}."
    except (OptionError, WekaUnavailableError):
        advice = did_you_mean(name.rpartition(".")[2], LEARNERS)
    return OptionError(
        f"there is no native learner '{name}'.{advice} The native ones are {', '.join(LEARNERS)}."
    )

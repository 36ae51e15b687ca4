"""Reading a scheme from Weka's option string."""

import shlex
from dataclasses import dataclass
from typing import Any, Literal

from wekabridge.errors import OptionError, WekaUnavailableError, did_you_mean
from wekabridge.jvm.schemes import resolve_classname
from wekabridge.models.learners import LEARNERS
from wekabridge.models.options import Options, WekaOnlyOptionError

Backend = Literal["native", "weka"]


@dataclass(frozen=True)
class WekaScheme:
    """Any classifier of Weka's, with options that only Weka reads."""

    classname: str
    flags: list[str]

    @property
    def scheme(self) -> str:
        return " ".join([self.classname, *map(_quoted, self.flags)])


Scheme = Options | WekaScheme


def _quoted(word: str) -> str:
    if word and set(word).isdisjoint(" \t\"'\\"):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _words(text: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise OptionError(f"cannot read the scheme '{text}': {str(error).lower()}") from None
    if not words:
        raise OptionError(f"the scheme is empty. Give a learner, such as {', '.join(LEARNERS)}.")
    return words


def check_backend(backend: str) -> None:
    if backend not in ("native", "weka"):
        raise OptionError(f"backend must be 'native' or 'weka', not {backend!r}")


def read_weka_scheme(text: str) -> WekaScheme:
    name, *flags = _words(text)
    return WekaScheme(resolve_classname(name), flags)


def read_scheme(text: str, backend: Backend = "native") -> Scheme:
    """A native learner's options, or with the Weka backend any other scheme as well."""
    check_backend(backend)
    name, *flags = _words(text)
    for model in LEARNERS.values():
        if f".{model.options_type().classname}".endswith(f".{name.removeprefix('.')}"):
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


def scheme_of(learner: Any, backend: Backend | None = None) -> tuple[Scheme, Backend]:
    """The scheme of an estimator or option string, and its backend unless `backend` names another."""
    backend = backend or getattr(learner, "backend", "native")
    if isinstance(learner, Options | WekaScheme):
        return learner, backend
    text = learner if isinstance(learner, str) else getattr(learner, "scheme", None)
    if not isinstance(text, str):
        raise OptionError(f"expected a wekabridge estimator or a Weka option string, not {learner!r}")
    # A WekaClassifier's options go straight to Weka.
    as_typed = backend == "weka" and not isinstance(learner, str)
    return read_weka_scheme(text) if as_typed else read_scheme(text, backend), backend


def _not_native(name: str) -> OptionError:
    try:
        advice = f" Only the weka backend runs {resolve_classname(name)}."
    except (OptionError, WekaUnavailableError):
        advice = did_you_mean(name.rpartition(".")[2], LEARNERS)
    return OptionError(
        f"there is no native learner '{name}'.{advice} The native ones are {', '.join(LEARNERS)}."
    )

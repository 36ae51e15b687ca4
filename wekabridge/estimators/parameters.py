"""An estimator's parameters and their documentation, from the options of its scheme."""

import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from wekabridge.core import registry
from wekabridge.core.fitting import FilterScheme, Learner
from wekabridge.core.options import Kind, Option
from wekabridge.core.parsing import in_weka, scheme_of
from wekabridge.core.scheme import Backend, BackendChoice, Scheme, check_backend

_BACKEND_DOC = """backend : {"native", "weka"}, default="native"
    Whether wekabridge does the fit, or real Weka, which needs Java."""


def estimator_for(scheme: Scheme, numeric_class: bool = False) -> Any:
    """The unfitted estimator or transformer of a scheme. An evaluator, a search or a tokenizer is text."""
    if not isinstance(scheme, Learner | FilterScheme):
        return scheme.option_string
    kinds = registry.estimator_entry_of(scheme).estimator_types
    return kinds[-1 if numeric_class else 0].from_scheme(scheme, numeric_class)


def inner_scheme(given: Any, kind: Kind, backend: Backend | None) -> Any:
    """The scheme of a parameter, which for a learner may also be any of scikit-learn's estimators."""
    if kind == "learner" and not isinstance(given, str | Scheme | HasScheme):
        return registry.IN_SCIKIT_LEARN.scheme_type(estimator=given)
    return scheme_of(given, kind, backend)


class HasScheme:
    """An estimator whose parameters are the options of a scheme."""

    kind: ClassVar[Kind]
    scheme_type: ClassVar[Any]

    @classmethod
    def from_scheme(cls, scheme: Any, numeric_class: bool = False) -> Self:
        values = scheme.option_values()
        for name, declared in scheme.options().items():
            if declared.holds:
                held = [estimator_for(child, numeric_class) for child in scheme.held_by(name)]
                values[name] = held if isinstance(declared.default, tuple) else held[0]
        return cls(**values, **({} if scheme.backend == "native" else {"backend": scheme.backend}))

    def to_scheme(self, backend: Backend | None = None) -> Any:
        """The scheme that `fit` uses, on the estimator's own backend unless another is named."""
        values = {name: getattr(self, name) for name in self.scheme_type.options()}
        for name, declared in self.scheme_type.options().items():
            if declared.holds and values[name] is not None:
                if isinstance(declared.default, tuple):
                    values[name] = [inner_scheme(child, declared.holds, backend) for child in values[name]]
                else:
                    values[name] = inner_scheme(values[name], declared.holds, backend)
        scheme, chosen = self.scheme_type(**values), backend or vars(self).get("backend", "native")
        check_backend(chosen)
        return scheme if chosen == "native" else in_weka(scheme, self.kind)

    @property
    def scheme(self) -> str:
        """The class and its options, as Weka writes them."""
        return str(self.to_scheme().option_string)


def _parameter_doc(name: str, declared: Option) -> str:
    default, kind = declared.default, type(declared.default).__name__
    if declared.holds:
        kind = "estimator" if declared.holds in ("learner", "filter") else "str"
        kind = f"list of {kind}" if isinstance(default, tuple) else kind
    if declared.lists_columns:
        kind = "str or list of str"
    if declared.choices:
        kind = "{" + ", ".join(map(repr, declared.choices)) + "}"
    shown = None if declared.holds else repr(default)
    flag = f"The flag {declared.flag} sets it" + (f" to {not default}." if declared.is_switch else ".")
    flag += f" None is {default.name}." if isinstance(default, Scheme) else ""
    meaning = textwrap.fill(f"{declared.help} {flag}", 76, initial_indent="    ", subsequent_indent="    ")
    return f"{name} : {kind}, default={shown}\n{meaning}"


def estimator_of(scheme_type: Any) -> Callable[[Any], Any]:
    """Give a class a parameter for each option of a scheme, and a Parameters section after its summary."""

    def decorate(cls: Any) -> Any:
        cls.scheme_type, docs = scheme_type, []
        for name, declared in sorted(scheme_type.options().items(), key=lambda item: not item[1].positional):
            cls.__annotations__[name] = Any if declared.holds else type(declared.default)
            default = None if declared.holds else declared.default
            setattr(cls, name, field(default=default, kw_only=not declared.positional))
            docs.append(_parameter_doc(name, declared))
        if not scheme_type.same_on_both_backends:
            cls.__annotations__["backend"], cls.backend = str, field(default="native", kw_only=True)
            docs.append(_BACKEND_DOC)
        # Python run with -OO has no docstrings.
        doc = inspect.cleandoc(cls.__doc__ or "\nExamples\n---\n")
        *summary, sections = re.split(r"\n(?=\w+\n-{3,}\n)", doc, maxsplit=1)
        cls.__doc__ = "\n".join([*summary, "Parameters", "-" * 10, *docs, "", sections])
        return dataclass(cls, eq=False, repr=False)

    return decorate


def parse_scheme(text: str, backend: BackendChoice = None) -> Any:
    """The estimator for a Weka option string.

    Parameters
    ----------
    text : str
        A class, in full or by a short name, and its flags, as copied from the Explorer. Filters
        may come first, as in "Remove -R id + Normalize + J48".
    backend : {"native", "weka", "auto"}, optional
        With "weka" it may be any of Weka's classes, and with "auto" it runs there only if it is not
        native. By default a chain is "auto", and a single scheme "native".

    Returns
    -------
    estimator
        Unfitted.

    Examples
    --------
    >>> wb.parse_scheme("Bagging -I 20 -W J48 -- -C 0.1")
    Bagging(estimator=J48(confidence=0.1), n_estimators=20)
    """
    return estimator_for(scheme_of(text, "learner", backend))


def parse_filter(text: str, backend: BackendChoice = None) -> Any:
    """The transformer for a filter's option string.

    Parameters
    ----------
    text : str
        A class, in full or by a short name, and its flags; or a chain such as "Remove -R id + Normalize".
    backend : {"native", "weka", "auto"}, optional
        As in `parse_scheme`.

    Returns
    -------
    transformer or sampler
        Unfitted. A native filter of rows is a sampler, which has `fit_resample`.

    Examples
    --------
    >>> wb.parse_filter("Remove -R 1")
    Remove(columns='1')
    """
    return estimator_for(scheme_of(text, "filter", backend))

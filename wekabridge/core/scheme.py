"""What a learner and a filter have in common: a class, and options that make an option string."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, dataclass_transform

from wekabridge.core.options import Kind, Option, Role
from wekabridge.core.words import join_words
from wekabridge.errors import OptionError, did_you_mean
from wekabridge.jvm.installations import Weka

Backend = Literal["native", "weka"]

# Flags that Weka's schemes take and the native ones do not.
_WEKA_ONLY = (
    "-D",
    "-batch-size",
    "-do-not-check-capabilities",
    "-doNotCheckForModifiedClassAttribute",
    "-num-decimal-places",
    "-output-debug-info",
    "-output-out-of-bag-complexity-statistics",
    "-store-out-of-bag-predictions",
)


class NotNativeError(OptionError):
    """A class or an option that only real Weka has."""


class NoOptionStringError(OptionError, AttributeError):
    """A part of the scheme is not Weka's or ours."""


class Reader(NamedTuple):
    """How the schemes inside another are read: `read` takes an option string, its kind and a backend."""

    read: Callable[[str, Kind, Backend], Any]
    backend: Backend


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Scheme:
    """An unfitted learner or filter. Each subclass is made a frozen dataclass of options, in Weka's order."""

    classname: str
    stays_in_python: ClassVar[bool] = False  # the Weka backend does not hand it over whole
    same_on_both_backends: ClassVar[bool] = False  # so that it has no backend to choose
    seeded_by_row_text: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, kw_only=True)

    def __post_init__(self) -> None:
        try:
            for name, declared in self.options().items():
                self._set(name, declared.check_value(name, getattr(self, name)))
            self._check_together()
        except OptionError as error:
            raise type(error)(f"{self.name}: {error}") from None

    def _set(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)

    def _check_together(self) -> None:
        """Refuse options that contradict each other, and reset those that have no effect."""

    @classmethod
    @cache
    def options(cls: Any) -> dict[str, Option]:
        """The declarations, by their names in Python. As in Weka, -W comes last."""
        declared = [
            (field.name, field.metadata["option"]) for field in fields(cls) if "option" in field.metadata
        ]
        return dict(sorted(declared, key=lambda item: item[1].flag == "-W"))

    @classmethod
    def from_flags(cls, words: Sequence[str], reader: Reader) -> Self:
        return cls(
            **{
                name: cls._read_held_scheme(name, value, reader)
                for name, value in cls._read_flags(words).items()
            }
        )

    @classmethod
    def _read_flags(cls, words: Sequence[str]) -> dict[str, Any]:
        """The values by name, with option strings for those that are schemes."""
        by_flag = {declared.flag: (name, declared) for name, declared in cls.options().items()}
        end = words.index("--") if "--" in words and "-W" in by_flag else len(words)
        values, remaining, own_name = dict[str, Any](), iter(words[:end]), cls.classname.rpartition(".")[2]
        for flag in remaining:
            if flag in _WEKA_ONLY and flag not in by_flag:
                raise NotNativeError(f"the native {own_name} does not support {flag}. Leave it out.")
            if flag not in by_flag:
                inner = " The learner's go after --." if "-W" in by_flag else ""
                known = f"Its options are {' '.join(by_flag)}.{inner}" if by_flag else "It has none."
                raise OptionError(f"{own_name} has no option {flag}.{did_you_mean(flag, by_flag)} {known}")
            name, declared = by_flag[flag]
            if isinstance(declared.default, tuple):
                values.setdefault(name, []).append(declared.read(remaining))
            elif name in values:
                raise OptionError(f"{own_name} was given {flag} twice")
            else:
                values[name] = declared.read(remaining)
        if "-W" in by_flag:
            name, declared = by_flag["-W"]
            values[name] = f"{values.get(name, declared.default.classname)} {join_words(words[end + 1 :])}"
        return values

    @classmethod
    def _read_held_scheme(cls, name: str, value: Any, reader: Reader) -> Any:
        if not (kind := cls.options()[name].holds):
            return value
        if isinstance(value, list):
            return [reader.read(text, kind, reader.backend) for text in value]
        return reader.read(value, kind, reader.backend)

    @property
    def name(self) -> str:
        """The class without its package."""
        return self.classname.rpartition(".")[2]

    def option_values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.options()}

    def held_by(self, name: str) -> tuple[Scheme, ...]:
        """The schemes that an option holds."""
        value = getattr(self, name) if self.options()[name].holds else ()
        return value if isinstance(value, tuple) else (value,)

    def walk(self) -> Iterator[Scheme]:
        """This scheme and all those inside it."""
        yield self
        for name in self.options():
            for child in self.held_by(name):
                yield from child.walk()

    @property
    def flags(self) -> list[str]:
        own, inner = [], []
        for name, declared in self.options().items():
            if not declared.holds:
                own += declared.words(getattr(self, name), self)
            for child in self.held_by(name):
                own += [declared.flag, child.classname if declared.flag == "-W" else child.option_string]
                inner += child.flags if declared.flag == "-W" else []
        return [*own, "--", *inner] if inner else own

    @property
    def option_string(self) -> str:
        """The class and its options, as Weka writes them."""
        return join_words([self.classname, *self.flags])

    @property
    def printed_spec(self) -> str:
        """As Weka prints it inside another's model, where a space follows the class even with no options."""
        try:
            return f"{self.classname} {join_words(self.flags)}"
        except NoOptionStringError:
            return self.label

    @property
    def label(self) -> str:
        """A short name, with only the options that are not at their defaults."""
        words = [self.name]
        for name, declared in self.options().items():
            if declared.holds:
                words += [f"{declared.flag} ({child.label})" for child in self.held_by(name)]
            elif getattr(self, name) != declared.default:
                words += declared.words(getattr(self, name), self)
        return " ".join(words)

    def has_role(self, role: Role) -> bool:
        return any(declared.role == role for declared in self.options().values())

    def with_role(self: Any, role: Role, value: Any) -> Any:
        """The scheme with its option of that role set, if it has one."""
        changes = {name: value for name, declared in self.options().items() if declared.role == role}
        return replace(self, **changes) if changes else self

    @property
    def backend(self) -> Backend:
        return "native"

    @property
    def weka_can_run(self) -> bool:
        """Whether Weka would understand the whole option string."""
        inside = (child for name in self.options() for child in self.held_by(name))
        return self.classname.startswith("weka.") and all(child.weka_can_run for child in inside)

    @property
    def native(self) -> Scheme | None:
        """The native scheme that does the same, if there is one."""
        return self

    @property
    def weka(self) -> Weka | None:
        """The Weka that fits this scheme itself, if one does."""
        return None


def check_backend(backend: str) -> None:
    if backend not in ("native", "weka"):
        raise OptionError(f"backend must be 'native' or 'weka', not {backend!r}")

"""Schemes and their options.

An option is declared once, as a dataclass field. The constructor, the Weka option string, the
parser and the checks all come from that declaration, and a test holds the manual to it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from wekabridge.errors import OptionError, did_you_mean
from wekabridge.javalike.numbers import double_text

T = TypeVar("T", bool, int, float, str)

_INT_RANGE = range(-(2**31), 2**31)

# Flags that Weka's classifiers take and the native learners do not.
_WEKA_ONLY = (
    "-D",
    "-batch-size",
    "-do-not-check-capabilities",
    "-num-decimal-places",
    "-output-debug-info",
    "-output-out-of-bag-complexity-statistics",
    "-store-out-of-bag-predictions",
)


class WekaOnlyOptionError(OptionError):
    """An option that only real Weka supports."""


@dataclass(frozen=True)
class Option:
    """A switch's flag turns its default around. Other options take a value of their default's type."""

    flag: str
    default: Any
    help: str
    allowed: tuple[Callable[[Any], bool], str] | None = None  # a test, and the same in words
    always_shown: Callable[[Any], bool] = lambda _: True  # whether Weka lists it even at its default
    floor: float = -math.inf  # lower values mean the same as this one
    text: Callable[[Any], str] | None = None
    choices: tuple[str, ...] = ()  # of an option that takes a word, in any letter case

    def checked(self, name: str, value: Any) -> Any:
        """The value in its plain type. None stands for the default."""
        kind = type(self.default)
        if value is None:
            return self.default
        if self.choices:
            for choice in self.choices:
                if isinstance(value, str) and value.casefold() == choice.casefold():
                    return choice
            raise OptionError(f"{self.flag} ({name}) must be {' or '.join(self.choices)}, not {value!r}")
        if kind is bool:
            valid, wanted = isinstance(value, bool | np.bool_), "True or False"
        else:
            valid = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
            valid = valid and (kind is float or (value == int(value) and int(value) in _INT_RANGE))
            wanted = "a number" if kind is float else "a whole number of 32 bits"
        if valid and self.allowed:
            valid, wanted = self.allowed[0](value), self.allowed[1]
        if not valid:
            raise OptionError(f"{self.flag} ({name}) must be {wanted}, not {value!r}")
        return kind(max(value, self.floor))

    def read(self, remaining: Iterator[str]) -> Any:
        """The value that the flag stands for, or that the next word gives it."""
        if isinstance(self.default, bool):
            return not self.default
        word = next(remaining, None)
        if self.choices and word is None:
            raise OptionError(f"{self.flag} needs {' or '.join(self.choices)} after it")
        return word if self.choices else _number(self.flag, word)

    def words(self, value: Any, scheme: Any) -> list[str]:
        if isinstance(self.default, bool):
            return [self.flag] * (value != self.default)
        if value == self.default and not self.always_shown(scheme):
            return []
        return [self.flag, (self.text or (double_text if isinstance(value, float) else str))(value)]


def option(flag: str, default: T, help: str, **details: Any) -> T:
    return field(default=default, metadata={"option": Option(flag, default, help, **details)})


def at_least(least: int) -> tuple[Callable[[Any], bool], str]:
    return (lambda value: value >= least), f"at least {least}"


def never(_: Any) -> bool:
    return False


def decimals_option() -> int:
    allowed = (lambda d: 0 <= d <= 100, "from 0 to 100")
    return option(
        "-num-decimal-places", 2, "Decimals in the printed model.", allowed=allowed, always_shown=never
    )


@dataclass(kw_only=True, eq=False, repr=False)
class OptionSet:
    """The options of a learner or a filter, in the order in which Weka lists them."""

    @classmethod
    def owner(cls) -> str:
        """The short name of what takes them."""
        raise NotImplementedError

    @classmethod
    def declared(cls) -> Iterator[tuple[str, Option]]:
        return ((f.name, f.metadata["option"]) for f in fields(cls) if "option" in f.metadata)

    @classmethod
    def from_flags(cls, words: Sequence[str]) -> Self:
        by_flag = {declared.flag: (name, declared) for name, declared in cls.declared()}
        values: dict[str, Any] = {}
        remaining = iter(words)
        for flag in remaining:
            if flag not in by_flag:
                raise cls._unknown(flag, list(by_flag))
            name, declared = by_flag[flag]
            if name in values:
                raise OptionError(f"{cls.owner()} was given {flag} twice")
            values[name] = declared.read(remaining)
        return cls(**values)

    @classmethod
    def _unknown(cls, flag: str, flags: list[str]) -> OptionError:
        if flag in _WEKA_ONLY:
            return WekaOnlyOptionError(f"the native {cls.owner()} does not support {flag}. Leave it out.")
        nearest = did_you_mean(flag, flags)
        return OptionError(f"{cls.owner()} has no option {flag}.{nearest} Its options are {' '.join(flags)}.")

    def option_values(self) -> dict[str, Any]:
        """The options by name, checked, in their plain types."""
        try:
            values = {name: declared.checked(name, getattr(self, name)) for name, declared in self.declared()}
            self._check_together(values)
        except OptionError as error:
            raise OptionError(f"{self.owner()}: {error}") from None
        return values

    def _check_together(self, values: dict[str, Any]) -> None:
        """Refuse options that contradict each other, and reset those that have no effect."""

    @property
    def classname(self) -> str:
        raise NotImplementedError

    @property
    def flags(self) -> list[str]:
        values = self.option_values()
        return [word for name, declared in self.declared() for word in declared.words(values[name], values)]

    @property
    def scheme(self) -> str:
        """The class and its options, as Weka writes them."""
        return " ".join([self.classname, *self.flags])


@dataclass(kw_only=True, eq=False, repr=False)
class Options(OptionSet):
    """The options of one of Weka's learners."""

    learner: ClassVar[str]
    other_model: ClassVar[Any] = None  # a kind of native model to train in place of the learner's usual one

    @classmethod
    def owner(cls) -> str:
        return cls.learner

    @property
    def classname(self) -> str:
        return f"weka.classifiers.trees.{self.learner}"


def _number(flag: str, word: str | None) -> float:
    if word is None:
        raise OptionError(f"{flag} needs a number after it")
    try:
        return int(word) if word.lstrip("+-").isdigit() else float(word)
    except ValueError:
        raise OptionError(f"{flag} needs a number after it, not '{word}'") from None

"""The words of a Weka option string."""

import shlex
from collections.abc import Iterable

from wekabridge.errors import OptionError


def _quoted(word: str) -> str:
    if word and set(word).isdisjoint(" \t\"'\\"):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def joined(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def words_of(text: str, kind: str, examples: Iterable[str]) -> list[str]:
    """`kind` says what the text should be, and `examples` are offered if it is empty."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise OptionError(f"cannot read the {kind} '{text}': {str(error).lower()}") from None
    if not words:
        raise OptionError(f"the {kind} is empty. Give one such as {', '.join(examples)}.")
    return words


def stands_for(name: str, classname: str) -> bool:
    """Whether `name` is the class's full name or an end of it, as `J48`, `.J48` and `trees.J48` are."""
    return f".{classname}".endswith(f".{name.removeprefix('.')}")

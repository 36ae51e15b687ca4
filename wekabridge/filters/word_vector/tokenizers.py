"""Weka's two tokenizers that part a text at delimiters."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from wekabridge.core.fitting import FittingScheme
from wekabridge.core.options import at_least, option
from wekabridge.core.scheme import USE_WEKA, NotNativeError
from wekabridge.core.words import undo_escapes
from wekabridge.errors import OptionError

Split = Callable[[str], Iterable[str]]

_CONTROLS = "".join(map(chr, range(33)))  # which Java's trim takes off
# Within square brackets, Java and Python read these differently.
_JAVA_PATTERN = re.compile(r"\\[^A-Za-z0-9]|\\[dDsSwWtnrf]|(\\|\[|\]|&&|\A\^\Z)")


def _delimiters_option(help: str, *trials: str) -> str:
    allowed = (bool, "at least one character")
    return option(
        "-delimiters", " \r\n\t.,;:'\"()?!", help, java="m_Delimiters", allowed=allowed, fuzz=trials
    )


class Tokenizer(FittingScheme):
    @classmethod
    def _read_flags(cls, words: Sequence[str]) -> dict[str, Any]:
        values = super()._read_flags(words)
        return (
            values | {"delimiters": undo_escapes(values["delimiters"])} if "delimiters" in values else values
        )

    def splitter(self) -> Split:
        """The function from a text to its tokens."""
        raise NotImplementedError


class WordTokenizerScheme(Tokenizer):
    classname = "weka.core.tokenizers.WordTokenizer"

    delimiters: str = _delimiters_option("The characters that part words.", " ", " -e")

    def splitter(self) -> Split:
        first, table = self.delimiters[0], dict.fromkeys(map(ord, self.delimiters), self.delimiters[0])
        return lambda text: filter(None, text.translate(table).split(first))


class NGramTokenizerScheme(Tokenizer):
    classname = "weka.core.tokenizers.NGramTokenizer"

    longest: int = option(
        "-max", 3, "Most words in a token.", java="m_NMax", allowed=at_least(1), fuzz=(1, 2)
    )
    shortest: int = option(
        "-min", 1, "Fewest words in a token.", java="m_NMin", allowed=at_least(1), fuzz=(2, 3)
    )
    delimiters: str = _delimiters_option(
        "The characters that part words, read as a pattern between square brackets.", " ", r"\W", "a-e"
    )

    def _check_together(self) -> None:
        if self.shortest > self.longest:
            raise OptionError("-min must not be above -max")
        if any(_JAVA_PATTERN.findall(self.delimiters)):
            raise NotNativeError(f"the pattern of -delimiters {self.delimiters} runs only in {USE_WEKA}.")
        try:
            self._pattern()
        except re.error as error:
            raise OptionError(f"-delimiters is read as a pattern, and has a {error.msg}") from None

    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"[{self.delimiters}]", re.ASCII)

    def splitter(self) -> Split:
        split = self._pattern().split

        def n_grams(text: str) -> list[str]:
            words = list(filter(None, split(text)))
            return [
                " ".join(words[start : start + n]).strip(_CONTROLS)
                for n in range(self.shortest, min(self.longest, len(words)) + 1)
                for start in range(len(words) - n + 1)
            ]

        return n_grams

"""Moving through the header a token at a time, and past its faults."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wekabridge.formats.arff.tokens import (
    LINE_END,
    QUOTED,
    UNCLOSED,
    Fault,
    excerpt,
    token_value,
    tokens,
    unclosed_quote,
)


class Declaration(NamedTuple):
    """How an attribute was written."""

    start: int  # the byte of its name
    type_word: str  # such as INTEGER, or { before labels; empty if the declaration is faulty
    weight_word: str


class FatalFault(Fault):
    """A fault after which nothing more can be told."""


def refuse(fault: Fault) -> None:
    raise FatalFault(fault.cause, fault.position)


class Cursor:
    """One token of the header at a time."""

    def __init__(self, text: bytes, report: Callable[[Fault], None]) -> None:
        self.report = report
        self.declarations: dict[int, Declaration] = {}
        self.in_open_list = False  # the lines up to the next keyword are the rest of a list of labels
        self._held: dict[str, bool] = {}
        self._text = text
        self._tokens = tokens(text)
        self.advance()

    def advance(self) -> None:
        token = next(self._tokens, None)
        if token is None:
            cause = "the file ends before @data. Add that line, or the part that was cut off."
            raise FatalFault(cause if self._text.strip() else "the file is empty.", len(self._text) - 1)
        self.kind, self.start, self.stop = token
        raw = self._text[self.start : self.stop]
        self.word = token_value(raw) if self.kind <= QUOTED else raw.decode()

    def take(self, what: str) -> str:
        """The current token, which must be a word, moving past it."""
        if self.kind > QUOTED:
            raise self.unexpected_token(what)
        word = self.word
        self.advance()
        return word

    def keyword(self) -> str:
        """Move to the first token of a line that has one, and give it in lower case."""
        while self.kind == LINE_END:
            self.advance()
        return self.word.lower()

    def text_holds(self, keyword: str) -> bool:
        if keyword not in self._held:
            self._held[keyword] = bool(re.search(keyword.encode(), self._text, re.IGNORECASE))
        return self._held[keyword]

    def skip_line(self) -> None:
        while self.kind != LINE_END:
            self.advance()

    def recover(self, fault: Fault) -> None:
        """Report a fault, and go on at the end of its line."""
        if isinstance(fault, FatalFault):
            raise fault
        self.report(fault)
        self.skip_line()

    def fault(self, cause: str) -> Fault:
        return Fault(cause, self.start)

    def unexpected_token(self, what: str, advice: str = "") -> Fault:
        if self.kind == UNCLOSED:
            return unclosed_quote(self.start)
        found = "the end of the line" if self.kind == LINE_END else excerpt(self.word)
        return self.fault(f"expected {what}, found {found}.{advice}")

"""The words of a Weka option string, split by Weka's rules and not the shell's."""

import re
from collections.abc import Iterable
from itertools import pairwise

from wekabridge.errors import OptionError

_SPACE = r"\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"  # as Java has it
# A double quote counts only at the start of a word. Outside such quotes, \ and ' are plain characters.
_WORD = re.compile(rf'"((?:[^"\\]|\\.)*+)"|(")|([^{_SPACE}]+)', re.DOTALL)
_ESCAPE = re.compile(r"""\\([\\'"%tnr]|u001E)""")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "u001E": "\x1e"}


def _quote_word(word: str) -> str:
    if not re.search(rf'[{_SPACE}"]|\A\Z', word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def join_words(words: Iterable[str]) -> str:
    return " ".join(map(_quote_word, words))


def words_of(text: str, kind: str, examples: Iterable[str]) -> list[str]:
    """`kind` says what the text should be, and `examples` are offered if it is empty."""
    words = []
    for quoted, unclosed, bare in _WORD.findall(text):
        if unclosed:
            raise OptionError(f"cannot read the {kind} '{text}': a double quote is not closed.")
        words.append(bare or _ESCAPE.sub(lambda escape: _CONTROLS.get(escape[1], escape[1]), quoted))
    if not words:
        raise OptionError(f"the {kind} is empty. Give one such as {', '.join(examples)}.")
    if any(
        re.match(r"'\.?[A-Za-z][\w.]*'?\Z", word) and flag in ("-F", "-W") for flag, word in pairwise(words)
    ):
        raise OptionError(f"cannot read the {kind} {text!r}: as in Weka, only double quotes join words.")
    return words


def stands_for(name: str, classname: str) -> bool:
    """Whether `name` is the class's full name or an end of it, as `J48`, `.J48` and `trees.J48` are."""
    return f".{classname}".endswith(f".{name.removeprefix('.')}")

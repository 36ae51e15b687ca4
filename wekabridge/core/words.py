"""The words of a Weka option string, split by Weka's rules and not the shell's."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from wekabridge.errors import OptionError
from wekabridge.javalike.text import escape

_SPACE = r"\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"  # as Java has it
# A double quote counts only at the start of a word. Outside such quotes, \ and ' are plain characters.
_WORD = re.compile(rf'"((?:[^"\\]|\\.)*+)"|(")|([^{_SPACE}]+)', re.DOTALL)
_ESCAPE = re.compile(r"""\\([\\'"%tnr]|u001E)""")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "u001E": "\x1e"}
_NEEDED_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\t": r"\t", "\n": r"\n", "\r": r"\r"})
# A plus that stands before a class's name, unless it is within double quotes.
_PLUS = re.compile(r""""(?:[^"\\]|\\.)*+"|(\s*+\+\s*+)(?=\.?[A-Za-z])|\s++""", re.DOTALL)


def _quote_word(word: str) -> str:
    if not re.search(rf'[{_SPACE}"]|\A\Z', word):
        return word
    return f'"{word.translate(_NEEDED_ESCAPES)}"'


def join_words(words: Iterable[str]) -> str:
    return " ".join(map(_quote_word, words))


def printed_words(words: Iterable[str]) -> str:
    """The words as Weka joins them in a model's text, where it escapes more than reading them needs."""
    return " ".join(f'"{escape(w)}"' if re.search(rf"""[{_SPACE}"']""", w) else w for w in words if w)


def undo_escapes(text: str) -> str:
    return _ESCAPE.sub(lambda found: _CONTROLS.get(found[1], found[1]), text)


def split_chain(text: str, is_filter: Callable[[str], bool]) -> list[str]:
    """The parts of `A + B + C`. Without spaces, a plus parts them only after a name that `is_filter`."""
    pluses = [found for found in _PLUS.finditer(text) if found[1]]
    spaced = [plus for plus in pluses if not (plus[1].startswith("+") or plus[1].endswith("+"))]
    parts, start = [], 0
    for plus in spaced or pluses:
        part = text[start : plus.start()]
        if not spaced and not is_filter(part.strip().partition(" ")[0]):
            break
        parts.append(part)
        start = plus.end()
    parts.append(text[start:])
    if any(part.strip()[:1] == "+" or part.split()[-1:] == ["+"] for part in parts):
        raise OptionError(f"cannot read the chain {text!r}: each + must stand between two names.")
    return parts


def words_of(text: str, kind: str, examples: Iterable[str]) -> list[str]:
    """`kind` says what the text should be, and `examples` are offered if it is empty."""
    words = []
    for quoted, unclosed, bare in _WORD.findall(text):
        if unclosed:
            raise OptionError(f"cannot read the {kind} '{text}': a double quote is not closed.")
        words.append(bare or undo_escapes(quoted))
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

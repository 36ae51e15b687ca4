"""How text and declarations are written.

Where ARFF allows several spellings, these are the ones that both Weka and liac-arff read right.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from wekabridge.data.attribute import Attribute
from wekabridge.errors import DataError
from wekabridge.javalike.numbers import double_text

_NEEDS_QUOTES = re.compile(r"""[\0- \s,%{}'"\\]|\A\??\Z""")
_CONTROLS = {code: f"\\{code:03o}" for code in range(32)} | {9: r"\t", 10: r"\n", 13: r"\r"}
_ESCAPES = {quote: _CONTROLS | {ord("\\"): r"\\", ord(quote): "\\" + quote} for quote in "'\""}


def token(text: str) -> str:
    """`text` as one token, with the fewest escapes: liac-arff does not undo them in names."""
    if not _NEEDS_QUOTES.search(text):
        return text
    return _quote_text(text, '"' if "'" in text and '"' not in text else "'")


def _quote_text(text: str, quote: str) -> str:
    return quote + text.translate(_ESCAPES[quote]) + quote


def _declared_label(label: str, name: str) -> str:
    # liac-arff extends a quoted name to the last such quote on the line that a space follows.
    spelled, quote = token(label), name[0]
    if quote in "'\"" and re.search(quote + r"\s", spelled):
        return _quote_text(label, '"' if quote == "'" else "'").replace(quote, f"\\{ord(quote):03o}")
    return spelled


def header_text(relation: str, attributes: Sequence[Attribute]) -> str:
    return "\n".join([f"@relation {token(relation)}", "", *_declarations(attributes), "", "@data", ""])


def _declarations(attributes: Sequence[Attribute]) -> Iterator[str]:
    _refuse_repeats([a.name for a in attributes], "two attributes are named")
    for attribute in attributes:
        name = token(attribute.name)
        weight = "" if attribute.weight == 1 else f" {{{double_text(attribute.weight)}}}"
        yield f"@attribute {name} {_type_text(attribute, name)}{weight}"
        if attribute.type == "relational":
            yield from _declarations(attribute.attributes)
            yield f"@end {name}"


def _type_text(attribute: Attribute, name: str) -> str:
    if attribute.type == "nominal":
        _refuse_repeats(attribute.values, f"two labels of {attribute.name} are")
        return "{" + ",".join(_declared_label(label, name) for label in attribute.values) + "}"
    return f"date {token(attribute.date_format)}" if attribute.type == "date" else attribute.type


def _refuse_repeats(names: Sequence[str], what: str) -> None:
    if len(set(names)) < len(names):
        raise DataError(f"{what} '{Counter(names).most_common(1)[0][0]}', which ARFF does not allow.")

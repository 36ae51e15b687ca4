"""Columns of text as nominal and string attributes."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.attribute import Attribute, distinct_cells
from wekabridge.data.frames.columns import label_text, look_up_cells
from wekabridge.data.frames.from_frames import Encoded
from wekabridge.data.labels import clean, whole_number
from wekabridge.formats.inference.arrow import Levels, texts_of


def nominal(name: str, levels: Levels, *, verbatim: bool) -> Encoded:
    """The column as a nominal attribute.

    Labels come in order of appearance, as in Weka's loader, but whole numbers in order of size.
    """
    texts = levels.texts.to_pylist()
    texts = texts if verbatim else [clean(text) for text in texts]
    order = texts
    if all(whole_number(text) is not None for text in texts):
        texts = texts if verbatim else [str(whole_number(text)) for text in texts]
        order = sorted(texts, key=lambda text: whole_number(text) or 0)
    code_of = {label: code for code, label in enumerate(dict.fromkeys(order))}
    cells = look_up_cells(levels.codes, [code_of[text] for text in texts])
    return Encoded(Attribute(name, "nominal", tuple(code_of)), cells)


def strings(name: str, levels: Levels) -> Encoded:
    pool = {"": 0}  # which is what a sparse row's omitted cell stands for
    codes = [pool.setdefault(text, len(pool)) for text in levels.texts.to_pylist()]
    return Encoded(Attribute(name, "string"), look_up_cells(levels.codes, codes), list(pool))


def _meaning(text: str) -> str | int:
    """What two spellings of one label share: "1.0" and "1", or "True" and "TRUE"."""
    text = clean(text)
    number = whole_number(text)
    return number if number is not None else text.lower() if text.lower() in ("true", "false") else text


def codes_among(texts: Sequence[str], labels: Sequence[str]) -> list[int]:
    """Each text's index among the labels, or -1."""
    exact = {label: code for code, label in enumerate(labels)}
    if all(text in exact for text in texts):
        return [exact[text] for text in texts]
    by_meaning: dict[str | int, int] = {}
    for label, code in exact.items():
        by_meaning[_meaning(label)] = -1 if _meaning(label) in by_meaning else code
    return [exact[text] if text in exact else by_meaning.get(_meaning(text), -1) for text in texts]


def twins_notes(attribute: Attribute) -> list[str]:
    """A note on the first two labels that differ only in letter case, width or a final full stop, if any."""
    seen: dict[str, str] = {}
    for label in attribute.values:
        twin = seen.setdefault(unicodedata.normalize("NFKC", label).casefold().removesuffix("."), label)
        if twin != label and len(label) > 1:
            return [f"{attribute.name} has both {twin!r} and {label!r}, as different labels."]
    return []


def levels_of_numbers(cells: Floats) -> Levels:
    values = distinct_cells(cells)
    texts = [label_text(value + 0.0) for value in values.tolist()]
    return Levels(np.where(np.isnan(cells), -1, np.searchsorted(values, cells)), texts_of(texts))

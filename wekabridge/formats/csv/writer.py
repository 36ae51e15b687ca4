"""From a Dataset to standard CSV."""

import re
from typing import BinaryIO

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.formats.arff.writer import Spelling, TableWriter, utf8
from wekabridge.formats.csv.formulas import guarded
from wekabridge.formats.tabular import marks
from wekabridge.formats.tabular.export import flat, with_iso_dates

# Any likely separator is quoted, so that a reader cannot take it for the real one.
_NEEDS_QUOTES = re.compile(r"""[,;\t|"\r\n]|\A(?:[\s'#`\ufeff]|sep=)|\s\Z""")


def _field(text: str) -> str:
    text = guarded(text)
    return (
        '"{}"'.format(text.replace('"', '""')) if text in marks.WORDS or _NEEDS_QUOTES.search(text) else text
    )


def write_separated(data: Dataset, stream: BinaryIO, separator: str) -> None:
    data = flat(data)
    attributes = with_iso_dates(data)
    stream.write(utf8(separator.join(_field(attribute.name) for attribute in attributes) + "\n"))
    if len(data):
        dense = data.replace(weights=np.ones(len(data)), sparse_rows=np.zeros(len(data), bool))
        spelling = Spelling(_field, separator, marks_missing=False)
        stream.writelines(TableWriter(dense, attributes, spelling).chunks())

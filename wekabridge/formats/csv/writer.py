"""From a Dataset to standard CSV, with quotes wherever our reader would otherwise be in doubt."""

import re
from typing import BinaryIO

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, FormatError
from wekabridge.formats.arff.writer import RowSyntax, TableWriter, utf8
from wekabridge.formats.csv.dialect import LONGEST_ROW, records
from wekabridge.formats.csv.quoting import Quoting, guard_formula
from wekabridge.formats.inference import marks
from wekabridge.formats.inference.export import with_iso_dates, without_bags
from wekabridge.formats.inference.first_row import role_of
from wekabridge.formats.inference.layout import ROWS_SEARCHED

# Any likely separator is quoted, so that a reader cannot take it for the real one.
_NEEDS_QUOTES = re.compile(r"""[,;\t|"\r\n]|\A(?:[\s'#`\ufeff]|sep=)|\s\Z""")
_STARTS_AS_FIGURE = re.compile(r"[-+(.,]*\d|[A-Za-z]{3,9}\.? \d")
_ROOM_FOR_NUMBER = 32  # bytes


def _quote_field(text: str) -> str:
    return '"{}"'.format(guard_formula(text).replace('"', '""'))


def _field(text: str) -> str:
    safe = guard_formula(text)
    return _quote_field(text) if safe in marks.WORDS or _NEEDS_QUOTES.search(safe) else safe


def _raises_doubts(data: Dataset, column: int, texts: list[str]) -> bool:
    """Whether the reader would stop at a column of text, such as 1, 2, 3 and x."""
    if not any(map(_STARTS_AS_FIGURE.match, texts)) or all(map(str.isdigit, filter(None, texts))):
        return False
    from wekabridge.formats.inference.arrow import Levels
    from wekabridge.formats.inference.column_types import ColumnTyper, TypeRequest

    try:
        ColumnTyper("", None).from_levels("", Levels.in_use(data.column(column), texts), TypeRequest(), None)
    except FormatError:
        return True
    return False


def write_separated(data: Dataset, stream: BinaryIO, separator: str) -> None:
    data = without_bags(data)
    attributes = with_iso_dates(data)
    texts = {at: list(map(str, data.pools.get(at, a.values))) for at, a in enumerate(attributes)}
    quoted = [at for at in texts if _raises_doubts(data, at, texts[at])]
    spelling = RowSyntax(_field, separator, False, dict.fromkeys(quoted, _quote_field))
    dense = data.replace(weights=np.ones(len(data)), sparse_rows=np.zeros(len(data), bool))
    writer = TableWriter(dense, attributes, spelling)
    if writer.longest_texts().sum() + _ROOM_FOR_NUMBER * len(attributes) > LONGEST_ROW:
        raise DataError(
            f"a row of over {LONGEST_ROW >> 20} MiB could not be read back. Write ARFF or Parquet."
        )

    first_rows = b"".join(writer.chunks(ROWS_SEARCHED - 1))
    plain = role_of(data.names, [row.cells for row in records(first_rows, separator, "")], ()) == "names"
    heading = utf8(separator.join(map(_field if plain else _quote_field, data.names)) + "\n")
    names, *rows = records(heading + first_rows, separator, "")
    if not plain and not Quoting(heading + first_rows, separator).marks_as_names(names, rows):
        raise DataError("in CSV, these names could not be told from the values. Rename one, or write ARFF.")
    stream.write(heading)
    stream.writelines(writer.chunks())

import pytest

from wekabridge.formats.inference.choices import Choices
from wekabridge.formats.registry import resolve_table, table_of


@pytest.fixture
def from_text(tmp_path):
    """Reads text as a file, and gives the data and the notes."""

    def read(text, name="a.csv", **choices):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        table, _ = table_of(tmp_path / name, Choices(**choices))
        return resolve_table(table, str(tmp_path / name), Choices(**choices))

    return read

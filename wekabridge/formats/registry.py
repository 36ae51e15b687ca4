"""Reading and writing files in the format that their extension names."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Protocol, cast

from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError
from wekabridge.formats.files import read_bytes, replacing

# The module for each extension. It is imported on first use.
FORMATS = {
    ".arff": "wekabridge.formats.arff",
}


class Format(Protocol):
    """What the module of a format provides."""

    def read(self, content: bytes, source: str, encoding: str | None) -> Dataset: ...

    def write(self, data: Dataset, stream: BinaryIO) -> None: ...


def _format_of(path: Path) -> Format:
    name = path.name.lower().removesuffix(".gz")
    for extension, module in FORMATS.items():
        if name.endswith(extension):
            return cast(Format, import_module(module))
    cause = f"cannot tell the format: the name must end in {', '.join(FORMATS)}, with or without .gz."
    raise FormatError(cause, str(path))


def read(
    path: str | PathLike[str], *, class_attribute: str | int | None = None, encoding: str | None = None
) -> Dataset:
    """Read a data file. The class is the last attribute, or the one with the given name or index from 0."""
    path = Path(path)
    content = read_bytes(path)
    data = _format_of(path).read(content, str(path), encoding)
    return data if class_attribute is None else data.with_class(class_attribute)


def write(data: Dataset, path: str | PathLike[str]) -> None:
    """Write a data file. If that fails, a file already at `path` stays as it was."""
    path = Path(path)
    file_format = _format_of(path)
    with replacing(path) as stream:
        file_format.write(data, stream)

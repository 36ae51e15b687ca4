"""Reading and writing files in the format that their extension names.

The module of a format has `write(data, stream)`, which leaves out what the format cannot hold, and
`losses(data)`, which describes that. It reads with `read(content, source, encoding)` or, if the file may
not declare its types, with `read_table(content, source, choices)`.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import ExitStack
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wekabridge.data.dataset import Dataset, check_is_dataset
from wekabridge.errors import FormatError, OptionError
from wekabridge.formats.files import STANDARD, blamed_on, read_bytes, replacing
from wekabridge.formats.losses import accepted
from wekabridge.formats.tabular.choices import Choices, one_column
from wekabridge.formats.tabular.widths import widened

if TYPE_CHECKING:
    from wekabridge.formats.tabular.sheet import Sheet

FilePath = str | PathLike[str]


class Format(NamedTuple):
    title: str
    module_name: str  # in this package; it is imported on first use
    declares_labels: bool = True
    records_class: bool = False
    finest_date: float = 1.0  # in milliseconds
    writable: bool = True
    open_ended: bool = False  # a file ends at its last attribute that is not all zeros

    @property
    def module(self) -> Any:
        return import_module(f"wekabridge.formats.{self.module_name}")

    def files(self, path: Path) -> tuple[Path, ...]:
        """All the files that a name stands for."""
        if not hasattr(self.module, "pair"):
            return (path,)
        if path == STANDARD:
            raise OptionError(f"{self.title} is two files, so it cannot go through a pipe. Name a file.")
        return tuple(self.module.pair(path))


_C45 = Format("C4.5", "c45", records_class=True)
_OTHER_WORKBOOK = Format("this kind of workbook", "excel", declares_labels=False, writable=False)
FORMATS = {
    "arff": Format("ARFF", "arff"),
    "csv": Format("CSV", "csv", declares_labels=False),
    "tsv": Format("TSV", "csv.tabs", declares_labels=False),
    "xlsx": Format("Excel", "excel", declares_labels=False),
    "parquet": Format("Parquet", "parquet", records_class=True, finest_date=0.001),
    "xrff": Format("XRFF", "xrff", records_class=True),
    "json": Format("Weka's JSON", "weka_json", records_class=True),
    "names": _C45,
    "data": _C45,
    "libsvm": Format("LibSVM", "libsvm", declares_labels=False, records_class=True, open_ended=True),
    **dict.fromkeys(["xls", "xlsm", "xlsb", "ods"], _OTHER_WORKBOOK),
}
_ALIASES = {"excel": "xlsx", "c45": "names", "c4.5": "names"}
_SIGNATURES = {b"PAR1": "parquet", b"PK\3\4": "xlsx", b"<?xml": "xrff", b"{": "json"}


def extension_for(name: str) -> str:
    """The extension, with no dot in front, for a format's name such as "excel" or "arff.gz"."""
    plain = name.lower().removeprefix(".").removesuffix(".gz")
    extension = _ALIASES.get(plain, plain)
    if extension not in FORMATS:
        raise OptionError(f"there is no format '{name}'. The formats are {', '.join(FORMATS)}.")
    return extension + ".gz" * name.lower().endswith(".gz")


def format_of(path: Path, name: str | None = None) -> Format:
    """The format with the given name, or else that of the file's extension."""
    if name is not None:
        return FORMATS[extension_for(name).removesuffix(".gz")]
    _, dot, extension = path.name.lower().removesuffix(".gz").rpartition(".")
    if not dot or extension not in FORMATS:
        endings = ", ".join(f".{extension}" for extension in FORMATS)
        cause = f"cannot tell the format: the name must end in {endings}, with or without .gz."
        raise FormatError(f"{cause} Or name it with --from or --to, where a command has them.", str(path))
    return FORMATS[extension]


def stem_of(path: Path) -> str:
    """The file's name without its extension."""
    if path == STANDARD:
        return "stdin"
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def _piped_format(content: bytes) -> str:
    for signature, name in _SIGNATURES.items():
        if content.startswith(signature):
            return name
    return "arff" if b"@relation" in content[: 1 << 20].replace(b"\0", b"").lower() else "csv"


def table_of(path: Path, choices: Choices, name: str | None = None) -> tuple[Dataset | Sheet, Format]:
    """A file as it stands, before any choice of types or columns."""
    content = read_bytes(path)
    file_format = format_of(path, _piped_format(content) if path == STANDARD and not name else name)
    file_format.files(path)
    if hasattr(file_format.module, "read_table"):
        return file_format.module.read_table(content, str(path), choices), file_format
    return file_format.module.read(content, str(path), choices.encoding), file_format


class Loaded(NamedTuple):
    data: Dataset
    notes: tuple[str, ...] = ()  # what was decided for the user, who may want to know


def settled(table: Dataset | Sheet, source: str, choices: Choices, like: Dataset | None = None) -> Loaded:
    """A table with the types, columns and class that were chosen for it."""
    with blamed_on(source):
        if isinstance(table, Dataset) and like is None and not choices.changes_columns:
            if choices.class_attribute is None:
                return Loaded(table)
            names = [attribute.name for attribute in table.attributes]
            return Loaded(table.with_class(one_column(choices.class_attribute, names)))
        from wekabridge.formats.tabular.headers import fitted, sharing_a_header

        if like is not None:
            return Loaded(*fitted(table, source, choices, like))
        return Loaded(*sharing_a_header([(table, source)], choices)[0])


def header_of(like: Dataset | FilePath, choices: Choices) -> Dataset:
    """The header that other files must fit. One that a file declares is taken as it is."""
    if isinstance(like, Dataset):
        return like.header()
    table, _ = table_of(Path(like), choices)
    return (table if isinstance(table, Dataset) else settled(table, str(like), choices).data).header()


def loaded(path: Path, choices: Choices, like: Dataset | None = None, name: str | None = None) -> Loaded:
    table, file_format = table_of(path, choices, name)
    [table] = widened([table], [file_format.open_ended], like)
    return settled(table, str(path), choices, like)


def read(
    path: FilePath, *, format: str | None = None, like: Dataset | FilePath | None = None, **choices: Any
) -> Dataset:
    """Read a data file. `like` is a data set or file whose header it must fit.

    The other keywords are the fields of `Choices`. The class is the last attribute, unless the file or
    `class_attribute` gives another, by name or by index from 0.
    """
    chosen = Choices(**choices)
    return loaded(Path(path), chosen, None if like is None else header_of(like, chosen), format).data


def prepared(data: Dataset, path: Path, file_format: Format, lose: str | Collection[str]) -> Loaded:
    """The data to write, and a note on each loss. A loss that `lose` does not accept is refused."""
    if not file_format.writable:
        raise FormatError(f"{file_format.title} can only be read. Write .xlsx instead.", str(path))
    return Loaded(*accepted(data, file_format, lose, str(path)))


def store(data: Dataset, path: Path, file_format: Format, name: str | None = None) -> None:
    """Write prepared data, zipped if the format's `name` says so. Of two files, both or neither."""
    zipped = name is not None and extension_for(name).endswith(".gz")
    *names, rows = file_format.files(path)
    with blamed_on(str(path)), ExitStack() as stack:
        for other in names:
            stream = stack.enter_context(replacing(other))
            file_format.module.write_names(data, stream)
            stream.flush()
        file_format.module.write(data, stack.enter_context(replacing(rows, zipped)))


def write(
    data: Dataset, path: FilePath, *, format: str | None = None, lose: str | Collection[str] = ()
) -> None:
    """Write a data file. If that fails, a file already at `path` stays as it was.

    Data that the format cannot hold is refused, unless `lose` names that kind of loss, such as "weights".
    """
    check_is_dataset(data)
    path = Path(path)
    file_format = format_of(path, format)
    store(prepared(data, path, file_format, lose).data, path, file_format, format)

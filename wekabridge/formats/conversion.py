"""Converting files, one at a time or several under one header."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.formats.examples import example
from wekabridge.formats.files import STANDARD, FileError, blamed_on, is_example
from wekabridge.formats.registry import (
    FORMATS,
    FilePath,
    Format,
    Loaded,
    extension_for,
    format_of,
    header_of,
    prepared,
    settled,
    stem_of,
    store,
    table_of,
)
from wekabridge.formats.tabular.choices import Choices
from wekabridge.formats.tabular.widths import widened

if TYPE_CHECKING:
    from wekabridge.formats.tabular.building import Table


@dataclass(frozen=True)
class Conversion:
    """One converted file. `notes` say what was decided for the user, and any loss that they accepted."""

    source: Path
    target: Path
    data: Dataset
    notes: tuple[str, ...]


def _targets(
    sources: list[Path], target: FilePath | None, to: str | None, folder: FilePath | None
) -> list[Path]:
    if target is not None:
        if len(sources) > 1 or folder is not None:
            raise OptionError("give one input and one output, or any inputs with --to and --out-dir.")
        return [Path(target)]
    if to is None:
        raise OptionError("name the output file, or give its format with --to.")
    if sources == [STANDARD] and folder is None:
        return [STANDARD]
    stems = [source.name if is_example(str(source)) else stem_of(source) for source in sources]
    return [
        Path(folder or source.parent, f"{stem}.{extension_for(to)}")
        for source, stem in zip(sources, stems, strict=True)
    ]


def _identity(path: Path) -> object:
    """What two names of one file share, through links and letter case."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def _check_targets(inputs: Sequence[Path], jobs: Sequence[tuple[Path, Path]], to: str | None) -> None:
    read = {_identity(path): path for path in inputs if path != STANDARD}
    written: dict[object, Path] = {}
    for source, target in jobs:
        for path in () if target == STANDARD else format_of(target, to).files(target):
            if (identity := _identity(path)) in read:
                raise OptionError(f"{path} is an input, and is never overwritten. Choose another output.")
            if identity in written:
                raise OptionError(f"{written[identity]} and {source} would both become {path}. Rename one.")
            written[identity] = source


def input_table(path: Path, choices: Choices, name: str | None) -> tuple[Table, Format]:
    if is_example(str(path)):
        with blamed_on(str(path)):
            return example(str(path)), FORMATS["arff"]
    return table_of(path, choices, name)


def _families(tables: Sequence[Table], choices: Choices) -> list[list[int]]:
    """The tables that have the same columns, in any order, with those that lack only the class."""
    from wekabridge.formats.tabular.building import names_in
    from wekabridge.formats.tabular.headers import is_like

    families: list[list[int]] = []
    for at in sorted(range(len(tables)), key=lambda at: -len(names_in(tables[at]))):
        family = next((f for f in families if is_like(tables[at], tables[f[0]], choices)), None)
        if family is None:
            families.append([at])
        else:
            family.append(at)
    return families


def _read_all(
    tables: list[Table], sources: list[Path], choices: Choices, like: Dataset | None
) -> list[Loaded]:
    names = [str(source) for source in sources]
    if like is not None or len(tables) == 1:
        return [settled(table, name, choices, like) for table, name in zip(tables, names, strict=True)]
    from wekabridge.formats.tabular.headers import sharing_a_header

    families, loaded = _families(tables, choices), {}
    for family in families:
        with blamed_on(names[family[0]]):
            results = sharing_a_header([(tables[at], names[at]) for at in family], choices)
        note = f"Its columns differ from those of {names[families[0][0]]}, so its header does too."
        for at, (data, notes) in zip(family, results, strict=True):
            loaded[at] = Loaded(data, notes + (note,) * (family is not families[0]))
    return [loaded[at] for at in range(len(tables))]


def _reminders(data: Dataset, source: Path, origin: Format, target: Format) -> Iterator[str]:
    if data.class_index != len(data.attributes) - 1 and not target.records_class:
        yield f"{target.title} does not record the class. Give Weka -c {data.class_index + 1}."
    if origin.declares_labels and not target.declares_labels and source != STANDARD:
        yield f"{target.title} declares no types or labels. To get them back, convert with --like {source}."


def convert(
    sources: FilePath | Sequence[FilePath],
    target: FilePath | None = None,
    *,
    to: str | None = None,
    out_dir: FilePath | None = None,
    format: str | None = None,
    like: Dataset | FilePath | None = None,
    lose: str | Collection[str] = (),
    **choices: Any,
) -> list[Conversion]:
    """Convert a file to `target`, or several to the format `to`, in `out_dir` or else beside themselves.

    Files with the same columns share one header. `format`, `like` and the other keywords are as in `read`,
    and `lose` is as in `write`. Nothing is written until every file has been read and checked.
    """
    paths = [Path(sources)] if isinstance(sources, str | os.PathLike) else list(map(Path, sources))
    if not paths:
        raise OptionError("there is no file to convert.")
    chosen, targets = Choices(**choices), _targets(paths, target, to, out_dir)
    others = [] if like is None or isinstance(like, Dataset) else [(Path(like), None)]
    inputs = [
        file
        for path, name in [*((path, format) for path in paths), *others]
        if path != STANDARD and path.is_file()
        for file in format_of(path, name).files(path)
    ]
    _check_targets(inputs, list(zip(paths, targets, strict=True)), to)
    if isinstance(like, str) and is_example(like):
        like = example(like)
    header = None if like is None else header_of(like, chosen)
    tables, origins = zip(*(input_table(path, chosen, format) for path in paths), strict=True)
    loaded = _read_all(
        widened(tables, [origin.open_ended for origin in origins], header), paths, chosen, header
    )
    del tables  # the text of a large file takes more memory than its values
    results, formats = [], []
    for source, origin, path, (data, notes) in zip(paths, origins, targets, loaded, strict=True):
        piped = "csv" if origin.title == "ARFF" else "arff"
        formats.append(format_of(path, to or (piped if path == STANDARD else None)))
        data, lost = prepared(data, path, formats[-1], lose)
        results.append(
            Conversion(source, path, data, (*notes, *lost, *_reminders(data, source, origin, formats[-1])))
        )
    if out_dir is not None:
        try:
            Path(out_dir).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{out_dir}: cannot make the folder: {error.strerror}.") from None
    for result, file_format in zip(results, formats, strict=True):
        store(result.data, result.target, file_format, to)
    return results

"""Converting files, one at a time or several under one header."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import FormatError, OptionError, warn
from wekabridge.formats.examples import example
from wekabridge.formats.files import (
    STANDARD,
    FileError,
    FilePath,
    blamed_on,
    extension_of,
    is_example,
    is_open,
    path_of,
    stem_of,
)
from wekabridge.formats.inference.choices import Choices, choices_from
from wekabridge.formats.inference.widths import widen_tables
from wekabridge.formats.outputs import OVERWRITE_ADVICE, file_identity
from wekabridge.formats.registry import (
    FORMATS,
    Format,
    Loaded,
    beside,
    check_data_outputs,
    extension_for,
    format_of,
    header_of,
    input_files,
    prepare_output,
    resolve_table,
    resolve_targets,
    store,
    table_of,
)

if TYPE_CHECKING:
    from wekabridge.formats.inference.building import Table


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
        return [_source_path(target)]
    if to is None:
        raise OptionError("name the output file, or give its format with --to.")
    if sources == [STANDARD] and folder is None:
        return [STANDARD]
    stems = [source.name if is_example(str(source)) else stem_of(source) for source in sources]
    stems = [  # x.data and x.test go together
        f"{stem}.test" if extension_of(source) == "test" and stems.count(stem) > 1 else stem
        for source, stem in zip(sources, stems, strict=True)
    ]
    return [
        Path(folder or source.parent, f"{stem}.{extension_for(to)}")
        for source, stem in zip(sources, stems, strict=True)
    ]


def _source_path(file: FilePath) -> Path:
    if is_open(file):
        raise OptionError("convert takes the names of files. For open ones, use wb.read and wb.write.")
    return path_of(file)


def _refuse_a_second_input(source: Path, target: Path, to: str | None) -> None:
    """Refuse an output that could be meant as an input.

    `convert train.csv test.csv` with --to forgotten would replace the test set with the training set.
    """
    if target == STANDARD or source == STANDARD or not (target.is_file() and target.stat().st_size):
        return
    if to is not None or extension_of(source) == extension_of(target):
        raise OptionError(
            f"{target} exists, and could be meant as a second input. To convert both files, give --to and "
            f"--out-dir. {OVERWRITE_ADVICE}"
        )


def _refuse_shared_targets(sources: Sequence[Path], targets: Sequence[Path]) -> None:
    source_of: dict[object, Path] = {}
    for source, target in zip(sources, targets, strict=True):
        if (identity := file_identity(target)) in source_of:
            raise OptionError(f"{source_of[identity]} and {source} would both become {target}. Rename one.")
        source_of[identity] = source


def input_table(path: Path, choices: Choices) -> tuple[Table, Format]:
    if is_example(str(path)):
        with blamed_on(str(path)):
            return example(str(path)), FORMATS["arff"]
    return table_of(path, choices)


def _families(tables: Sequence[Table], choices: Choices) -> list[list[int]]:
    """The tables that have the same columns, in any order, with those that lack only the class."""
    from wekabridge.formats.inference.headers import is_like

    families: list[list[int]] = []
    for at in sorted(range(len(tables)), key=lambda at: -len(tables[at].names)):
        family = next((f for f in families if is_like(tables[at], tables[f[0]], choices)), None)
        if family is None:
            families.append([at])
        else:
            family.append(at)
    return families


def _refuse_values_as_names(tables: Sequence[Table], sources: Sequence[str]) -> None:
    """Refuse names that are unlike their own few rows, and yet like those of a file with no names."""
    from wekabridge.formats.inference.arrow import among

    for (sheet, source), (other, _) in permutations(zip(tables, sources, strict=True), 2):
        if isinstance(sheet, Dataset) or isinstance(other, Dataset):
            continue
        alike = sheet.named and not other.named and len(sheet.names) == len(other.names)
        if alike and all(
            among(column, [name]).any() for name, column in zip(sheet.names, other.columns, strict=True)
        ):
            raise FormatError(
                "its first row could be names, or data. If no file has names, give --header-row 0.", source
            )


def _read_all(
    tables: Sequence[Table], sources: list[Path], choices: Choices, like: Dataset | None
) -> list[Loaded]:
    names = [str(source) for source in sources]
    if like is not None or len(tables) == 1:
        return [
            resolve_table(table, name, choices, like, tables)
            for table, name in zip(tables, names, strict=True)
        ]
    from wekabridge.formats.inference.conventions import Conventions
    from wekabridge.formats.inference.headers import type_together

    _refuse_values_as_names(tables, names)
    families, together, loaded = _families(tables, choices), Conventions(tables), {}
    for family in families:
        with blamed_on(names[family[0]]):
            results = type_together([(tables[at], names[at]) for at in family], choices, together)
        note = f"Its columns differ from those of {names[families[0][0]]}, so its header does too."
        for at, (data, notes) in zip(family, results, strict=True):
            loaded[at] = resolve_targets(data, notes if family is families[0] else (*notes, note), choices)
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
    like: Dataset | FilePath | None = None,
    lose: str | Collection[str] = (),
    overwrite: bool = False,
    **choices: Any,
) -> list[Conversion]:
    """Convert one data file or several. Nothing is written until all have been read and checked.

    Parameters
    ----------
    sources : path or list of paths
        Files with the same columns share one header.
    target : path, optional
        The output for one file, in the format of its name.
    to : str, optional
        The format to write, such as "arff".
    out_dir : path, optional
        The folder for the outputs; by default, each goes beside its source.
    like : Dataset or path, optional
        A header that the data must fit.
    lose : str or list of str
        The kinds of loss to accept, such as "weights". Other data that the format cannot hold is
        refused.
    overwrite : bool, default=False
        Replace a file that you did not name, or that could be meant as a second input.
    **choices
        How to read, as in `read`.

    Returns
    -------
    list of Conversion
        What was read, decided and written for each file.

    Examples
    --------
    >>> wb.write(wb.example("iris"), "iris.csv")
    >>> done = wb.convert("iris.csv", "iris.arff")
    >>> len(wb.read("iris.arff"))
    150
    """
    several = isinstance(sources, Iterable) and not isinstance(sources, str) and not is_open(sources)
    given: Any = sources if several else [sources]
    paths = [_source_path(source) for source in given]
    if not paths:
        raise OptionError("there is no file to convert.")
    chosen, targets = choices_from(choices), _targets(paths, target, to, out_dir)
    _refuse_shared_targets(paths, targets)
    inputs = [file for path in paths for file in input_files(path, chosen.format)]
    if isinstance(like, str) and is_example(like):
        like = example(like)
    elif like is not None and not isinstance(like, Dataset):
        inputs += input_files(path_of(like))
    on_disk = [(path, format_of(path, to)) for path in targets if path != STANDARD]
    check_data_outputs(on_disk, inputs=inputs, named=target is not None, overwrite=overwrite)
    if target is not None and not overwrite:
        _refuse_a_second_input(paths[0], targets[0], to)
    header = None if like is None else header_of(like, beside(like, paths[0], chosen))
    tables: Sequence[Table]
    tables, origins = zip(*(input_table(path, chosen) for path in paths), strict=True)
    tables = widen_tables(tables, [origin.open_ended for origin in origins], header)
    loaded = _read_all(tables, paths, chosen, header)
    del tables  # the text of a large file takes more memory than its values
    results, formats = [], []
    for source, origin, path, (data, notes) in zip(paths, origins, targets, loaded, strict=True):
        piped = "csv" if origin.title == "ARFF" else "arff"
        formats.append(format_of(path, to or (piped if path == STANDARD else None)))
        data, lost = prepare_output(data, path, formats[-1], lose)
        reminders = _reminders(data, source, origin, formats[-1])
        results.append(Conversion(source, path, data, (*notes, *lost, *reminders)))
    if out_dir is not None:
        try:
            Path(out_dir).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{out_dir}: cannot make the folder: {error.strerror}.") from None
    for result, file_format in zip(results, formats, strict=True):
        store(result.data, result.target, file_format, to, overwrite)
        warn(*result.notes, source=result.source)
    return results

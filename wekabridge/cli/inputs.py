"""What the shared flags stand for, and the data that a command names."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wekabridge.errors import OptionError, warn
from wekabridge.formats.files import blamed_on, is_example, stem_of
from wekabridge.formats.inference.choices import Choices, Columns, as_list

if TYPE_CHECKING:
    from wekabridge.core.files.wbm import Saved
    from wekabridge.data.dataset import Dataset
    from wekabridge.data.frames.from_frames import Encoded
    from wekabridge.formats.inference.building import Table

PROTOCOL_FLAGS = ("folds", "split", "seed", "preserve_order")
_TRAINING_FLAGS = ("candidate", "inputs", "weka_version", "filter", "folds", "split", "test", "backend")
_MODEL_FILE_FLAGS = ("apply_filter", "trust", "header")
_NOT_GIVEN = (("backend", "auto"), ("trust", False))


def choices_of(args: argparse.Namespace) -> Choices:
    given = vars(args) | {"class_attribute": args.class_name, "format": args.input_format}
    return Choices(**{field.name: given[field.name] for field in fields(Choices) if field.name in given})


def protocol_of(args: argparse.Namespace, data: Dataset) -> dict[str, Any]:
    protocol = {name: getattr(args, name) for name in PROTOCOL_FLAGS}
    if args.test is not None:
        protocol["test"] = load_test(args.test, args, data)
    return protocol


def running_of(args: argparse.Namespace) -> dict[str, Any]:
    return {"jobs": "auto" if args.jobs is None else args.jobs, "cluster": args.cluster, "out": args.out}


def input_files_of(args: argparse.Namespace) -> list[Path]:
    """All the data files that a command reads."""
    from wekabridge.formats.registry import input_files

    files = [file for name in as_list(args.data) for file in input_files(Path(name), args.input_format)]
    return files + [file for name in as_list(getattr(args, "test", None)) for file in input_files(Path(name))]


def check_report_name(path: Path) -> None:
    """Refuse, before any work, a report that cannot be written or that would replace data or a model."""
    from wekabridge.formats.registry import FORMATS

    if str(path) == "-" or path.is_dir() or not path.absolute().parent.is_dir():
        raise OptionError(f"{path}: a report needs the name of a file, in a folder that exists.")
    if path.suffix.lower()[1:] in (*FORMATS, "gz", "model", "wbm", "toml", "py"):
        raise OptionError(f"{path} is not a name for a report. Give one that ends in .html or .xml.")


def name_of(source: str) -> str:
    """The file's name without its extension."""
    return source if is_example(source) else stem_of(Path(source))


def _load_data(source: str, choices: Choices, like: Dataset | None) -> tuple[Dataset, list[Encoded]]:
    """The data, and the columns of the file that `choices` keeps."""
    from wekabridge.formats.examples import example
    from wekabridge.formats.registry import load_with_table, resolve_table

    with blamed_on(source):
        if is_example(source):
            table: Table = example(source)
            data, notes = resolve_table(table, source, choices, like)
            warn(*notes, source=source)
        else:
            data, table = load_with_table(source, choices, like)
        if not choices.keep:
            return data, []
        from wekabridge.data.column_matching import places_of
        from wekabridge.formats.inference.new_rows import NewRows, passed_through

        rows = NewRows(data, places_of(data.names, table.names), {}, ())
        return data, passed_through(table, source, choices, rows)


def load_keeping(source: str, args: argparse.Namespace, keep: Columns) -> tuple[Dataset, list[Encoded]]:
    return _load_data(source, replace(choices_of(args), keep=keep), None)


def load(source: str, args: argparse.Namespace) -> Dataset:
    return load_keeping(source, args, ())[0]


def saved_model(path: str, args: argparse.Namespace) -> Saved:
    """The model in a file, opened as `--trust`, `--header` and `--apply-filter` say."""
    from wekabridge.core.files.saving import read_saved

    choices = Choices(class_attribute=getattr(args, "class_name", None))
    header = None if args.header is None else _load_data(args.header, choices, None)[0]
    if "trust" not in args:
        return read_saved(path, header=header, apply_filter=args.apply_filter, only_natively=True)
    return read_saved(path, header=header, apply_filter=args.apply_filter, trust=args.trust)


def _by_flag(args: argparse.Namespace, names: Sequence[str]) -> dict[str, Any]:
    """Their values. That of a flag that was not given, or that the command lacks, is None."""
    given = {name: value for name, value in vars(args).items() if (name, value) not in _NOT_GIVEN}
    return {f"--{name.replace('_', '-')}": given.get(name) for name in names}


def model_files_of(args: argparse.Namespace) -> list[str]:
    """The files that -m names, or none if it names schemes. The flags of the other kind are refused."""
    from wekabridge.core.parsing import names_model_file
    from wekabridge.evaluation.evaluate import refuse_training_options

    files = list(filter(names_model_file, args.model or ()))
    if not files:
        for flag, value in _by_flag(args, _MODEL_FILE_FLAGS).items():
            if value is not None:
                raise OptionError(f"{flag} is for a model file, and -m names none. Leave it out.")
    elif len(files) < len(args.model):
        raise OptionError(
            f"{files[0]} is tested as it is, so it cannot go with a scheme that is trained. Make two runs."
        )
    else:
        refuse_training_options(_by_flag(args, _TRAINING_FLAGS))
    return files


def load_test(source: str, args: argparse.Namespace, train: Dataset) -> Dataset:
    return load_test_keeping(source, args, train, ())[0]


def load_test_keeping(
    source: str, args: argparse.Namespace, train: Dataset, keep: Columns
) -> tuple[Dataset, list[Encoded]]:
    """A test set for `train`. Two ARFF files must declare the same header, as Weka demands."""
    from wekabridge.evaluation.protocols import checked_test
    from wekabridge.formats.registry import beside

    names = [source, *as_list(args.data)]
    choices = beside(source, names[-1], replace(choices_of(args), keep=keep))
    strict = all(is_example(name) or name.lower().endswith((".arff", ".arff.gz")) for name in names)
    with blamed_on(source):
        if strict:
            test, kept = _load_data(source, choices, None)
        else:
            test, kept = _load_data(source, replace(choices, class_attribute=None), train.header())
        return checked_test(train, test), kept

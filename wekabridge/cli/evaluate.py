"""Train and test schemes, or test saved models, and print Weka's report."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wekabridge.cli import flags
from wekabridge.cli.inputs import (
    PROTOCOL_FLAGS,
    choices_of,
    load_keeping,
    load_test_keeping,
    model_files_of,
    name_of,
    saved_model,
)
from wekabridge.cli.outputs import (
    check_result_files,
    formats_of,
    names_for,
    then_writing,
    write_plot,
    write_tables,
)
from wekabridge.errors import OptionError, warn
from wekabridge.formats.files import blamed_on
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset
    from wekabridge.data.frames.from_frames import Encoded
    from wekabridge.evaluation.result import Evaluation


class _Scored(NamedTuple):
    result: Evaluation
    scheme: str  # in full
    report: str  # which --json does without
    kept: list[Encoded]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=flags.DATA_HELP)
    help = f"{flags.SCHEME_HELP}; {flags.FACTORY_HELP}. Give it again for more"
    parser.add_argument("-m", "--model", action="append", required=True, metavar="SCHEME", help=help)
    flags.add_backend(parser)
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="threads for the folds; -1 is all cores (default: 1)"
    )
    flags.add_filter(parser)
    flags.add_protocol(parser)
    parser.add_argument("--costs", metavar="MATRIX", help=flags.COSTS_HELP)
    flags.add_names_and_inputs(parser)
    outputs = parser.add_argument_group("outputs")
    outputs.add_argument("--predictions", metavar="FILE", help="write each row's prediction, in any format")
    outputs.add_argument(
        "--keep", action="append", default=[], metavar="COLUMNS", help="copy these to it, even if dropped"
    )
    flags.add_plot(outputs, "the ROC and precision-recall curves")
    flags.add_overwrite(parser)
    flags.add_model_reading(parser.add_argument_group("a saved model", "-m FILE tests it as it is on DATA."))
    flags.add_reading(parser)
    flags.add_losses(parser)


def _evaluate_schemes(args: argparse.Namespace) -> Iterator[_Scored]:
    from wekabridge.estimators.foreign.making import EstimatorError
    from wekabridge.evaluation.evaluate import evaluate, full_report
    from wekabridge.evaluation.learners import any_learner, option_string_of

    schemes = [any_learner(text, args.backend, args.filter, args.inputs) for text in args.model]
    rows, kept = load_keeping(args.data, args, () if args.test else args.keep)
    _check_label(args, rows)
    _note_kept_ids(rows, kept)
    protocol = {name: getattr(args, name) for name in PROTOCOL_FLAGS}
    if args.test is not None:
        for scheme in schemes:  # the test set is read once, so its text is text for them all
            rows = scheme.retype_columns(rows)
        protocol["test"], kept = load_test_keeping(args.test, args, rows, args.keep)
    for text, scheme in zip(args.model, schemes, strict=True):
        data, report = scheme.retype_columns(rows), ""
        try:
            with blamed_on(args.data), fit_progress("evaluating"):
                result = evaluate(scheme, data, jobs=args.jobs, costs=args.costs, **protocol)
        except EstimatorError as error:
            raise EstimatorError(f"{text}: {error}") from error.__cause__
        if not args.json:
            with blamed_on(args.data), fit_progress("training on all the rows"):
                model = scheme.fit(data, keep=False)
            words = text.split()
            report = full_report(model, result, words if "+" in words else words[1:])
        yield _Scored(result, option_string_of(scheme) or scheme.label, report, kept)


def _evaluate_files(args: argparse.Namespace) -> Iterator[_Scored]:
    from wekabridge.evaluation.evaluate import evaluate_model, full_report
    from wekabridge.evaluation.model_inputs import read_rows

    if args.data == "-" and len(args.model) > 1:
        raise OptionError("standard input can be read for only one model file. Name a file of the data.")
    for path in args.model:
        model = saved_model(path, args).model
        _check_label(args, model.header)
        rows, kept = read_rows(model, args.data, choices_of(args), with_class=True)
        with blamed_on(args.data):
            result = evaluate_model(model, rows.data, args.costs)
        yield _Scored(
            result, model.scheme.option_string, "" if args.json else full_report(model, result), kept
        )


def _note_kept_ids(rows: Dataset, kept: list[Encoded]) -> None:
    for name in (column.attribute.name for column in kept):
        is_input = name in rows.names and name != rows.class_attribute.name
        cells = rows.column(rows.index_of(name)).tolist() if is_input else []
        if cells and len(set(cells)) == len(cells) and all(cell.is_integer() for cell in cells):
            warn(f"{name} differs in every row, and --keep leaves it an input. If it is an ID, add --drop.")


def _check_label(args: argparse.Namespace, header: Dataset) -> None:
    from wekabridge.evaluation.result import label_index

    if args.label is not None:
        label_index(args.label, header.class_attribute.values)


def _facts(name: str, scored: _Scored, source: str) -> dict[str, Any]:
    result = scored.result
    case = {"dataset": name_of(source), "name": name, "scheme": scored.scheme, "weka_version": result.version}
    matrix = {"labels": result.labels, "confusion": result.confusion.tolist()}
    return case | result.figures(confusion=False) | matrix


def _predictions(scored: dict[str, _Scored]) -> Dataset:
    """Those of several schemes follow each other, with a column that names the scheme."""
    import numpy as np

    from wekabridge.data.attribute import Attribute
    from wekabridge.data.frames.from_frames import Encoded

    if len(scored) == 1:
        (only,) = scored.values()
        return only.result.to_dataset(only.kept)
    column, tables = Attribute("scheme", "nominal", tuple(scored)), []
    for number, (result, _, _, kept) in enumerate(scored.values()):
        tables.append(result.to_dataset([Encoded(column, np.full(result.places.max() + 1, number)), *kept]))
    if any(table.attributes != tables[0].attributes for table in tables):
        raise OptionError("the models declare different classes. Write the predictions of each by itself.")
    return tables[0].replace(cells=np.vstack([t.matrix for t in tables]), weights=None, sparse_rows=None)


def _check_outputs(args: argparse.Namespace, models: list[str]) -> None:
    if args.keep and args.predictions is None:
        raise OptionError("--keep copies columns to the predictions. Give --predictions FILE too.")
    if args.predictions == "-" and args.json:
        raise OptionError("--json and --predictions - would both print. Name a file for the predictions.")
    others = [*models, args.header, args.costs]
    check_result_files(args, args.predictions, others=[Path(name) for name in others if name])


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.evaluation.result import distinct_names
    from wekabridge.warm_up.processes import compiling_ahead

    files = model_files_of(args)
    names = names_for(args)
    _check_outputs(args, files)
    formats = formats_of([args.predictions] if args.predictions else [], args, "csv")
    with compiling_ahead(() if files else args.model[1:]):
        results = list(_evaluate_files(args) if files else _evaluate_schemes(args))
    scored = dict(
        zip(distinct_names(names or files or [s.result.label for s in results]), results, strict=True)
    )

    def write_files() -> None:
        if args.predictions:
            write_tables({args.predictions: _predictions(scored)}, formats, args)
        if args.plot:
            write_plot({name: each.result for name, each in scored.items()}, args)

    with then_writing(write_files):
        if args.json:
            facts = [_facts(name, each, args.data) for name, each in scored.items()]
            print_json(facts[0] if len(facts) == 1 else {"results": facts})
        elif args.predictions != "-":
            for name, each in scored.items():
                print(each.report if len(scored) == 1 else f"\n##### {name} #####\n{each.report}")
    return 0

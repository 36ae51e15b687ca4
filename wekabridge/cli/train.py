"""Train a scheme on all the rows, and save the model."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli.filter import add_filter_flag
from wekabridge.cli.inputs import (
    DATA_HELP,
    add_overwrite_flag,
    add_reading_flags,
    blamed_on,
    input_files_of,
    load,
    name_of,
)
from wekabridge.errors import OptionError
from wekabridge.formats.outputs import check_outputs
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json

if TYPE_CHECKING:
    from wekabridge.models.schemes import Scheme


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument(
        "-m", "--model", required=True, metavar="SCHEME", help='a Weka option string, such as "J48 -C 0.1"'
    )
    parser.add_argument(
        "-o", "--out", required=True, metavar="MODEL", help="a .wbm file, or for Weka .model or .model.gz"
    )
    parser.add_argument("--backend", choices=["native", "weka"], default="native", help="(default: native)")
    add_filter_flag(parser)
    add_overwrite_flag(parser)
    add_reading_flags(parser)


def _check_output(args: argparse.Namespace, scheme: Scheme) -> None:
    """A file that cannot be written must not come to light only after a long fit."""
    from wekabridge.models.files.weka.writing import WRITABLE
    from wekabridge.models.filtered_scheme import WEKA_CLASS, FilteredScheme
    from wekabridge.models.learners import LEARNERS
    from wekabridge.models.schemes import learner_of

    check_outputs([Path(args.out)], inputs=input_files_of(args), overwrite=args.overwrite)
    if not args.out.lower().endswith((".wbm", ".model", ".model.gz")):
        raise OptionError(f"{args.out}: a model file's name must end in .wbm, .model or .model.gz.")
    if not Path(args.out).parent.is_dir():
        raise OptionError(f"{args.out}: its folder does not exist.")
    classname = learner_of(scheme).classname
    native = LEARNERS.get(classname.rpartition(".")[2])
    needs_weka = native is None and classname != WEKA_CLASS
    if needs_weka and isinstance(scheme, FilteredScheme):
        raise OptionError(f"no model file holds {classname} behind --filter. Use Weka's FilteredClassifier.")
    if args.out.lower().endswith(".wbm"):
        if needs_weka:
            raise OptionError(f"{args.out}: only real Weka can run {classname}. Write a .model file.")
    elif isinstance(scheme, FilteredScheme) or (args.backend == "native" and native not in WRITABLE):
        raise OptionError(f"{args.out}: this model cannot be written in Weka's format. Write a .wbm file.")


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.models.files import save_model
    from wekabridge.models.schemes import scheme_of
    from wekabridge.models.training import refuse_weights_of_one_row, train
    from wekabridge.report.models import model_facts, training_text

    scheme, backend = scheme_of(args.model, args.backend, args.filter)
    _check_output(args, scheme)
    data = load(args.data, args)
    with blamed_on(args.data), fit_progress("training"):
        model = train(scheme, data, backend)
        refuse_weights_of_one_row(model, data)
    save_model(model, args.out, overwrite=args.overwrite)
    if args.json:
        job = {
            "dataset": name_of(args.data),
            "rows": len(data),
            "model": args.out,
            "seconds": model.fit_seconds,
        }
        print_json(job | model_facts(model) | {"scheme": scheme.scheme})
    else:
        print(training_text(model, scheme.scheme, len(data), args.out))
    return 0

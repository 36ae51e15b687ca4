"""Train a scheme on all the rows, and save the model."""

import argparse
from pathlib import Path

from wekabridge.cli import flags
from wekabridge.cli.inputs import input_files_of, load, name_of
from wekabridge.errors import OptionError
from wekabridge.formats.files import blamed_on
from wekabridge.formats.outputs import check_outputs
from wekabridge.report.terminal import announcing_compilation, fit_progress, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_data_and_scheme(parser)
    parser.add_argument(
        "-o", "--out", required=True, metavar="MODEL", help="a .wbm file, or for Weka .model or .model.gz"
    )
    flags.add_backend(parser)
    flags.add_filter(parser)
    flags.add_overwrite(parser)
    flags.add_reading(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.core.files.saving import savable_form, save_model
    from wekabridge.core.fitting import refuse_weights_of_one_row
    from wekabridge.core.parsing import learner_of
    from wekabridge.report.models import model_facts, training_text

    scheme = learner_of(args.model, args.backend, args.filter)
    # A file that cannot be written must not come to light only after a long fit.
    check_outputs([Path(args.out)], inputs=input_files_of(args), overwrite=args.overwrite)
    if not Path(args.out).parent.is_dir():
        raise OptionError(f"{args.out}: its folder does not exist.")
    data = load(args.data, args)
    with blamed_on(args.data):
        scheme = savable_form(scheme, data, args.out, may_use_weka=args.backend != "native")
    with blamed_on(args.data), fit_progress("training"):
        model = scheme.fit(data)
        refuse_weights_of_one_row(model, data)
    save_model(model, args.out, overwrite=args.overwrite)
    if args.json:
        job = {
            "dataset": name_of(args.data),
            "rows": len(data),
            "model": args.out,
            "seconds": model.fit_seconds,
        }
        print_json(job | model_facts(model) | {"scheme": scheme.option_string})
    else:
        print(training_text(model, scheme.option_string, len(data), args.out))
    return 0

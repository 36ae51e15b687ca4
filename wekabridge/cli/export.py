"""Write a saved model as Python that needs only the standard library, or as SQL."""

import argparse
from pathlib import Path

from wekabridge.cli import flags
from wekabridge.formats.files import STANDARD
from wekabridge.formats.outputs import check_outputs
from wekabridge.report.terminal import announcing_compilation


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_model_file(parser, trust=False)
    add = parser.add_argument
    add("-o", "--out", required=True, metavar="FILE", help="such as model.py or model.sql")
    add("--format", choices=("py", "sql"), type=str.lower, help="of the output, whatever its name")
    add("--keep", action="append", default=[], metavar="COLUMN", help="for SQL: copy this to the result")
    flags.add_overwrite(parser)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.cli.inputs import saved_model
    from wekabridge.exporting.files import language_of, write_export

    out = Path(args.out)
    language = language_of(out, args.format)
    check_outputs([out], inputs=[Path(args.model)], overwrite=args.overwrite)
    write_export(saved_model(args.model, args), out, language, args.keep, args.overwrite)
    if out != STANDARD:
        print(f"Wrote {out}")
    return 0

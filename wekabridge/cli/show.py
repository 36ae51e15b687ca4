"""Show a saved model as Weka's text, as rules, as DOT or as a picture."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from wekabridge.cli import flags
from wekabridge.cli.inputs import saved_model
from wekabridge.errors import OptionError, warn
from wekabridge.formats.files import STANDARD
from wekabridge.formats.outputs import check_outputs, replacing
from wekabridge.report.terminal import announcing_compilation, print_json

if TYPE_CHECKING:
    from wekabridge.core.fitted import Model

_PICTURES = ("svg", "png", "pdf")
_FORMS = ("text", "rules", "dot", *_PICTURES)
_BY_EXTENSION = {"txt": "text", "gv": "dot"} | {form: form for form in _FORMS}


def configure(parser: argparse.ArgumentParser) -> None:
    flags.add_model_file(parser)
    parser.set_defaults(apply_filter=False)  # it answers no rows
    add = parser.add_argument
    add("-o", "--out", default="-", metavar="FILE", help="write here, in the form that the name ends in")
    forms = parser.add_mutually_exclusive_group().add_argument
    forms("--format", choices=_FORMS, type=str.lower, help="(default: text)")
    forms("--rules", dest="format", action="store_const", const="rules", help="short for --format rules")
    forms("--dot", dest="format", action="store_const", const="dot", help="short for --format dot")
    forms("--json", action="store_true", help="print the scheme, the columns and the labels as JSON")
    add("--tree", type=int, metavar="N", help="one tree of a forest, counted from 1")
    add("--max-nodes", type=int, metavar="N", help="in a picture (default: 60)")
    add("--max-depth", type=int, metavar="N", help="of a picture (default: no limit)")
    flags.add_overwrite(parser)


def _form(args: argparse.Namespace) -> str:
    out = Path(args.out)
    form = args.format or ("text" if out == STANDARD else _BY_EXTENSION.get(out.suffix[1:].lower()))
    if form is None:
        raise OptionError(f"{out}: the name must end in .{', .'.join(_BY_EXTENSION)}. Or give --format.")
    if form not in _PICTURES and (args.max_nodes, args.max_depth) != (None, None):
        raise OptionError("--max-nodes and --max-depth are for pictures. Add -o tree.svg, or leave them out.")
    if form in ("png", "pdf") and out == STANDARD and sys.stdout.isatty():
        raise OptionError(f"a terminal cannot show this. Add -o tree.{form}.")
    if args.json and (out != STANDARD or args.tree is not None):
        raise OptionError("--json describes the whole model on standard output. Leave out -o and --tree.")
    return str(form)


def _text(model: Model, form: str, tree: int | None) -> str:
    if form == "text":
        return model.text() if tree is None else model.tree_text(tree)
    return model.rules(tree) if form == "rules" else model.dot(tree)


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.report.models import model_facts
    from wekabridge.report.picture import picture_of

    form = _form(args)
    check_outputs([Path(args.out)], inputs=[Path(args.model)], overwrite=args.overwrite)
    model = saved_model(args.model, args).model
    if args.json:
        print_json(model_facts(model))
    elif form in _PICTURES:
        picture = picture_of(model, args.tree, args.max_nodes, args.max_depth)
        with replacing(args.out, overwrite=args.overwrite) as stream:
            picture.write(stream, form)
        warn(*picture.notes)
    else:
        text = _text(model, form, args.tree)
        with replacing(args.out, overwrite=args.overwrite) as stream:
            stream.write((text.removesuffix("\n") + "\n").encode(errors="backslashreplace"))
    return 0

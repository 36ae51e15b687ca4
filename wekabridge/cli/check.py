"""List every problem in an ARFF file, and say whether two files fit as training and test data."""

import argparse
from pathlib import Path

from wekabridge.cli import flags
from wekabridge.errors import OptionError
from wekabridge.report.terminal import announcing_compilation, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an ARFF file")
    parser.add_argument("other", metavar="OTHER", nargs="?", help="a test file to go with it")
    parser.add_argument("--peers", action="store_true", help="add what real Weka and liac-arff make of it")
    parser.add_argument("--encoding", help=flags.ENCODING_HELP)
    parser.add_argument(
        "--from", dest="format", type=str.lower, choices=["arff"], help="whatever their names"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _arff_path(name: str, named_arff: bool) -> Path:
    from wekabridge.formats.files import STANDARD, extension_of
    from wekabridge.formats.registry import FORMATS

    path = Path(name)
    if path == STANDARD or (path.exists() and not path.is_file() and not path.is_dir()):
        raise OptionError("check needs a file, not a pipe, as Weka also goes by its name.")
    if extension_of(path) in FORMATS.keys() - {"arff", "dat", "test"} and not named_arff:
        raise OptionError(
            f"{name}: check is for ARFF files. To see how this one is read, run wekabridge info; "
            "to make ARFF of it, run wekabridge convert."
        )
    return path


@announcing_compilation()
def run(args: argparse.Namespace) -> int:
    from wekabridge.comparison.pairs import check_pair
    from wekabridge.comparison.peers import ask_peers
    from wekabridge.formats.check.problems import check_file
    from wekabridge.report import check as report

    files = [
        check_file(_arff_path(name, bool(args.format)), args.encoding)
        for name in (args.file, args.other)
        if name is not None
    ]
    results = [(file, ask_peers(file, args.encoding) if args.peers else []) for file in files]
    pair = check_pair(files[0], files[1], args.peers) if len(files) == 2 else None
    fine = not any(file.problems for file in files) and not (pair and pair.reasons)
    if args.json:
        facts = {"ok": fine, "files": [report.file_json(*result) for result in results]}
        print_json(facts | (report.pairing_json(pair) if pair else {}))
    else:
        texts = [report.file_text(*result) for result in results]
        print("\n\n".join([*texts, report.pairing_text(args.file, args.other, pair)] if pair else texts))
    return 0 if fine else 1

"""Fill your cache, without root: with Weka's jars for SimpleCart, NBTree and J48 -R, or compiled code."""

import argparse
import sys

from wekabridge.errors import OptionError, WekaError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "What is already there is left alone. Java itself is not installed: see wekabridge doctor."
    )
    help = "fetch nothing, but compile every learner, filter and format, so that no later run has to"
    parser.add_argument("--compile", action="store_true", help=help)
    help = "with --compile: for any processor of this level or higher, such as x86-64-v3 (default: this one)"
    parser.add_argument("--cpu", metavar="LEVEL", help=help)


def run(args: argparse.Namespace) -> int:
    if args.compile:
        return _compile(args.cpu)
    if args.cpu is not None:
        raise OptionError("--cpu says what to compile for. Give --compile too.")
    return _fetch()


def _compile(level: str | None) -> int:
    from wekabridge.warm_up.processes import compile_all

    _announce("Compiling")
    folder = compile_all(level)
    print(f"Compiled for {level or 'this processor'}, in {folder}")
    return 0


def _fetch() -> int:
    from wekabridge.jvm import fetch
    from wekabridge.jvm.survey import examine

    if not examine("J48 -R").found:
        _announce("Fetching Weka 3.9.6")
        try:
            fetch.fetch_previous_weka()
        except WekaError as error:
            print(
                f"Going on without Weka 3.9.6, which only J48 -R and PART -R need. {error}", file=sys.stderr
            )
    if fetch.missing_trees():
        _announce("Fetching SimpleCart and NBTree")
        fetch.fetch_trees()
    findings = [examine(name) for name in ("SimpleCart", "NBTree", "J48 -R")]
    for finding in findings:
        state = f"Weka {finding.version}, {finding.source}" if finding.found else "not fetched"
        print(f"{finding.name}: {state}")
    return 0 if all(finding.found for finding in findings if finding.needed) else 1


def _announce(what: str) -> None:
    if sys.stderr.isatty():
        print(f"{what}...", file=sys.stderr)

"""List the learners, filters and selectors, native or through Weka; for one, its options."""

import argparse
from typing import Any

from wekabridge.core import registry
from wekabridge.core.words import stands_for
from wekabridge.errors import OptionError, WekaUnavailableError, did_you_mean, warn
from wekabridge.phrases import align_columns
from wekabridge.report.terminal import print_json

_KINDS: tuple[Any, ...] = ("learner", "filter", "evaluator", "search")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "word", nargs="?", default="", metavar="WORD", help="a name, or a part of one, such as bayes"
    )
    forms = parser.add_mutually_exclusive_group().add_argument
    forms("--json", action="store_true", help="print the list or the options as JSON")
    forms(
        "--markdown",
        action="store_true",
        help="print the options of all the native ones as the manual has them",
    )


def _in_weka(word: str) -> dict[str, str]:
    """The kind of each class of the main Weka whose name holds the word."""
    from wekabridge.jvm.installations import main_weka
    from wekabridge.jvm.process import worker_for

    try:
        weka, found = main_weka(), dict[str, str]()
        for kind in _KINDS:
            base = registry.IN_WEKA[kind].scheme_type.java_base
            names = [c for c in weka.classes if c.startswith(base.rpartition(".")[0]) and word in c.lower()]
            found |= dict.fromkeys(worker_for(weka).call(".models:runnable", sorted(names), base), kind)
    except WekaUnavailableError as error:
        warn(f"Only the native ones are listed: {error}")
        return {}
    return found


def _options_in_weka(classname: str) -> list[dict[str, Any]]:
    from wekabridge.jvm.process import call_weka

    described = call_weka(".models:described_options", classname)
    return [{"flag": flag, "meaning": meaning} for flag, meaning in described]


def _print_options(classname: str, runs: str, options: list[dict[str, Any]], as_json: bool) -> None:
    from wekabridge.report.reference import options_text

    if as_json:
        print_json({"class": classname, "runs": runs, "options": options})
    else:
        print(options_text(f"{classname} ({runs})", options))


def _goes_by(entry: registry.Entry, word: str) -> bool:
    names = [*entry.spellings, *entry.estimator_names]
    return any(stands_for(word, name.lower()) for name in names)


def run(args: argparse.Namespace) -> int:
    from wekabridge.report.reference import manual_page, option_facts

    if args.markdown:
        print(manual_page())
        return 0
    word = args.word.lower()
    natives = {entry: kind for kind, entries in registry.NATIVE.items() for entry in entries}
    named = [entry for entry in natives if word and _goes_by(entry, word)]
    if named:
        _print_options(named[0].classname, "native", option_facts(named[0]), args.json)
        return 0
    found = {e.classname: (kind, "native") for e, kind in natives.items() if word in e.classname.lower()}
    found |= {name: (kind, "in Weka") for name, kind in _in_weka(word).items() if name not in found}
    if len(named_in_weka := [name for name in found if stands_for(word, name.lower())]) == 1:
        _print_options(named_in_weka[0], "in Weka", _options_in_weka(named_in_weka[0]), args.json)
        return 0
    if not found:
        names = [name.rpartition(".")[2] for name in (*(entry.classname for entry in natives), *_in_weka(""))]
        raise OptionError(f"no learner or filter has '{args.word}' in its name.{did_you_mean(word, names)}")
    own_names = {entry.classname: entry.name for entry in natives if entry.public}
    rows = [
        [own_names.get(name) or name.rpartition(".")[2], kind, runs, name]
        for name, (kind, runs) in found.items()
    ]
    columns = ["name", "kind", "runs", "class"]
    if args.json:
        print_json({"schemes": [dict(zip(columns, row, strict=True)) for row in rows]})
    else:
        print(align_columns([columns, *rows], "<<<<"))
    return 0

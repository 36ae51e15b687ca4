"""The `wekabridge` command. It exits with 0 if all is well, 1 on a disagreement, and 2 on bad input."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

import wekabridge
from wekabridge.errors import OptionError, WekaBridgeError, did_you_mean

# Each is a module of this package, with a docstring, `configure(parser)` and `run(args)`.
COMMANDS = (
    *("compare", "evaluate", "experiment", "reproduce"),
    *("convert", "filter", "check", "info"),
    *("train", "predict", "show"),
    *("doctor", "setup"),
)


def _command(name: str) -> ModuleType:
    return import_module(f"wekabridge.cli.{name}")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{self.prog}: {message}. See {self.prog} --help.")

    def refuse_unknown_flags(self, words: Sequence[str]) -> None:
        flags = [flag for action in self._actions for flag in action.option_strings]
        for word in words:
            flag = word.partition("=")[0]
            if flag == "--":
                return
            if (
                flag.lstrip("-")[:1].isalpha()
                and flag.startswith("-")
                and flag not in flags
                and flag[:2] not in flags
            ):
                advice = did_you_mean(flag, flags) if flag.startswith("--") else ""
                if not advice and "-m" in flags and not flag.startswith("--"):
                    advice = ' A learner\'s options go inside its quotes, as in -m "J48 -C 0.1".'
                raise OptionError(f"{self.prog} has no flag {flag}.{advice or f' See {self.prog} --help.'}")


def _overview() -> _Parser:
    parser = _Parser(prog="wekabridge", description="Weka's trees in Python, checked against real Weka.")
    parser.add_argument("--version", action="version", version=f"wekabridge {wekabridge.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        commands.add_parser(name, help=_command(name).__doc__)
    return parser


def _run(words: Sequence[str]) -> int:
    if not words or words[0].startswith("-"):
        overview = _overview()
        overview.refuse_unknown_flags(words[:1])
        overview.parse_args(words or ["--help"])
    name, *arguments = words
    if name not in COMMANDS:
        advice = did_you_mean(name, COMMANDS) or f" The commands are {', '.join(COMMANDS)}."
        raise OptionError(f"wekabridge has no command '{name}'.{advice}")
    command = _command(name)
    parser = _Parser(prog=f"wekabridge {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.refuse_unknown_flags(arguments)
    status: int = command.run(parser.parse_intermixed_args(arguments))
    sys.stdout.flush()
    return status


def main(words: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if words is None else words)
    except WekaBridgeError as error:
        print(error, file=sys.stderr)
    except MemoryError:
        print("there is not enough memory for this job. Use fewer rows or attributes.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 141
    return 2


def program() -> int:
    """`main` as a whole process. A small job would spend much of its time on finding no garbage."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status

"""The `wekabridge` command. It exits with 0 if all is well, 1 on a disagreement, and 2 on bad input."""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from types import ModuleType
from typing import Any, NoReturn, TextIO

import wekabridge
from wekabridge.errors import OptionError, WekaBridgeError, did_you_mean
from wekabridge.report.terminal import printing_notes
from wekabridge.shell import expand_wildcards, is_broken_pipe, on_windows

# Each is a module of this package, with a docstring, `configure(parser)` and `run(args)`.
COMMANDS = (
    *("compare", "evaluate", "experiment", "reproduce"),
    *("convert", "filter", "select", "check", "info"),
    *("train", "predict", "show", "export"),
    *("list", "doctor", "setup"),
)
# These train or predict. `compare` takes its arithmetic from Weka's side.
_WITH_ARITHMETIC = ("evaluate", "experiment", "reproduce", "filter", "select", "train", "predict", "show")


def _command(name: str) -> ModuleType:
    return import_module(f"wekabridge.cli.{name}")


class _StoreOnce(argparse.Action):
    """Stores a flag's value, and refuses a second. argparse would drop the first of two without a word."""

    given: Any = None

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: Any, value: Any, flag: str | None = None
    ) -> None:
        if flag and self.given is not None and value != self.given:
            parser.error(f"{flag} is given twice, with {self.given} and {value}. It takes one value")
        self.given = value
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _StoreOnce)

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file, flush=True)  # argparse would hide a full disk

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{self.prog}: {message}. See {self.prog} --help.")

    def with_wildcards_expanded(self, words: Sequence[str]) -> list[str]:
        """A flag's value is left alone, as in --missing "?"."""
        with_value = {flag for action in self._actions if action.nargs != 0 for flag in action.option_strings}
        return [
            name
            for before, word in pairwise(["", *words])
            for name in ([word] if before in with_value else expand_wildcards(word))
        ]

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
    parser = _Parser(prog="wekabridge", description="Weka's learners in Python, checked against real Weka.")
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
    # Imported here, as it raises an error for a wrong value of its environment variable.
    from wekabridge.javalike.arithmetic import KINDS, arithmetic, current_arithmetic

    command = _command(name)
    parser = _Parser(prog=f"wekabridge {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.set_defaults(arithmetic=current_arithmetic())
    if name in _WITH_ARITHMETIC:
        meaning = "natively, follow Java on x86-64, or Java on ARM (default: %(default)s)"
        parser.add_argument("--arithmetic", choices=KINDS, help=meaning)
    parser.refuse_unknown_flags(arguments)
    args = parser.parse_intermixed_args(parser.with_wildcards_expanded(arguments))
    with arithmetic(vars(args).pop("arithmetic")):
        status: int = command.run(args)
    sys.stdout.flush()
    return status


def main(words: Sequence[str] | None = None) -> int:
    try:
        with printing_notes():
            return _run(sys.argv[1:] if words is None else words)
    except WekaBridgeError as error:
        complaint = str(error)
    except MemoryError as error:
        complaint = "there is not enough memory for this job. Use less data, or raise any limit on memory."
        complaint = " ".join([complaint, *getattr(error, "__notes__", ())])
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if is_broken_pipe(error):
            _abandon(sys.stdout)
            return 141
        complaint = str(error)
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) and not error.filename:
            complaint = f"cannot write the output: {error.strerror}."
    except ImportError as error:
        if "failed to map segment" not in str(error):  # the loader's words when memory is limited
            raise
        complaint = f"there is not enough memory to load {error.name}. Raise the limit, such as ulimit -v."
    for stream, text in ((sys.stdout, ""), (sys.stderr, f"{complaint}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            _abandon(stream)
    return 2


def _abandon(stream: TextIO) -> None:
    """Drop what a stream could not write, or Python would try again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def program() -> int:
    """`main` as a whole process. A small job would spend much of its time on finding no garbage."""
    gc.set_threshold(200_000)
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 (the shell has closed it)
    # Windows would write to a file or a pipe in its old code page. Elsewhere a locale may lack letters.
    encoding = "utf-8" if on_windows() and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    status = main()
    gc.freeze()
    return status

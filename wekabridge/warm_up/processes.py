"""The processes that run rehearsals."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from wekabridge.compiled import on_first_compile
from wekabridge.compiled.cache import kernel_folder
from wekabridge.compiled.processors import variables_for
from wekabridge.errors import WekaBridgeError

_PROGRAM = "import sys, wekabridge.warm_up.rehearsals as r; r.{function}(*sys.argv[1:])"
_MOST_PROCESSES = 16  # each takes 400 MB, and more would only wait for the longest rehearsal


@contextmanager
def _running(
    function: str, arguments: Sequence[str], variables: Mapping[str, str], errors: IO[bytes] | int
) -> Iterator[subprocess.Popen[bytes]]:
    """A process that calls a function of `rehearsals`. It does not outlive the context."""
    environment = {**os.environ, **variables, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-W", "ignore", "-c", _PROGRAM.format(function=function), *arguments]
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _cores() -> int:
    """Those that this process may use, as in a container."""
    from joblib import cpu_count

    return int(cpu_count())


@contextmanager
def compiling_ahead(learners: Sequence[str] = ()) -> Iterator[None]:
    """If this process has to compile, a second one compiles what comes after the first fit."""
    with ExitStack() as helper:

        def start() -> None:
            if _cores() > 1:
                with suppress(OSError):  # it only saves time
                    helper.enter_context(_running("rehearse_ahead", learners, {}, subprocess.DEVNULL))

        with on_first_compile(start):
            yield


def compile_all(cpu: str | None = None) -> Path:
    """Compile every learner, filter, format and metric into the cache, on all cores.

    It needs neither Java nor a network. What is in the cache already is left alone.

    Parameters
    ----------
    cpu : {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"}, optional
        Compile for any processor of this level or a higher one, and not for this machine's alone.

    Returns
    -------
    Path
        The folder of the compiled code.

    Examples
    --------
    >>> wb.compile_all().is_dir()
    True
    """
    variables, count = variables_for(cpu), min(_cores(), _MOST_PROCESSES)
    with TemporaryFile() as errors, ExitStack() as stack:
        shares = ([str(part), str(count)] for part in range(count))
        processes = [
            stack.enter_context(_running("rehearse_share", share, variables, errors)) for share in shares
        ]
        if status := next(filter(None, (process.wait() for process in processes)), 0):
            errors.seek(0)
            cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = cause or f"a process ended with status {status}, perhaps for lack of memory"
            raise WekaBridgeError(
                f"cannot fill {kernel_folder()}: {cause}. WEKABRIDGE_CACHE names another folder."
            )
    return kernel_folder()

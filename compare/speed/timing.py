"""Timing calls, whole processes, and jobs inside the process that holds Weka."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from compare.speed.targets import PartError
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for

_PATIENCE = 2.0  # seconds
# The heap is Java's default on a machine of 24 GB. Weka's deep trees overflow the default stack.
_JAVA_FLAGS = ("--add-opens=java.base/java.lang=ALL-UNNAMED", "-Xmx6g", "-Xss64m")


def best_of(timed: Callable[[], float]) -> float:
    """The least of as many timings as fit in two seconds; of at least two, unless one takes over ten."""
    started, times = time.perf_counter(), [timed()]
    while time.perf_counter() - started < _PATIENCE or (len(times) < 2 and times[0] < 10):
        times.append(timed())
    return min(times)


def seconds(job: Callable[..., Any], *arguments: Any, **keywords: Any) -> float:
    def timed() -> float:
        started = time.perf_counter()
        job(*arguments, **keywords)
        return time.perf_counter() - started

    return best_of(timed)


def ask_weka(function: str, *arguments: Any) -> Any:
    """Call a function of `in_weka`, in the process that holds the JVM."""
    return worker_for(main_weka()).call(f"compare.speed.in_weka:{function}", *arguments)


class Cost(NamedTuple):
    seconds: float
    peak_gb: float


# A child's peak starts at its parent's, so commands are started by a small process of their own.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
with open(sys.argv[1], "wb") as output:
    process = subprocess.Popen(sys.argv[2:], stdout=output, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
unit = 1 if sys.platform == "darwin" else 1024
print(status, time.perf_counter() - started, usage.ru_maxrss * unit / 1e9)
"""


def run_once(command: Sequence[Any], output: Path | str = os.devnull, **variables: str) -> Cost:
    """Run a command, whose standard output goes to `output`, with more variables in its environment."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    words = [sys.executable, "-c", _LAUNCHER, *map(str, [output, *command])]
    status, *cost = map(float, subprocess.check_output(words, env=environment | variables).split())
    if status:
        raise PartError(f"this failed: {' '.join(words[4:])}")
    return Cost(*cost)


def cost_of(command: Sequence[Any], output: Path | str = os.devnull) -> Cost:
    """That of the quickest run."""
    costs = []

    def timed() -> float:
        costs.append(run_once(command, output))
        return costs[-1].seconds

    best_of(timed)
    return min(costs)


def our_command(*words: Any) -> list[Any]:
    return [sys.executable, "-m", "wekabridge", *words]


def weka_command(classname: str, *words: Any) -> list[Any]:
    jars = os.pathsep.join(map(str, weka_for(classname).jars))
    return ["java", *_JAVA_FLAGS, "-cp", jars, classname, *words]

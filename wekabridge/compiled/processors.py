"""Whose machine code runs here: this processor's own, and that of each level of x86-64 that it meets."""

from functools import cache
from itertools import takewhile

from llvmlite import binding as llvm
from numba import config

from wekabridge.errors import OptionError

Target = tuple[str, str, str]  # the system, the processor and its features, as LLVM names them

# What each level adds, by LLVM's names. It reports a feature only if the system lets programs use it.
_FEATURES = {
    "x86-64": "64bit cmov cx8 fxsr mmx sse sse2",
    "x86-64-v2": "crc32 cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
}
LEVELS = tuple(_FEATURES)


@cache
def levels_met() -> tuple[str, ...]:
    """The highest first. Another kind of processor meets none."""
    if not llvm.get_process_triple().startswith("x86_64"):
        return ()
    try:
        present = llvm.get_host_cpu_features()
    except RuntimeError:
        return ()
    met = takewhile(lambda level: all(map(present.get, _FEATURES[level].split())), LEVELS)
    return tuple(met)[::-1]


def variables_for(level: str | None) -> dict[str, str]:
    """The environment in which a process uses code for that level alone, or for this very processor."""
    if level is None:
        return {"NUMBA_CPU_NAME": config.CPU_NAME or llvm.get_host_cpu_name()}
    if level not in LEVELS:
        raise OptionError(f"there is no processor level '{level}'. The levels are {', '.join(LEVELS)}.")
    if level not in levels_met():
        advice = f"Choose {levels_met()[0]}, or use a newer machine." if levels_met() else "Name no level."
        raise OptionError(f"code is run as it is compiled, and this machine is not {level}. {advice}")
    return {"NUMBA_CPU_NAME": level, "NUMBA_CPU_FEATURES": ""}


def usable_targets(own: Target) -> list[Target]:
    """The best first. A process that was told which processor to compile for takes no other's code."""
    if config.CPU_NAME is not None or config.CPU_FEATURES is not None:
        return [own]
    return [own, *((own[0], level, "") for level in levels_met())]

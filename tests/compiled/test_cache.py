import os
import subprocess
import sys

import pytest

_PROGRAM = """
import sys, numpy as np
from wekabridge.javalike.random import generator, shuffle
rows = np.arange(5)
shuffle(rows, generator(1))
print(rows.tolist(), bool(shuffle.stats.cache_hits), bool({"scipy.linalg", "numpy.ma"} & set(sys.modules)))
"""


def shuffled(cache):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment["WEKABRIDGE_CACHE"] = str(cache)
    return subprocess.check_output([sys.executable, "-c", _PROGRAM], env=environment, text=True).strip()


def test_a_cached_kernel_is_loaded_without_writing_and_without_the_compiler(tmp_path):
    rows = shuffled(tmp_path).partition("]")[0]
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert shuffled(tmp_path) == f"{rows}] True False"
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b[: len(b) // 2],
        lambda b: bytes(len(b)),
        lambda b: b[:100] + bytes(len(b) // 2) + b[100 + len(b) // 2 :],
    ],
    ids=["cut short", "zeroed", "zeroed inside"],
)
def test_a_damaged_file_is_compiled_again(tmp_path, damage):
    rows = shuffled(tmp_path).partition("]")[0]
    for path in tmp_path.rglob("*.kernel"):
        path.write_bytes(damage(path.read_bytes()))
    assert shuffled(tmp_path).startswith(f"{rows}] False")
    assert shuffled(tmp_path).startswith(f"{rows}] True")


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert "] False" in shuffled(tmp_path / "file" / "cache")


def test_bounds_are_checked_on_request(tmp_path):
    program = (
        "import numpy as np, wekabridge.data.validation as v\n"
        "v._first_wrong_row(np.ones((1, 1)), np.array([1]), np.array([1]))"
    )
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert "IndexError" in done.stderr

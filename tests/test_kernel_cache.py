import os
import subprocess
import sys

_PROGRAM = """
import sys, numpy as np
from wekabridge.javalike.random import generator, shuffle
rows = np.arange(5)
shuffle(rows, generator(1))
print(rows.tolist(), bool(shuffle.stats.cache_hits), "scipy.linalg" in sys.modules)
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


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert "] False" in shuffled(tmp_path / "file" / "cache")

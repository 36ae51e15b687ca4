import subprocess
import sys

import pytest
from numba import config

import wekabridge as wb
from wekabridge.cli.main import main
from wekabridge.compiled import processors
from wekabridge.warm_up import processes

needs_x86_64_v3 = pytest.mark.skipif("x86-64-v3" not in processors.levels_met(), reason="another processor")

# Shuffles on a machine that lacks the features in its arguments, and says whether that compiled.
_PROGRAM = """
import sys, numpy as np
from llvmlite import binding
from wekabridge.javalike.random import generator, shuffle
features = binding.get_host_cpu_features() | dict.fromkeys(sys.argv[1:], False)
binding.get_host_cpu_features = lambda: features
shuffle(np.arange(5), generator(1))
print(bool(shuffle.stats.cache_misses))
"""


def compiles(*lacking):
    return subprocess.check_output([sys.executable, "-c", _PROGRAM, *lacking], text=True).strip() == "True"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty one, which `compile_all` fills with the kernels of an evaluation alone."""
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.setenv("WEKABRIDGE_CACHE", str(tmp_path / "cache"))
    only = "r.all_rehearsals = lambda: [r._evaluation]; r.{function}"
    monkeypatch.setattr(processes, "_PROGRAM", processes._PROGRAM.replace("r.{function}", only))
    monkeypatch.setattr(processes, "_cores", lambda: 2)
    return tmp_path / "cache"


@needs_x86_64_v3
def test_code_for_a_level_serves_that_level_and_no_lower_one(cache, capsys):
    assert main(["setup", "--compile", "--cpu", "x86-64-v3"]) == 0
    assert capsys.readouterr().out == f"Compiled for x86-64-v3, in {cache / 'compiled'}\n"
    filled = set(cache.rglob("*"))
    assert not compiles()
    assert not compiles("avx512f")
    assert set(cache.rglob("*")) == filled
    assert compiles("bmi2")


def test_a_cache_that_cannot_be_filled_is_an_error(cache):
    cache.touch()
    with pytest.raises(wb.WekaBridgeError, match=r"cannot fill .*compiled: .* WEKABRIDGE_CACHE"):
        wb.compile_all()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--cpu", "x86-64-v3"], "Give --compile too"),
        (["--compile", "--cpu", "v3"], "The levels are x86-64, x86-64-v2"),
        (["--compile", "--cpu", "x86-64-v3"], "this machine is not x86-64-v3. Choose x86-64-v2"),
    ],
)
def test_a_level_that_cannot_be_compiled_for_is_refused(words, message, monkeypatch, capsys):
    monkeypatch.setattr(processors, "levels_met", lambda: ("x86-64-v2", "x86-64"))
    assert main(["setup", *words]) == 2
    assert message in capsys.readouterr().err


def test_a_helper_compiles_the_metrics_and_the_predictor_ahead(cache):
    with processes._running("rehearse_ahead", [], {}, subprocess.DEVNULL) as helper:
        assert helper.wait() == 0
    assert list(cache.rglob("fill_prior-*"))
    assert list(cache.rglob("make_trips-*"))

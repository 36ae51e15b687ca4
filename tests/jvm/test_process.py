import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import joblib
import pytest

from tests.support.live import ask
from wekabridge.errors import WekaError, WekaUnavailableError
from wekabridge.formats.examples import example
from wekabridge.jvm.classifier import train
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for

needs_weka = pytest.mark.weka
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="uses fork and signals")

PRELUDE = """
import os, sys, time
from wekabridge.jvm.classifier import train
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.tables import read_with_weka

data = read_with_weka(sys.argv[1])
model = train("J48", [], data)
worker = worker_for(main_weka())

def endless_fit():
    print(worker.pid, flush=True)
    train("MultilayerPerceptron", ["-N", "2000000000"], data)
"""


@contextmanager
def script(body):
    """A user's program that has trained one model, running in a process of its own."""
    iris = Path(__file__).parents[2] / "arff_data" / "iris.arff"
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", PRELUDE + body, iris]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def pid_of_busy_worker(process):
    pid = int(process.stdout.readline())
    time.sleep(0.3)  # lets the fit get under way
    return pid


def has_ended(pid):
    """Whether the process is gone, or only waits to be reaped."""
    for _ in range(600):
        try:
            os.kill(pid, 0)
            if sys.platform == "linux" and ") Z " in Path(f"/proc/{pid}/stat").read_text():
                return True
        except (ProcessLookupError, FileNotFoundError):
            return True
        time.sleep(0.05)
    os.kill(pid, signal.SIGKILL)
    return False


@needs_weka
@needs_posix
def test_a_program_ends_quietly_with_no_jpype_and_no_worker_left():
    with script("print(worker.pid, {'jpype', 'weka'} & set(sys.modules))") as process:
        output, errors = process.communicate()
    pid, imported = output.split()
    assert (imported, errors) == ("set()", "")
    assert has_ended(int(pid))


@needs_weka
@needs_posix
def test_ctrl_c_stops_a_long_fit_and_work_goes_on():
    body = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    endless_fit()
except KeyboardInterrupt:
    print(worker.running, model.text() == train("J48", [], data).text())
"""
    with script(body) as process:
        pid = pid_of_busy_worker(process)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("False True\n", "")
    assert has_ended(pid)


@needs_weka
@needs_posix
def test_the_worker_ends_with_a_killed_parent_though_a_forked_child_lives_on():
    with script("os._exit(len(sys.stdin.read())) if os.fork() == 0 else endless_fit()") as process:
        pid = pid_of_busy_worker(process)
        process.kill()
        assert has_ended(pid)


@needs_weka
@needs_posix
def test_a_forked_child_gets_its_own_worker():
    body = """
text = model.text()
if os.fork() == 0:
    print(model.text() == text, worker_for(main_weka()).pid != worker.pid)
    sys.exit()
os.wait()
print(model.text() == text, worker_for(main_weka()) is worker)
"""
    with script(body) as process:
        assert process.communicate(timeout=60) == ("True True\nTrue True\n", "")


@needs_weka
def test_threads_and_joblib_get_the_same_answers_as_one_loop():
    data, seeds = example("glass"), range(6)

    def fit(seed):
        return train("RandomTree", ["-S", str(seed)], data)

    expected = [fit(seed).text() for seed in seeds]
    assert len(set(expected)) == len(seeds)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda seed: fit(seed).text(), seeds)) == expected
    models = joblib.Parallel(n_jobs=2)(joblib.delayed(fit)(seed) for seed in seeds)
    assert [model.text() for model in models] == expected


@needs_weka
def test_a_crash_is_reported_and_kept_models_survive_it():
    data = example("iris")
    kept, throwaway = train("J48", [], data), train("J48", [], data, keep=False)
    text = kept.text()
    with pytest.raises(WekaError, match="ended unexpectedly with status 7\nlast words"):
        ask("crash", "last words", 7)
    assert kept.text() == text
    with pytest.raises(WekaError, match="keep=True"):
        throwaway.text()


@needs_weka
@needs_posix
def test_a_worker_killed_while_idle_is_replaced():
    pid = worker_for(main_weka()).pid
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert train("ZeroR", [], example("iris")).text().startswith("ZeroR")


@needs_weka
def test_the_users_locale_and_encoding_do_not_reach_weka(monkeypatch, fresh_workers):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=de -Dfile.encoding=ISO-8859-1")
    assert ask("formatted", [0.5], "%.1f") == ["0.5"]
    assert ask("system_property", "file.encoding") == "UTF-8"


@needs_weka
def test_running_out_of_memory_says_what_to_do(monkeypatch, fresh_workers):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx48m")
    with pytest.raises(WekaError, match="-Xmx"):
        train("RandomForest", ["-I", "100000000"], example("iris"))


def test_without_java_the_error_gives_the_command(monkeypatch, tmp_path):
    monkeypatch.setenv("WEKABRIDGE_JAVA_HOME", str(tmp_path))
    with pytest.raises(WekaUnavailableError, match=r"no Java in .*run: .*(install|pacman)"):
        train("J48", [], example("iris"))

import os
import signal
import socket

import pytest

import wekabridge as wb
from tests.support.experiments import Deadly, untimed
from wekabridge.evaluation.experiments import workers

SETS = {name: wb.example(name) for name in ("glass", "ionosphere")}


def run(sets=SETS, **options):
    return wb.experiment(sets, ["RandomForest -I 10", "PCA + J48"], runs=6, folds=5, **options)


@pytest.fixture(scope="module")
def alone():
    result = run()
    assert not result.failures
    return untimed(result)


@pytest.fixture(scope="module", autouse=True)
def _end_joblibs_processes():
    yield
    from joblib.externals.loky import get_reusable_executor

    get_reusable_executor().shutdown()


@pytest.mark.parametrize("jobs", [2, "auto"])
def test_processes_give_the_same_results(alone, jobs, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0.001)
    assert untimed(run(jobs=jobs)) == alone


def test_a_task_that_kills_its_process_fails_alone():
    sets = {"deadly": Deadly(**vars(SETS["glass"])), **SETS}
    result = wb.experiment(sets, "J48", runs=1, folds=2, jobs=2)
    assert [(cell.dataset, "killed" in cell.error) for cell in result.failures] == [("deadly", True)]
    assert untimed(result)[1:] == untimed(wb.experiment(SETS, "J48", runs=1, folds=2))


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(alone):
    distributed = pytest.importorskip("distributed")
    on_loopback = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=on_loopback,
    ) as cluster:
        unfinished = []

        def kill_a_worker(done, _):
            if done == 1:
                unfinished.extend(t for t in list(cluster.scheduler.tasks.values()) if t.state != "memory")
                os.kill(cluster.workers[0].pid, signal.SIGKILL)

        result = run(cluster=cluster.scheduler_address, progress=kill_a_worker)
        assert cluster.scheduler.n_tasks >= 24
    assert unfinished
    assert untimed(result) == alone


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(wb.WekaBridgeError, match=f"cannot reach a Dask scheduler at {address}"):
            run(cluster=address)


def test_an_address_of_no_known_protocol_is_refused():
    pytest.importorskip("distributed")
    with pytest.raises(wb.WekaBridgeError, match="unknown address scheme"):
        run(cluster="tpc://")


def test_a_missing_java_is_one_error(tmp_path, monkeypatch, fresh_workers):
    monkeypatch.setenv("WEKABRIDGE_JAVA_HOME", str(tmp_path))
    with pytest.raises(wb.WekaUnavailableError, match="no Java"):
        run(backend="weka")


def test_processes_follow_their_parent_into_another_folder(tmp_path, monkeypatch):
    for folder in (tmp_path.parent, tmp_path):
        monkeypatch.chdir(folder)
        assert (
            list(workers.results_from_processes(os.getcwd, [(), ()], 2, in_order=True)) == [os.getcwd()] * 2
        )

import threading
from concurrent.futures import CancelledError

import pytest

import wekabridge as wb
from tests.support.random_data import large_data
from wekabridge.learners.trees import growth
from wekabridge.progress import report, reporting
from wekabridge.threads import in_threads


@pytest.mark.parametrize("scheme", ["RandomForest -I 20", "RandomForest -I 20 -num-slots 2", "SimpleCart"])
def test_a_fit_of_many_trees_reports_a_share_that_grows(scheme):
    shares = []
    with reporting(shares.append):
        wb.parse_scheme(scheme).fit(wb.example("iris"))
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert 0.8 < shares[-1] < 1


def test_one_large_tree_reports_as_it_grows():
    data, shares = large_data(growth._TURN // 100), []
    with reporting(shares.append):
        wb.J48().fit(data)
    assert len(shares) > 1
    assert 0 <= shares[0] < shares[-1] <= 1


def test_results_of_threads_come_in_order():
    assert list(in_threads(abs, range(0, -50, -1), 50, 3)) == list(range(50))


def test_an_error_in_one_thread_stops_the_jobs_that_are_running():
    started, stopped = threading.Event(), threading.Event()

    def job(number):
        if number == 0:
            started.wait(30)
            raise ZeroDivisionError
        started.set()
        try:
            for _ in range(3000):
                report(0.5)
                stopped.wait(0.01)
        except CancelledError:
            stopped.set()

    with pytest.raises(ZeroDivisionError):
        list(in_threads(job, range(2), 2, 2))
    assert stopped.is_set()


@pytest.mark.parametrize("scheme", ["J48", "RandomForest -I 5", "REPTree"])
def test_an_evaluation_does_not_depend_on_the_number_of_threads(scheme):
    one, three = (wb.evaluate(scheme, wb.example("labor"), filter="PCA", jobs=jobs) for jobs in (1, 3))
    assert str(one) == str(three)
    assert (one.predictions.distributions == three.predictions.distributions).all()

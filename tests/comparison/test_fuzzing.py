import json
import time

import numpy as np
import pytest

import wekabridge as wb
from tests.support import faults
from wekabridge.comparison import refusals
from wekabridge.comparison.diagnosis import short
from wekabridge.comparison.fuzz import cases as fuzzing
from wekabridge.comparison.fuzz.cases import FUZZED, fuzz_case, fuzz_job
from wekabridge.comparison.snapshots.files import data_digest
from wekabridge.core import registry


@pytest.mark.weka("SimpleCart", "NBTree", "3.9.6")
def test_a_seeded_slice_agrees_with_weka(compare):
    status, out, _ = compare("--fuzz", 6 * len(FUZZED), "--seed", 2, "--jobs", 1, "--json")
    cases = json.loads(out)["cases"]
    assert [case for case in cases if not case["agree"]] == []
    assert (status, len(cases)) == (0, 6 * len(FUZZED))
    compared = [short(case["scheme"]).split()[0] for case in cases if not case["refusal"]]
    assert min(map(compared.count, FUZZED)) >= 3


def test_the_cases_hold_every_kind_of_hard_data_and_every_option():
    jobs = [fuzz_job(1, number) for number in range(1, 801)]
    sets = [job.protocol.data for job in jobs]
    sizes = [np.abs(np.nan_to_num(data.matrix, posinf=0, neginf=0)) for data in sets]
    assert any(len(data) == 1 for data in sets)
    assert any(len(data.class_attribute.values) >= 100 for data in sets)
    assert any(len(data.attributes[0].values) >= 100 and data.class_index for data in sets)
    assert any(not data.weights.any() for data in sets)
    assert any(np.isnan(data.column(data.class_index)).all() for data in sets)
    assert any((size > 1e200).any() for size in sizes)
    assert any(((size > 0) & (size < 1e-200)).any() for size in sizes)
    assert any(data.pools for data in sets)
    assert any(not isinstance(data.cells, np.ndarray) for data in sets)
    for learner in FUZZED:
        drawn = [fuzz_job(1, number, [learner]).match.scheme for number in range(1, 121)]
        for name, option in drawn[0].options().items():
            is_wekas = option.flag not in ("-outliers", "-stopwords-handler")
            is_wekas &= name not in ("cost_file", "cost_folder")  # a matrix is drawn in their place
            assert any(getattr(s, name) != option.default for s in drawn) == is_wekas, (learner, name)


def test_a_case_depends_on_its_seed_and_number_alone():
    first, again, other = (data_digest(fuzz_job(seed, 5)) for seed in (-1, -1, 2))
    assert first == again != other


@pytest.mark.weka
def test_a_planted_fault_is_found_and_written_out(compare, plant, tmp_path):
    plant(faults.change_a_printed_count)
    status, out, _ = compare("--fuzz", 1, "-m", "RandomTree", "--shrink")
    assert status == 1
    assert "DISAGREE: differences in 1 of 1 case" in out
    assert [len(wb.read(path)) for path in tmp_path.glob("fuzz-1-1-*.arff")] == [5]  # its -N is 5


@pytest.mark.weka
@pytest.mark.parametrize(
    ("error", "message"), [(wb.DataError, "Weka takes rows that we refuse"), (IndexError, "crashed")]
)
def test_a_refusal_or_crash_of_ours_alone_is_a_disagreement(monkeypatch, error, message):
    def refuse(*arguments, **options):
        raise error("no")

    monkeypatch.setattr(registry.BY_NAME["RandomTree"].scheme_type, "_fit", refuse)
    case = fuzz_case(1, ["RandomTree"], 1)
    assert not case.agree
    assert message in case.problem


@pytest.mark.weka
def test_a_refusal_of_wekas_alone_is_a_disagreement(monkeypatch):
    def refuse(*arguments, **options):
        raise wb.WekaError("no")

    monkeypatch.setattr(refusals.classifier, "train", refuse)
    assert fuzz_case(1, ["RandomTree"], 1).problem == "We take rows that Weka refuses: no"


def test_a_case_that_does_not_end_is_stopped_and_fails(monkeypatch):
    stopped = []

    def wait_for_the_stop(job):
        while not stopped:
            time.sleep(0.001)
        raise wb.WekaError("stopped")

    monkeypatch.setattr(fuzzing, "_SECONDS", 0)
    monkeypatch.setattr(fuzzing, "stop_workers", lambda: stopped.append(True))
    monkeypatch.setattr(fuzzing, "run_job", wait_for_the_stop)
    assert "Weka was stopped" in fuzz_case(1, ["J48"], 1).problem

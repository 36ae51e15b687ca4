"""`compare` holds a native filter against Weka's."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from tests.support.made_up import reviews, with_cell
from wekabridge.comparison.tables import first_table_difference, table_digest
from wekabridge.filters.normalize.scheme import Scaling
from wekabridge.filters.projection.fitted import Projection

IRIS = wb.example("iris")


def plant_a_last_bit(monkeypatch, fitted_type, n_rows):
    """In the third row of any batch of that many."""
    transform = fitted_type._transform

    def faulty(self, data):
        rows = transform(self, data)
        return with_cell(rows, 2, 1, np.nextafter(rows.matrix[2, 1], 9)) if len(rows) == n_rows else rows

    monkeypatch.setattr(fitted_type, "_transform", faulty)


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        (lambda d: with_cell(d, 4, 0, np.nan), "'stars' in row 5 is missing, where Weka's is "),
        (lambda d: with_cell(d, 4, 1, 0), "'review' in row 5 is "),
        (lambda d: d.replace(weights=np.arange(1.0, 61)), "the weight of row 2 is 2.0, where Weka's is 1.0"),
        (lambda d: d.replace(sparse_rows=np.arange(60) > 7), "row 9 is sparse, where Weka's is dense"),
        (lambda d: d.take(slice(59)), "the number of rows is 59, where Weka's is 60"),
        (lambda d: d.take_columns([0, 1]), "attribute 3 is absent, where Weka's is mood {up, down}"),
        (lambda d: d.with_class(0), "the class is stars, where Weka's is mood"),
        (lambda d: d.replace(relation="other"), "the relation's name is other"),
    ],
)
def test_any_change_to_a_table_is_named_and_changes_its_digest(change, difference):
    data = reviews()
    assert first_table_difference(change(data), data).startswith(difference)
    assert (
        table_digest(change(data)) != table_digest(data) == table_digest(data.replace(cells=data.to_scipy()))
    )


def test_the_two_zeros_differ():
    assert "is -0.0, where Weka's is 0.0" in first_table_difference(
        *(with_cell(IRIS, 0, 0, z) for z in (-0.0, 0.0))
    )


@pytest.mark.weka
@pytest.mark.parametrize(
    "given", ["Normalize", wb.Standardize(), "Remove -R sepalwidth + Resample + Discretize"]
)
def test_a_filter_alone_agrees(given):
    report = wb.compare(given, IRIS, folds=2)
    assert report.summary == "AGREE: 1 case with the same headers, cells and weights as Weka 3.9.7."


@pytest.mark.weka
@pytest.mark.parametrize("scheme", ["Normalize", "Normalize + J48"])
@pytest.mark.parametrize(
    ("n_rows", "where"),
    [(150, "the output of Normalize on all rows"), (50, "the held-out rows of Normalize on fold 1")],
)
def test_a_wrong_last_bit_is_found_live_and_in_replay(scheme, n_rows, where, monkeypatch, tmp_path):
    assert wb.compare(scheme, IRIS, folds=3, record=tmp_path)
    assert wb.compare(scheme, IRIS, folds=3, replay=tmp_path)
    plant_a_last_bit(monkeypatch, Scaling, n_rows)
    live, replayed = wb.compare(scheme, IRIS, folds=3), wb.compare(scheme, IRIS, folds=3, replay=tmp_path)
    assert (live.agree, replayed.agree) == (False, False)
    assert f"in {where}, 'sepalwidth' in row 3 is 0." in str(live)
    assert f"{where} is not Weka's" in str(replayed)


@pytest.mark.weka
def test_a_filter_that_the_weka_backend_runs_natively_is_still_held_against_wekas(monkeypatch):
    plant_a_last_bit(monkeypatch, Projection, 150)
    assert "'K2' in row 3" in str(wb.compare("RandomProjection", IRIS, folds=2))


@pytest.mark.weka
def test_a_failing_filter_is_shrunk(compare, monkeypatch, tmp_path):
    monkeypatch.setattr(Scaling, "_convert", lambda self, values, columns, data: None)
    status, out, _ = compare(
        "iris", "-m", "Normalize", "--shrink-dir", tmp_path, "--html", tmp_path / "a.html"
    )
    assert (status, "still fails on 1 row and 2 attributes" in out) == (1, True)
    assert "sepallength" in (tmp_path / "a.html").read_text()


@pytest.mark.weka
def test_a_filter_that_cannot_be_checked_is_said_not_to_be(bare_machine):
    note = "SMOTE is not checked against Weka's, as Weka's package SMOTE is not installed."
    for scheme in ("Normalize + SMOTE + J48", "FilteredClassifier -F SMOTE"):
        report = wb.compare(scheme, IRIS, folds=2)
        assert (report.agree, report.notes) == (True, (note,))
    with pytest.raises(wb.OptionError, match=note):
        wb.compare("SMOTE", IRIS)


@pytest.mark.parametrize("filter", ["Normalize", "supervised.Discretize"])
def test_a_snapshot_from_before_the_filter_was_native_still_replays(filter, tmp_path):
    shutil.copytree(Path(__file__).parent / "stored/filter-in-weka", tmp_path, dirs_exist_ok=True)
    assert wb.compare("J48", wb.example("weather.numeric"), filter=filter, folds=2, replay=tmp_path)
    assert not wb.compare(
        "J48", wb.example("weather.numeric"), filter="Standardize", folds=2, replay=tmp_path
    )

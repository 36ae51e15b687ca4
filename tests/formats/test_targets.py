"""Files that say which attributes are to be predicted: MEKA's and KEEL's."""

import json

import pytest

import wekabridge as wb
from wekabridge.cli.main import main

ROWS = [(a % 2, a % 2, 10 * a, a % 3) for a in range(12)]
KEEL = """@relation moths
@attribute span real[0.5,9.0]
@attribute Class{night owl, day}
@attribute legs integer [4, 6]
@input span, legs
@output Class
@data
1.5, night owl, <null>
2.5, day, 6
"""


@pytest.fixture
def meka(tmp_path):
    header = "@relation 'songs: -C 2 -split-number 6'\n@attribute sad {0,1}\n@attribute slow {0,1}\n"
    rows = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
    (tmp_path / "m.arff").write_text(f"{header}@attribute bpm real\n@attribute key real\n@data\n{rows}")
    return tmp_path / "m.arff"


def test_the_class_is_a_target_and_the_others_are_no_inputs(meka):
    with pytest.warns(wb.DataWarning, match="The class is sad, and learners will not see slow"):
        data = wb.read(meka)
    assert (data.names, data.class_attribute.name) == (["sad", "slow", "bpm", "key"], "sad")
    for rows in (
        data,
        data.with_class("slow"),
        wb.read(meka, drop="sad"),
        wb.Dataset.from_frame(data.to_pandas()),
    ):
        assert rows.class_attribute.name in ("sad", "slow")
        assert list(rows.to_xy()[0]) == ["bpm", "key"]
        for estimator in (wb.J48(), wb.PrincipalComponents(), wb.FilteredClassifier(wb.RMPOD(), wb.J48())):
            assert list(estimator.fit(rows).feature_names_in_) == ["bpm", "key"]


def test_no_evaluation_sees_another_target(meka):
    data, leaky = wb.read(meka), wb.read(meka, targets_as_inputs=True)
    plain = data.take_columns(["sad", "bpm", "key"])
    assert wb.evaluate("J48", leaky, folds=3).percent_correct == 100
    assert wb.evaluate("J48", data, folds=3).correct == wb.evaluate("J48", plain, folds=3).correct < 12
    assert wb.evaluate("J48", data, test=data).correct == wb.evaluate("J48", plain, test=plain).correct
    means = [cell.mean("accuracy") for cell in wb.experiment([data, plain], "J48", runs=1, folds=3).cells]
    assert means[0] == means[1] < 100


def test_the_command_trains_on_the_inputs_and_converts_everything(meka, capsys):
    assert main(["train", str(meka), "-m", "J48", "-o", str(meka.with_suffix(".wbm")), "--json"]) == 0
    assert [a["name"] for a in json.loads(capsys.readouterr().out)["attributes"]] == ["bpm", "key"]
    for name in ("b.arff", "b.parquet", "b.xrff"):
        wb.convert(meka, meka.with_name(name))
        assert wb.read(meka.with_name(name)).targets == ["sad", "slow"]


def test_the_declaration_follows_the_columns(meka):
    data = wb.read(meka)
    assert data.take_columns(["bpm", "slow", "sad"]).relation == "songs: -C -2 -split-number 6"
    assert wb.Dataset.from_frame(data.to_pandas().drop(columns="sad")).targets == ["slow"]
    assert data.take_columns(["bpm", "key"]).targets == []


@pytest.mark.parametrize(
    "relation", ["J48 -C 2", "runs: J48 -C 2", "x: -C 0.25", "x: -C 9", "x-Discretize-C2"]
)
def test_other_names_declare_nothing(relation):
    assert wb.example("iris").replace(relation=relation).targets == []


@pytest.mark.parametrize("text", [KEEL, KEEL.replace("put ", "puts ").replace("\n", "\r\n")])
def test_a_keel_file_is_read(tmp_path, text):
    (tmp_path / "k.dat").write_bytes(text.encode())
    data = wb.read(tmp_path / "k.dat")
    assert (data.class_attribute.name, data.rows()) == ("Class", [[1.5, "night owl", None], [2.5, "day", 6]])


def test_what_keel_does_not_list_as_an_input_is_none(tmp_path):
    (tmp_path / "k.dat").write_text(KEEL.replace("span, legs", "legs"))
    X, y = wb.read(tmp_path / "k.dat").to_xy()
    assert (list(X), y.name) == (["legs"], "Class")


def test_a_fault_in_a_keel_file_has_its_line(tmp_path):
    (tmp_path / "k.dat").write_text(KEEL.replace("2.5, day", "2.5, dusk"))
    with pytest.raises(wb.FormatError, match=":9: 'dusk'"):
        wb.read(tmp_path / "k.dat")

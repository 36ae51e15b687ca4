import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from tests.support.live_filters import assert_same_table
from wekabridge.cli.main import main

POSITIONS = st.sampled_from(["first", "LAST", "1", "2", "3", "4", "5", "6"])
RANGES = st.lists(POSITIONS | st.builds("{}-{}".format, POSITIONS, POSITIONS), max_size=4).map(",".join)
PEOPLE = pd.DataFrame({"name": list("abcdefgh"), "age": [1, 2, 3, 4, 5, 6, 7, 8], "kind": list("xxxxyyyy")})


@pytest.mark.weka
@given(RANGES, st.booleans(), st.integers(0, 4))
def test_any_range_gives_wekas_table_or_is_refused_by_both(columns, invert, target):
    data = (
        wb.example("iris")
        .with_class(target)
        .replace(weights=np.arange(150.0), sparse_rows=np.arange(150) % 2)
    )
    ours = wb.Remove(columns=columns, invert=invert)
    theirs = wb.WekaFilter(ours.scheme)
    try:
        rows = ours.fit_transform(data)
    except wb.DataError:
        with pytest.raises((wb.WekaError, wb.DataError)):
            theirs.fit_transform(data)
    else:
        assert_same_table(rows, theirs.fit_transform(data))


def test_in_a_frame_last_is_its_last_column_and_text_stays_text():
    kept = wb.Remove(columns="last").fit_transform(PEOPLE)
    assert kept.equals(PEOPLE[["name", "age"]])
    new = pd.DataFrame({"name": ["unseen"], "age": [3]})
    assert wb.Remove(columns="last").fit(PEOPLE).transform(new).equals(new)


@pytest.mark.filterwarnings("error")
def test_new_rows_need_not_have_a_dropped_column_and_its_labels_do_not_matter(tmp_path):
    model = wb.FilteredClassifier(wb.Remove(columns="1"), wb.J48()).fit(PEOPLE[["name", "age"]], PEOPLE.kind)
    wb.save(model, tmp_path / "m.wbm")
    for each in (model, wb.load(tmp_path / "m.wbm")):
        assert each.predict(pd.DataFrame({"age": [1, 9]})).tolist() == ["x", "y"]
        assert each.predict(pd.DataFrame({"name": ["new", "too"], "age": [1, 9]})).tolist() == ["x", "y"]


def test_a_string_column_is_removed_in_front_of_a_tree_on_the_command_line(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PEOPLE.to_csv("people.csv", index=False)
    PEOPLE[["age"]].to_csv("new.csv", index=False)
    assert not main(
        ["train", "people.csv", "--string", "name", "--filter", "Remove -R 1", "-m", "J48", "-o", "m.wbm"]
    )
    for rows in ("people.csv", "new.csv"):
        capsys.readouterr()
        assert not main(["predict", "m.wbm", rows])
        assert [line[0] for line in capsys.readouterr().out.splitlines()[1:]] == PEOPLE.kind.tolist()


@pytest.mark.parametrize(
    ("filter", "error", "message"),
    [
        ("Remove -R last", wb.DataError, "drops or changes the class 'class', column 5"),
        ("Remove -R 0", wb.DataError, "numbered from 1 to 5"),
        ("Remove -V -R 1,1", wb.DataError, "twice"),
        ("Remove -R petal_width", wb.DataError, "no column 'petal_width'. Did you mean 'petalwidth'"),
    ],
)
def test_a_range_that_cannot_be_meant_is_refused(filter, error, message):
    with pytest.raises(error, match=message):
        wb.evaluate("J48", wb.example("iris"), filter=filter)


@pytest.mark.weka
@pytest.mark.parametrize("flags", ["-R 2", "-V -R last,3,1"])
def test_inside_wekas_own_class_it_is_compared_whole_and_opens_from_wekas_file(flags, tmp_path):
    text = f'FilteredClassifier -F "weka.filters.unsupervised.attribute.Remove {flags}" -W RandomTree'
    data, in_weka = wb.example("labor"), wb.parse_scheme(text, "weka")
    assert wb.compare(text, data, folds=2).cases[0].same_model
    wb.save(in_weka.fit(data), tmp_path / "m.model")
    opened = wb.load(tmp_path / "m.model")
    assert opened.to_text() == in_weka.to_text()
    np.testing.assert_array_equal(opened.predict_proba(data), in_weka.predict_proba(data))


def test_no_other_column_is_taken_for_a_class_that_was_dropped(capsys):
    rows = wb.Remove(columns="last").fit_transform(wb.example("weather"))
    with pytest.raises(wb.DataError, match="dropped the class 'play'"):
        wb.J48().fit(wb.Remove(columns="2").fit_transform(rows))
    assert wb.J48().fit(rows.with_class("windy")).classes_.tolist() == ["FALSE", "TRUE"]
    assert not main(["filter", "weather", "--filter", "Remove -R last"])
    out, err = capsys.readouterr()
    assert ("Outputs: 4" in out, "lacks the class, play" in err) == (True, True)


@pytest.mark.weka
@pytest.mark.filterwarnings("error")
def test_text_behind_it_is_still_text():
    X = pd.DataFrame(
        {"id": list("abcdefgh"), "text": [f"{word} {n}" for n in range(4) for word in ("awful", "fine")]}
    )
    remove, words = wb.Remove(columns="1"), wb.WekaFilter("StringToWordVector")
    for model in (
        wb.FilteredClassifier(remove, wb.FilteredClassifier(words, wb.J48())),
        make_pipeline(remove, words, wb.J48()),
    ):
        new = pd.DataFrame({"id": ["x", "y"], "text": ["awful new", "so fine"]})
        assert model.fit(X, ["no", "yes"] * 4).predict(new).tolist() == ["no", "yes"]

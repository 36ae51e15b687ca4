"""Files as Java programs save them: with no header, or inside other objects."""

import io

import numpy as np
import pytest

import wekabridge as wb
from tests.support.live_model_files import ask, assert_same_answers, behind, opened, spec, trained_by, weka_of
from tests.support.made_up import reviews
from wekabridge.cli.main import main

pytestmark = pytest.mark.weka

LABOR = wb.example("labor")
HOLDER, AUTHORS = (
    b"java.util.concurrent.atomic.AtomicReference",
    b"com.example.shop.recommendation.ModelHolder",
)


def trained(scheme, data=LABOR):
    return trained_by(weka_of("3.9"), f"weka.classifiers.{scheme}", data)


def saved(form, *contents):
    return ask("as_a_program_saves", form, *contents).replace(HOLDER, AUTHORS)


@pytest.mark.parametrize(
    ("form", "named"),
    [
        ("array", "an array"),
        ("list", "a java.util.ArrayList"),
        ("map", "a java.util.HashMap"),
        ("series", "a series of objects"),
        ("holder", f"a {AUTHORS.decode()}"),
    ],
)
@pytest.mark.parametrize("scheme", ["rules.OneR", "meta.Bagging", "bayes.BayesNet"])
def test_the_one_classifier_and_its_header_are_found_with_a_warning(form, named, scheme):
    wekas_own = trained(scheme)
    with pytest.warns(wb.DataWarning, match=f"found inside {named}. Whatever the program"):
        ours = opened(saved(form, wekas_own.file_content()), trust=scheme == "bayes.BayesNet")
    np.testing.assert_array_equal(ours.distributions(LABOR), wekas_own.distributions(LABOR))


def test_several_classifiers_in_a_holder_are_refused_by_name():
    content = saved("list", trained("trees.J48").serialized, trained("rules.OneR").serialized)
    with pytest.raises(wb.FormatError, match=r"2 classifiers \(J48.*OneR\)"):
        opened(content, trust=True)


def fitted_apart(filters, learner="trees.J48", data=LABOR, order=1):
    """The file of a program that ran the filters and then trained; and Weka's own model of raw rows."""
    names = [f"weka.filters.{name}" for name in filters]
    content = ask("filtered_and_trained", names, f"weka.classifiers.{learner}", data, order)
    chain = spec("weka.filters.MultiFilter", *(word for name in names for word in ("-F", name)))
    return content, trained_by(weka_of("3.9"), behind(chain, f"weka.classifiers.{learner}"), data)


NORMALIZE, DISCRETIZE = "unsupervised.attribute.Normalize", "supervised.attribute.Discretize"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("filters", "learner", "trust"),
    [
        ([NORMALIZE], "trees.J48", False),
        ([DISCRETIZE], "bayes.BayesNet", True),
        (["unsupervised.attribute.Standardize", NORMALIZE], "functions.Logistic", False),
    ],
)
def test_filters_beside_the_classifier_are_applied_on_request(filters, learner, trust, order):
    content, wekas_own = fitted_apart(filters, learner, order=order)
    with pytest.raises(wb.FormatError, match=r"holds the filter \w+.*apply_filter=True.*apply_filter=False"):
        opened(content, trust=trust)
    assert_same_answers(opened(content, trust=trust, apply_filter=True), wekas_own, LABOR)


def test_a_model_of_words_takes_texts_and_keeps_its_filter_when_saved(tmp_path):
    texts = reviews(40)
    content, wekas_own = fitted_apart(["unsupervised.attribute.StringToWordVector"], data=texts)
    wb.save(wb.load(io.BytesIO(content), apply_filter=True), tmp_path / "a.wbm")
    answers = wb.load(tmp_path / "a.wbm").model_.distributions(texts)
    np.testing.assert_array_equal(answers, wekas_own.distributions(texts))


def test_the_commands_ask_whether_the_rows_are_filtered(tmp_path, capsys):
    path, filtered = str(tmp_path / "a.model"), str(tmp_path / "filtered.arff")
    (tmp_path / "a.model").write_bytes(fitted_apart([NORMALIZE])[0])
    wb.write(wb.Normalize().fit_transform(LABOR), filtered)
    assert main(["predict", path, "labor"]) == 2
    assert "--apply-filter" in capsys.readouterr().err
    assert main(["predict", path, "labor", "--apply-filter"]) == 0
    of_raw_rows = capsys.readouterr().out
    assert main(["predict", path, filtered, "--no-apply-filter"]) == 0
    assert capsys.readouterr().out == of_raw_rows
    assert main(["show", path]) == main(["compare", filtered, "-m", path]) == 0
    with pytest.raises(wb.OptionError, match="apply_filter=False"):
        wb.compare(wb.load(path, apply_filter=True), LABOR)


def test_a_filter_that_cannot_be_applied_is_refused_with_the_way_out():
    content = fitted_apart(["unsupervised.attribute.Center"])[0]
    with pytest.raises(wb.FormatError, match=r"only real Weka can run .*Center.*apply_filter=False"):
        opened(content, apply_filter=True)
    stranger = ask("filtered_and_trained", [f"weka.filters.{DISCRETIZE}"], None, LABOR, 1)
    with pytest.raises(wb.FormatError, match="trained on other attributes"):
        opened(saved("series", trained("trees.J48").serialized, stranger), apply_filter=True)
    with pytest.raises(wb.FormatError, match="in which order"):
        opened(saved("series", trained("trees.J48").serialized, stranger, stranger), apply_filter=True)
    unfitted = ask("serialized", f"weka.filters.{NORMALIZE}")
    content = saved("array", trained("trees.J48", wb.Normalize().fit_transform(LABOR)).serialized, unfitted)
    for choice, words in ((None, "apply_filter=True"), (True, "not hold it as a fitted filter")):
        with pytest.raises(wb.FormatError, match=words):
            opened(content, apply_filter=choice)


def test_an_unused_filter_beside_the_classifier_is_not_applied_and_that_is_said():
    filter = ask("serialized", "weka.filters.unsupervised.attribute.Normalize")
    with pytest.warns(wb.DataWarning) as notes:
        opened(saved("array", trained("trees.J48").serialized, filter))
    assert any("Normalize, which is not applied" in str(note.message) for note in notes)


def test_a_model_that_holds_no_header_asks_for_one_and_not_for_trust(tmp_path, capsys):
    wekas_own, path = trained("rules.OneR"), tmp_path / "bare.model"
    path.write_bytes(wekas_own.serialized)
    with pytest.raises(wb.FormatError, match="header=") as refusal:
        wb.load(path)
    assert "trust" not in str(refusal.value).replace(str(path), "")
    wb.write(LABOR, tmp_path / "labor.arff")
    with pytest.warns(wb.DataWarning, match="does not record the labels"):
        assert wb.load(path, header=tmp_path / "labor.arff").to_text() == wekas_own.text()
    assert main(["show", str(path), "--header", str(tmp_path / "labor.arff")]) == 0
    assert wekas_own.text().strip() in capsys.readouterr().out


@pytest.mark.parametrize("scheme", ["rules.OneR", "trees.J48"])
@pytest.mark.parametrize(
    "header", [wb.example("iris"), LABOR.take_columns([*range(1, 17)])], ids=["other", "shifted"]
)
def test_a_header_that_is_not_the_models_is_refused(scheme, header):
    with pytest.raises(wb.FormatError, match="the header does not fit the model"):
        opened(trained(scheme).serialized, header=header)


@pytest.mark.parametrize(
    ("scheme", "field", "flag"),
    [
        ("trees.J48", "m_minNumObj", "-M"),
        ("trees.RandomForest -I 2", "m_BagSizePercent", "-P"),
        ("functions.MultilayerPerceptron -N 3", "m_driftThreshold", "-E"),
    ],
)
def test_a_value_that_is_not_native_is_left_out_if_only_the_fit_used_it(scheme, field, flag):
    wekas_own = trained(scheme)
    with pytest.warns(wb.DataWarning, match=f"would go without its {flag}"):
        ours = opened(ask("with_fields", wekas_own.serialized, {field: -1}))
    assert_same_answers(ours, wekas_own, LABOR)


@pytest.mark.parametrize("scaling", [0, 2])
def test_an_smo_without_checks_opens_if_its_attributes_are_numbers(scaling):
    iris = wb.example("iris")
    wekas_own = trained(f"functions.SMO -no-checks -N {scaling}", iris)
    with pytest.warns(wb.DataWarning, match="-no-checks"):
        ours = opened(wekas_own.file_content())
    np.testing.assert_array_equal(ours.distributions(iris), wekas_own.distributions(iris))
    with pytest.raises(wb.FormatError, match="-no-checks and nominal attributes"):
        opened(trained("functions.SMO -no-checks", wb.example("weather.numeric")).file_content())


def test_a_network_opens_without_the_zero_r_that_it_never_uses():
    wekas_own = trained("functions.MultilayerPerceptron -N 3")
    content = ask("with_fields", wekas_own.serialized, {"m_ZeroR": None})
    assert_same_answers(opened(content.replace(b"m_useDefaultModel", b"m_someOtherSwitch")), wekas_own, LABOR)


def test_a_word_that_has_the_name_of_the_class_is_kept_apart():
    data = reviews()
    wekas_own = trained_by(
        weka_of("3.9"),
        behind("weka.filters.unsupervised.attribute.StringToWordVector", "weka.classifiers.functions.SMO"),
        data,
    )
    ours = opened(wekas_own.serialized.replace(b"\0\4poor", b"\0\4mood"))
    reworded = data.replace(pools={1: [text.replace("poor", "mood") for text in data.pools[1]]})
    np.testing.assert_array_equal(ours.distributions(reworded), wekas_own.distributions(data))


def test_an_input_mapped_classifier_takes_other_columns_as_weka_does(tmp_path):
    wekas_own = trained("misc.InputMappedClassifier -W weka.classifiers.bayes.NaiveBayes")
    (tmp_path / "m.model").write_bytes(wekas_own.serialized)
    others = LABOR.take_columns([*range(16, 1, -1)])
    with pytest.warns(wb.DataWarning, match="no column 'duration'.* missing in every row"):
        ours = wb.load(tmp_path / "m.model").predict_proba(others)
    wekas_own.header = others.header()
    np.testing.assert_array_equal(ours, wekas_own.distributions(others))


@pytest.mark.parametrize("backend", ["native", "weka"])
@pytest.mark.parametrize("absent", ["wage-increase-first-year", "pension"])
def test_an_input_mapped_classifier_takes_an_absent_column_on_either_backend(backend, absent):
    scheme = "misc.InputMappedClassifier -W weka.classifiers.bayes.NaiveBayes"
    others = LABOR.take_columns([name for name in LABOR.names if name != absent])
    with pytest.warns(wb.DataWarning, match=f"no column '{absent}'"):
        ours = wb.parse_scheme(f"weka.classifiers.{scheme}", backend).fit(LABOR).predict_proba(others)
    wekas_own = trained(scheme)
    wekas_own.header = others.header()
    np.testing.assert_array_equal(ours, wekas_own.distributions(others))


def test_a_path_in_an_input_mapped_classifier_is_never_followed(tmp_path):
    (tmp_path / "inner.model").write_bytes(trained("trees.J48").file_content())
    path = str(tmp_path / "inner.model")
    content = ask("loaded_by_name", "weka.classifiers.misc.InputMappedClassifier", "-L", path)
    with pytest.raises(wb.FormatError, match=r"only names the model .*inner\.model"):
        opened(content, trust=True)

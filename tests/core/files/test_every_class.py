"""Every native learner and filter, as Weka 3.9 and 3.6 save it. A new one needs no line here."""

import io
from contextlib import suppress

import numpy as np
import pytest

import wekabridge as wb
from tests.support.live_model_files import behind, opened, probes, spec, trained_by, weka_of
from tests.support.made_up import reviews
from tests.support.mutations import EFFORT, is_refused, with_a_changed_value, with_changed_bytes
from tests.support.parity import assert_same_text, java_release
from wekabridge.comparison.fuzz.distortions import as_counts
from wekabridge.core import registry
from wekabridge.core.files.saving import save_model
from wekabridge.errors import WekaError

pytestmark = [pytest.mark.weka("NBTree"), pytest.mark.filterwarnings("ignore::wekabridge.DataWarning")]

LABOR, CPU, REVIEWS = wb.example("labor"), wb.example("cpu").take(slice(0, None, 3)), reviews()
GLASS = wb.example("glass").take(slice(0, None, 3))  # one of whose classes has no rows
SETS = [LABOR, GLASS, CPU, LABOR.with_class(4), LABOR.with_class(1)]
SETS += [LABOR.take_columns([16]), CPU.take_columns([6])]  # which make many learners fall back to ZeroR

WEKA, ATTRIBUTE, SELECTION = (
    "weka.classifiers",
    "weka.filters.unsupervised.attribute",
    "weka.attributeSelection",
)
J48, BAYES, SMO = f"{WEKA}.trees.J48", f"{WEKA}.bayes.NaiveBayes", f"{WEKA}.functions.SMO"
IBK, WORDS = f"{WEKA}.lazy.IBk", f"{ATTRIBUTE}.StringToWordVector"
BEST_THREE = spec(
    "weka.filters.supervised.attribute.AttributeSelection",
    *("-E", f"{SELECTION}.InfoGainAttributeEval", "-S", f"{SELECTION}.Ranker -N 3"),
)
# Where the defaults are slow, do nothing, or do not run.
FLAGS = {
    "RandomForest": "-I 3",
    "MultilayerPerceptron": "-N 10",
    "Bagging": "-I 3",
    "CostSensitiveClassifier": f'-cost-matrix "[0 1; 5 0]" -W {J48}',
    "InputMappedClassifier": f"-W {WEKA}.trees.REPTree",
    "Vote": f"-B {WEKA}.trees.REPTree -B {IBK}",
    "Remove": "-R 1",
    "Reorder": "-R last-first",
    "NumericToNominal": "-R 1",
    "StringToNominal": "-R 2",
    "MultiFilter": f"-F {ATTRIBUTE}.ReplaceMissingValues -F {ATTRIBUTE}.Discretize",
}
OTHERS = [
    f"{BAYES} -K",
    f"{BAYES} -D",
    f"{SMO} -M -N 1",
    *(
        spec(SMO, "-K", f"{WEKA}.functions.supportVector.{kernel}")
        for kernel in (
            "PolyKernel -E 3",
            "PolyKernel -L",
            "NormalizedPolyKernel -E 1.5",
            "RBFKernel",
            "Puk -O 2 -S 3",
        )
    ),
    *(f"{IBK} -K 3 -I -A weka.core.neighboursearch.{search}" for search in ("KDTree", "BallTree")),
    f"{WEKA}.meta.Vote -R MAJ -B {J48} -B {BAYES}",
    f"{WEKA}.meta.Bagging -I 2 -O -W {WEKA}.meta.AdaBoostM1 -- -I 2 -W {WEKA}.rules.OneR",
    behind(spec("weka.filters.MultiFilter", "-F", BEST_THREE), f"{WEKA}.meta.AdaBoostM1 -I 3 -W {BAYES}"),
    f"{WEKA}.meta.Bagging -I 2 -W {WEKA}.meta.FilteredClassifier",
]
TEXT_MODELS = [
    behind(f"{WORDS} -C -T -I -N 1 -L", SMO),
    behind(
        f"{WORDS} -stemmer weka.core.stemmers.IteratedLovinsStemmer", f"{WEKA}.bayes.NaiveBayesMultinomial"
    ),
    behind(
        f"{WORDS} -stemmer weka.core.stemmers.SnowballStemmer -I",
        f"{WEKA}.bayes.NaiveBayesMultinomialUpdateable",
    ),
    behind(f"{WORDS} -tokenizer weka.core.tokenizers.AlphabeticTokenizer", BAYES),
    behind(
        spec(
            "weka.filters.MultiFilter",
            "-F",
            f"{WORDS} -tokenizer weka.core.tokenizers.NGramTokenizer",
            "-F",
            BEST_THREE,
        ),
        BAYES,
    ),
]
STOP_WORDS = {"3.9": "-stopwords-handler weka.core.stopwords.Rainbow", "3.6": "-S"}


def classes_of(entries, version):
    lacking = {
        "3.9": ("SimpleCart", "NBTree", "SMOTE"),
        "3.6": ("InputMappedClassifier", "ClassBalancer", "RemoveByName", "RemoveDuplicates"),
    }
    for classname in (name for entry in entries for name in (entry.classname, *entry.stands_in_for)):
        name = classname.rpartition(".")[2]
        if classname.startswith("weka.") and name not in lacking[version]:
            yield f"{classname} {FLAGS.get(name, '')}"


def cases_of(version):
    """Each scheme, with the sets to try it on."""
    yield from ((scheme, SETS) for scheme in classes_of(registry.LEARNERS, version))
    for filter in classes_of(registry.FILTERS, version):
        yield behind(filter, f"{IBK} -K 3"), [REVIEWS] if "String" in filter else SETS[:5]
    yield from ((scheme, SETS[:2]) for scheme in OTHERS)
    yield from ((scheme, [REVIEWS]) for scheme in TEXT_MODELS)
    yield behind(f"{WORDS} {STOP_WORDS[version]} -stemmer weka.core.stemmers.LovinsStemmer", BAYES), [REVIEWS]


def title(scheme):
    return " ".join(word.rpartition(".")[2] for word in scheme.split()).replace("FilteredClassifier -F ", "")


each_case = pytest.mark.parametrize(
    ("version", "scheme", "sets"),
    [
        pytest.param(version, scheme, sets, id=f"{version} {title(scheme)}")
        for version in ("3.9", "3.6")
        for scheme, sets in cases_of(version)
    ],
)


def models_of(version, scheme, sets):
    """Weka's, for each set that it takes. It must take one."""
    taken = 0
    for data in sets:
        try:
            model = trained_by(weka_of(version), scheme, data)
        except WekaError:
            continue
        taken += 1
        yield model, data
    assert taken


def answered_rows(wekas_own, data):
    """Made-up rows, or the training rows if Weka fails on those; and its answers."""
    rows = reviews(40, seed=5) if data is REVIEWS else probes(data)
    with suppress(WekaError):
        rows = as_counts(rows) if "Multinomial" in wekas_own.classname else rows
        return rows, wekas_own.distributions(rows)
    return data, wekas_own.distributions(data)


def without_its_header(wekas_own, data):
    """Only models that are made of OneR or ZeroR may ask for one."""
    try:
        return opened(wekas_own.serialized)
    except wb.FormatError as error:
        if "header=" not in str(error) or not any(
            name in wekas_own.serialized for name in (b"OneR", b"ZeroR")
        ):
            raise
    return opened(wekas_own.serialized, header=data)


def as_wbm(model):
    save_model(model, stream := io.BytesIO())
    return stream.getvalue()


@each_case
def test_it_opens_with_or_without_a_header_and_predicts_as_that_weka(version, scheme, sets, hide_java):
    trained = [
        (wekas_own, data, wekas_own.file_content(), wekas_own.full_text(), *answered_rows(wekas_own, data))
        for wekas_own, data in models_of(version, scheme, sets)
    ]
    java = java_release()
    hide_java()
    for wekas_own, data, content, text, rows, answers in trained:
        estimator = wb.load(io.BytesIO(content))
        assert len(estimator.predict(data)) == len(data)
        assert estimator.scheme.startswith("weka.classifiers.")
        whole, bare = estimator.model_, without_its_header(wekas_own, data)
        for ours in (whole, bare, opened(as_wbm(bare))):
            assert ours.version is None
            assert (ours.header.attributes, ours.header.class_index) == (data.attributes, data.class_index)
            np.testing.assert_allclose(ours.distributions(rows), answers, rtol=1e-12, atol=1e-12)
        if whole.prints_as(wekas_own.version):
            # Until it is saved, an InputMappedClassifier reports on the header that it last saw.
            assert_same_text(whole.full_text(), text.partition("\nAttribute mappings")[0], java)


@each_case
def test_with_anything_changed_it_is_refused_or_still_works(version, scheme, sets, tmp_path):
    wekas_own, _ = next(models_of(version, scheme, [data.take(slice(30)) for data in sets]))
    content, rng = wekas_own.file_content(), np.random.default_rng(EFFORT)
    own = as_wbm(opened(content))
    changed = [with_changed_bytes(content, rng) for _ in range(8 * EFFORT)]
    changed += [with_a_changed_value(own, rng) for _ in range(4 * EFFORT)]
    assert sum(is_refused(each, tmp_path / "m.model") for each in changed)

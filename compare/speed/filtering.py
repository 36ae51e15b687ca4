"""Filters and attribute selection, beside Weka, scikit-learn and imbalanced-learn."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from imblearn.over_sampling import SMOTE
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, mutual_info_classif
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, StandardScaler

import wekabridge as wb
from compare.speed.fitting import arrays_of
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import ask_weka, cost_of, our_command, seconds
from wekabridge.comparison.fuzz.cases import FUZZED_FILTERS
from wekabridge.comparison.tables import first_table_difference
from wekabridge.core import registry
from wekabridge.core.parsing import read_filter
from wekabridge.javalike import numbers
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for

# A filter is timed at its defaults on numbers, unless it needs other options or data to work on.
_CASES = {
    "Remove": [("Remove -R 1", "40 columns")],
    "ReplaceMissingValues": [("ReplaceMissingValues", "40 columns, 10% missing")],
    "NominalToBinary": [("NominalToBinary", "40 columns, half nominal")],
    "SupervisedNominalToBinary": [("SupervisedNominalToBinary", "40 columns, half nominal")],
    "Discretize": [("Discretize", "40 columns"), ("Discretize -F", "40 columns")],
    "NumericToNominal": [("NumericToNominal", "40 columns, 2 decimals"), ("NumericToNominal", "40 columns")],
    "StringToNominal": [("StringToNominal -R 1", "texts")],
    "SpreadSubsample": [("SpreadSubsample -M 1", "40 columns")],
    "MultiFilter": [("MultiFilter -F ReplaceMissingValues -F Normalize", "40 columns, 10% missing")],
    "StringToWordVector": [],
    "AttributeSelection": [],
}
_TARGETS = {"SupervisedDiscretize": Target.SELECT, "SMOTE": Target.SMOTE}
_MOST_CHECKED = 20_000_000  # cells; Weka's output comes back dense


def _afresh(job: Callable[..., Any], *arguments: Any) -> float:
    """Its seconds, without the labels' numbers that the run before left in the cache of printed ones."""
    return seconds(lambda: (numbers._nonzero_text.cache_clear(), job(*arguments)))


def _beside_weka(target: Target, text: str, shape: str, rows: int, settings: Settings) -> Result:
    scheme, data = read_filter(text), generated(shape, rows, settings.seed)
    ours = scheme.fit_for_training(data).rows
    checked = len(ours) * len(ours.attributes) <= _MOST_CHECKED
    question = ("compare.speed.in_weka:filter_rows", scheme.classname, scheme.flags, data, checked)
    theirs, table = worker_for(weka_for(scheme.classname)).call(*question)
    same = first_table_difference(ours, table) is None if checked else None
    return Result(
        target, f"{text}, {rows:,} rows, {shape}", _afresh(scheme.fit_for_training, data), theirs, same
    )


def filter_cases() -> list[tuple[str, str]]:
    """Option strings, each with the shape of its data."""
    return [case for name in FUZZED_FILTERS for case in _CASES.get(name, [(name, "40 columns")])]


def filters(settings: Settings) -> Iterator[Result]:
    for text, shape in filter_cases():
        yield _beside_weka(_TARGETS.get(text, Target.FILTER), text, shape, 5000, settings)
    for text in ("Normalize", "SupervisedDiscretize", "Resample"):
        for rows in (150, 100_000):
            yield _beside_weka(Target.FILTER_OTHER, text, "40 columns", rows, settings)


def _selection_beside_weka(
    target: Target, evaluator: str, search: str | None, shape: str, rows: int, settings: Settings
) -> Result:
    data, scheme = generated(shape, rows, settings.seed), wb.AttributeSelection(evaluator, search).to_scheme()
    theirs, report = ask_weka(
        "select", *((p.classname, p.flags) for p in (scheme.evaluator, scheme.search)), data
    )
    same, ours = (
        wb.select(data, evaluator, search).report == report,
        _afresh(wb.select, data, evaluator, search),
    )
    return Result(
        target, f"{evaluator} with {scheme.search.name}, {rows:,} rows, {shape}", ours, theirs, same
    )


def selection(settings: Settings) -> Iterator[Result]:
    for name in (entry.alias for entry in registry.EVALUATORS):
        target = Target.RELIEF if name == "ReliefF" else Target.SELECT
        yield _selection_beside_weka(target, name, None, "40 columns", 5000, settings)
        yield _selection_beside_weka(Target.FILTER_OTHER, name, None, "40 columns", 150, settings)
    yield _selection_beside_weka(Target.SELECT, "CFS", "GreedyStepwise", "40 columns", 5000, settings)
    yield _selection_beside_weka(Target.FILTER_OTHER, "InfoGain", None, "40 columns", 100_000, settings)


def words(settings: Settings) -> Iterator[Result]:
    for text, rows in (("", 5000), (" -L -C -I -N 1", 5000), ("", 50_000)):
        yield _beside_weka(Target.WORDS, f"StringToWordVector{text}", "texts", rows, settings)
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "texts.arff"), Path(folder, "words.arff")
        wb.write(generated("texts", 50_000, settings.seed), source)
        cost = cost_of(our_command("filter", source, "--filter", "StringToWordVector", "-o", target))
    yield Result(Target.WORDS_MEMORY, "ARFF to ARFF", cost.peak_gb, 0.5)


def transformers(settings: Settings) -> Iterator[Result]:
    """The peers do the like job, but not to the same bits."""
    for rows in (150, 5000):
        X, y = arrays_of(generated("40 columns", rows, settings.seed))
        holed = arrays_of(generated("40 columns, 10% missing", rows, settings.seed))[0]
        texts = generated("texts", rows, settings.seed).pools[0]
        pairs = [
            (wb.Normalize(), MinMaxScaler(), X),
            (wb.Standardize(), StandardScaler(), X),
            (wb.ReplaceMissingValues(), SimpleImputer(), holed),
            (wb.Discretize(), KBinsDiscretizer(10, encode="ordinal", strategy="uniform"), X),
            (wb.AttributeSelection("InfoGain", "Ranker -N 10"), SelectKBest(mutual_info_classif), X),
            (wb.StringToWordVector(), CountVectorizer(max_features=2000, lowercase=False), texts),
        ]
        for ours, theirs, table in pairs:
            times = (seconds(side.fit_transform, table, y) for side in (ours, theirs))
            yield Result(Target.FILTER_SKLEARN, f"{type(ours).__name__}, {rows:,} rows", *times)
        smallest = min(set(y), key=list(y).count)
        doubling = SMOTE(sampling_strategy={smallest: 2 * list(y).count(smallest)})
        yield Result(
            Target.FILTER_SKLEARN,
            f"SMOTE, {rows:,} rows",
            *(seconds(s.fit_resample, X, y) for s in (wb.SMOTE(), doubling)),
        )

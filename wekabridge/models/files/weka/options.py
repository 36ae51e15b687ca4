"""A classifier's or filter's options from its fields, and the option string that Weka prints for them."""

from typing import Any

import numpy as np

from wekabridge.errors import OptionError
from wekabridge.javalike.numbers import double_text
from wekabridge.models.files.faults import NeedsWeka
from wekabridge.models.files.java.objects import Object
from wekabridge.models.files.weka.headers import items_of
from wekabridge.models.filtered_scheme import WEKA_CLASS
from wekabridge.models.learners import LEARNERS
from wekabridge.models.options import Options
from wekabridge.models.words import joined

# By learner: each option's field. A version of Weka that lacks the field behaves as the default does.
_RANDOM_TREE = {
    "max_features": "m_KValue",
    "min_samples_leaf": "m_MinNum",
    "min_variance": "m_MinVarianceProp",
    "random_state": "m_randomSeed",
    "max_depth": "m_MaxDepth",
    "backfit_folds": "m_NumFolds",
    "allow_unclassified": "m_AllowUnclassifiedInstances",
    "break_ties_randomly": "m_BreakTiesRandomly",
    "decimals": "m_numDecimalPlaces",
}
_FIELDS: dict[str, dict[str, str]] = {
    "J48": {
        "keep_training_data": "m_noCleanup",
        "collapse": "m_collapseTree",
        "unpruned": "m_unpruned",
        "subtree_raising": "m_subtreeRaising",
        "reduced_error_pruning": "m_reducedErrorPruning",
        "binary_splits": "m_binarySplits",
        "laplace": "m_useLaplace",
        "mdl_correction": "m_useMDLcorrection",
        "actual_split_points": "not m_doNotMakeSplitPointActualValue",
        "pruning_folds": "m_numFolds",
        "random_state": "m_Seed",
        "confidence": "m_CF",
        "min_samples_leaf": "m_minNumObj",
    },
    "SimpleCart": {
        "random_state": "m_Seed",
        "min_samples_leaf": "m_minNumObj",
        "pruning_folds": "m_numFoldsPruning",
        "unpruned": "not m_Prune",
        "heuristic": "m_Heuristic",
        "one_standard_error": "m_UseOneSE",
        "pruning_share": "m_SizePer",
    },
    "REPTree": {
        "min_samples_leaf": "m_MinNum",
        "min_variance": "m_MinVarianceProp",
        "pruning_folds": "m_NumFolds",
        "random_state": "m_Seed",
        "max_depth": "m_MaxDepth",
        "unpruned": "m_NoPruning",
        "initial_count": "m_InitialCount",
        "spread_initial_count": "m_SpreadInitialCount",
        "decimals": "m_numDecimalPlaces",
    },
    "RandomTree": _RANDOM_TREE,
    "RandomForest": {
        "random_state": "m_Seed",
        "bag_percent": "m_BagSizePercent",
        "oob_score": "m_CalcOutOfBag",
        "print_trees": "m_printClassifiers",
        "print_importance": "m_computeAttributeImportance",
        "n_estimators": "m_NumIterations",
        "n_jobs": "m_numExecutionSlots",
    },
    "NBTree": {},
}
_DISCRETIZE_SWITCHES = {
    "-D": "m_MakeBinary",
    "-Y": "m_UseBinNumbers",
    "-E": "m_UseBetterEncoding",
    "-K": "m_UseKononenko",
    "-F": "m_UseEqualFrequency",
    "-O": "m_FindNumBins",
}


def learner_name(model: Object) -> str:
    package, _, name = model.classname.rpartition(".")
    if package != "weka.classifiers.trees" or name not in LEARNERS:
        raise NeedsWeka(model.classname)
    return name


def _values(model: Object, fields: dict[str, str]) -> dict[str, Any]:
    found = {name: (field, model.get(field.removeprefix("not "))) for name, field in fields.items()}
    return {
        name: not v if field.startswith("not ") else v for name, (field, v) in found.items() if v is not None
    }


def options_of(model: Object) -> Options:
    learner = learner_name(model)
    bagger = model.get("m_bagger", model)
    values = _values(bagger["m_Classifier"], _RANDOM_TREE) if learner == "RandomForest" else {}
    values |= _values(bagger, _FIELDS[learner])
    if learner == "REPTree":
        values["min_samples_leaf"] = int(values["min_samples_leaf"])
    if learner == "J48":
        _drop_unused(values)
    kind = LEARNERS[learner].options_type
    try:
        return kind(**kind(**values).option_values())
    except OptionError as error:
        raise NeedsWeka(f"an option that the native learner does not take ({error})") from None


def _drop_unused(j48: dict[str, Any]) -> None:
    """The Explorer lets a user set options that the chosen way of pruning ignores."""
    j48["confidence"] = float(str(np.float32(j48["confidence"])))
    if j48["unpruned"]:
        j48.update(reduced_error_pruning=False, subtree_raising=True)
    if j48["unpruned"] or j48["reduced_error_pruning"]:
        del j48["confidence"]
    if not j48["reduced_error_pruning"]:
        del j48["pruning_folds"]


def _switches(owner: Object, fields: dict[str, str]) -> list[str]:
    return [flag for flag, field in fields.items() if owner.get(field)]


def _common_flags(owner: Object, old: bool) -> list[str]:
    """Those that every classifier or filter has, which Weka lists last."""
    if old:
        return _switches(owner, {"-D": "m_Debug"})
    flags = _switches(
        owner, {"-output-debug-info": "m_Debug", "-do-not-check-capabilities": "m_DoNotCheckCapabilities"}
    )
    for flag, field, default in (
        ("-num-decimal-places", "m_numDecimalPlaces", 2),
        ("-batch-size", "m_BatchSize", "100"),
    ):
        if owner.get(field, default) != default:
            flags += [flag, str(owner[field])]
    return flags


def _without(flags: list[str], *dropped: str) -> list[str]:
    """Each of `dropped` takes a value."""
    return [
        word for before, word in zip(["", *flags], flags, strict=False) if not {before, word} & {*dropped}
    ]


def _classifier_flags(model: Object, old: bool) -> list[str]:
    if model.classname == WEKA_CLASS:
        inner = model["m_Classifier"]
        flags = ["-F", filter_text(model["m_Filter"], old)] + ([] if old else ["-S", str(model["m_Seed"])])
        flags += ["-W", inner.classname, *_common_flags(model, old)]
        inner_flags = _classifier_flags(inner, old)
        return [*flags, *["--"] * bool(inner_flags), *inner_flags]
    options = options_of(model)
    flags = _without(options.flags, "-num-decimal-places")
    if old and options.learner == "RandomForest":
        flags = [
            "-I",
            str(model["m_numTrees"]),
            "-K",
            str(model["m_numFeatures"]),
            "-S",
            str(model["m_randomSeed"]),
        ]
        flags += ["-depth", str(model["m_MaxDepth"])] * (model["m_MaxDepth"] > 0)
    elif old:
        flags = _without(flags, *{"RandomTree": ["-V"], "REPTree": ["-I"]}.get(options.learner, []))
    elif options.learner == "RandomForest":
        extras = {
            "-store-out-of-bag-predictions": "m_StoreOutOfBagPredictions",
            "-output-out-of-bag-complexity-statistics": "m_OutputOutOfBagComplexityStatistics",
        }
        at = 2 + ("-O" in flags)
        flags[at:at] = _switches(model, extras)
    return flags + _common_flags(model, old)


def scheme_text(model: Object, old: bool) -> str:
    return f"{model.classname} {joined(_classifier_flags(model, old))}"


def filter_text(filter: Object, old: bool) -> str:
    flags = _switches(filter, _DISCRETIZE_SWITCHES)
    if "m_CoverVariance" in filter:
        flags += ["-R", double_text(filter["m_CoverVariance"]), "-A", str(filter["m_MaxAttrsInName"])]
        flags += ["-M", str(filter["m_MaxAttributes"]), *_switches(filter, {"-C": "m_center"})]
    if columns := filter.get("m_DiscretizeCols"):
        flags += _switches(columns, {"-V": "m_Invert"})
        if "m_NumBins" in filter:
            flags += ["-B", str(filter["m_NumBins"])]
            flags += ["-M", double_text(filter["m_DesiredWeightOfInstancesPerInterval"])]
        if chosen := ",".join(items_of(columns["m_RangeStrings"])):
            flags += ["-R", chosen]
        flags += [] if old else ["-precision", str(filter["m_BinRangePrecision"])]
        flags += _switches(filter, {"-spread-attribute-weight": "m_SpreadAttributeWeight"})
    unset = _switches(filter, {"-unset-class-temporarily": "m_IgnoreClass"})
    flags = unset + flags if old else flags + unset
    return f"{filter.classname} {joined(flags + _common_flags(filter, old))}"

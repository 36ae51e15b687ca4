"""A classifier's options, from its fields."""

from typing import Any

import numpy as np

from wekabridge.errors import OptionError
from wekabridge.models.files.faults import NeedsWeka
from wekabridge.models.files.java.objects import Object
from wekabridge.models.learners import LEARNERS
from wekabridge.models.options import Options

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

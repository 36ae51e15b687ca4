"""Weka's own cross-validation of a selection."""

from jpype import JClass

from wekabridge.jvm.worker.models import configure_scheme
from wekabridge.jvm.worker.tables import to_instances


def report_with_folds(evaluator, search, data, folds, seed):
    selection = JClass("weka.attributeSelection.AttributeSelection")()
    selection.setEvaluator(configure_scheme(*evaluator, "weka.attributeSelection.ASEvaluation"))
    selection.setSearch(configure_scheme(*search, "weka.attributeSelection.ASSearch"))
    selection.setXval(True)
    selection.setFolds(folds)
    selection.setSeed(seed)
    selection.SelectAttributes(to_instances(data))
    return selection.toResultsString()

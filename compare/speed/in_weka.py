"""Weka's side of the timings. It runs in the worker, and times only Java: the rows are already there."""

import time
from typing import Any

from jpype import JClass

from compare.speed.timing import best_of, seconds
from wekabridge.data.dataset import Dataset
from wekabridge.jvm.worker.models import configure_scheme
from wekabridge.jvm.worker.selection import Spec
from wekabridge.jvm.worker.tables import from_instances, to_instances


def predict(classname: str, flags: list[str], training: Dataset, data: Dataset) -> float:
    model = configure_scheme(classname, flags)
    model.buildClassifier(to_instances(training))
    return seconds(model.distributionsForInstances, to_instances(data))


def cross_validate(classname: str, flags: list[str], data: Dataset) -> tuple[float, float]:
    """The seconds, and the accuracy."""
    model, table = configure_scheme(classname, flags), to_instances(data)

    def job() -> float:
        evaluation = JClass("weka.classifiers.Evaluation")(table)
        evaluation.crossValidateModel(model, table, 10, JClass("java.util.Random")(1), [])
        return float(evaluation.pctCorrect())

    return seconds(job), job()


def read_and_write(source: str, target: str) -> tuple[float, float, Dataset]:
    def read() -> Any:
        loader = JClass("weka.core.converters.ArffLoader")()
        loader.setSource(JClass("java.io.File")(source))
        return loader.getDataSet()

    def write(table: Any) -> None:
        saver = JClass("weka.core.converters.ArffSaver")()
        saver.setInstances(table)
        saver.setFile(JClass("java.io.File")(target))
        saver.writeBatch()

    return seconds(read), seconds(write, read()), from_instances(read())


def open_model(path: str) -> float:
    return seconds(JClass("weka.core.SerializationHelper").readAll, path)


def filter_rows(
    classname: str, flags: list[str], data: Dataset, answer: bool = True
) -> tuple[float, Dataset | None]:
    table = to_instances(data)
    filter = configure_scheme(classname, flags, "weka.filters.Filter")

    def job(rows: Any) -> Any:
        filter.setInputFormat(rows)
        return JClass("weka.filters.Filter").useFilter(rows, filter)

    # A fit may rewrite the options, so the answer comes from the first.
    output = from_instances(job(table)) if answer else None
    return seconds(job, table), output


def select(evaluator: Spec, search: Spec, data: Dataset) -> tuple[float, str]:
    """The seconds, and the report."""
    table, package, reports = to_instances(data), "weka.attributeSelection", []

    def timed() -> float:
        selection = JClass(f"{package}.AttributeSelection")()
        selection.setEvaluator(configure_scheme(*evaluator, f"{package}.ASEvaluation"))
        selection.setSearch(configure_scheme(*search, f"{package}.ASSearch"))
        started = time.perf_counter()
        selection.SelectAttributes(table)
        elapsed = time.perf_counter() - started
        reports.append(selection.toResultsString())
        return elapsed

    return best_of(timed), reports[0]

"""Training classifiers and using them. Each is held under the key that the parent gave it."""

import math
import re
import time
from typing import Any

from jpype import JByte, JClass, JDouble, JException, JString

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, OptionError, WekaError, did_you_mean
from wekabridge.jvm.worker import handles
from wekabridge.jvm.worker.java import message
from wekabridge.jvm.worker.streams import read_allowed, to_bytes
from wekabridge.jvm.worker.tables import empty_rows, from_instances, row_of, to_instances, to_matrix

_models: dict[str, Any] = {}


def train(
    key: str, classname: str, options: list[str], data: Dataset, keep: bool
) -> tuple[tuple[str, ...], float, bytes | None]:
    """Return the options as Weka reports them, the seconds that the fit took, and the model if kept."""
    model = configured(classname, options)
    reported = _options(model)
    table = to_instances(data)
    start = time.perf_counter()
    model.buildClassifier(table)
    seconds = time.perf_counter() - start
    serialized = to_bytes(model) if keep else None
    _models[key] = model
    return reported, seconds, serialized


def configured(classname: str, options: list[str]) -> Any:
    """An untrained classifier with its options set."""
    kind, name = JClass(classname), classname.rpartition(".")[2]
    is_abstract = JClass("java.lang.reflect.Modifier").isAbstract(kind.class_.getModifiers())
    if is_abstract or not issubclass(kind, JClass("weka.classifiers.Classifier")):
        raise OptionError(f"{classname} is not a classifier")
    model, remaining = kind(), JString[:](options)
    try:
        if _takes_options(model):
            model.setOptions(remaining)  # blanks the options that it knows
    except JException as error:
        if not (message(error).startswith("Illegal options") and any(remaining)):
            raise OptionError(f"{name} {' '.join(options)}: {message(error)}") from None
    # Some schemes complain of what is left, and others ignore it.
    for unknown in filter(None, remaining):
        flags = _flags(model)
        if unknown in flags and options.count(unknown) > 1:
            raise OptionError(f"{name} was given {unknown} twice")
        hint = did_you_mean(unknown, flags) or f" It has {', '.join(flags) or 'none'}."
        raise OptionError(f"{name} has no option '{unknown}'.{hint}")
    return model


def _takes_options(model: Any) -> bool:
    return isinstance(model, JClass("weka.core.OptionHandler"))


def _options(model: Any) -> tuple[str, ...]:
    return tuple(filter(None, model.getOptions())) if _takes_options(model) else ()


def _flags(model: Any) -> list[str]:
    """The model's own flags, which Weka lists before a heading and the flags of any inner scheme."""
    flags = []
    for option in model.listOptions() if _takes_options(model) else ():
        if not option.synopsis().startswith("-"):
            break
        flags.append(option.synopsis().split()[0])
    return flags


def distributions(key: str, data: Dataset) -> Floats:
    table, rows = to_instances(data, blank_class=True), empty_rows(len(data))
    predict = handles.method(
        JClass("weka.classifiers.Classifier"), "distributionForInstance", JClass("weka.core.Instance")
    ).bindTo(_models[key])
    # A model is free to return the same array for every row.
    answer = handles.applied(handles.copier(JDouble[:]), handles.applied(predict, row_of(table)))
    handles.for_each_index(handles.store(rows, answer), len(data))
    return to_matrix(rows, len(data.class_attribute.values) or 1)


def text(key: str) -> str:
    return str(_models[key].toString())


def tree_size(key: str) -> float:
    model = _models[key]
    if hasattr(model, "measureTreeSize"):
        return float(model.measureTreeSize())
    if hasattr(model, "numNodes"):  # REPTree
        return float(model.numNodes())
    if isinstance(model, JClass("weka.classifiers.trees.RandomTree")):  # which only prints its size
        sizes = re.findall(r"^Size of the tree : (\d+)$", text(key), re.MULTILINE)
        return float(sizes[-1]) if sizes else math.nan
    return math.nan


def full_text(key: str) -> str:
    model = _models[key]
    if not hasattr(model, "setPrintClassifiers"):
        return text(key)
    before = model.getPrintClassifiers()
    model.setPrintClassifiers(True)
    try:
        return text(key)
    finally:
        model.setPrintClassifiers(before)


def graph(key: str) -> str:
    model = _models[key]
    if not isinstance(model, JClass("weka.core.Drawable")):
        raise WekaError(f"Weka cannot draw a {model.getClass().getSimpleName()} model")
    return str(model.graph())


def serialize(key: str) -> bytes:
    return to_bytes(_models[key])


def load(key: str, serialized: bytes) -> None:
    stream = JClass("java.io.ByteArrayInputStream")(JByte[:](serialized))
    _models[key] = JClass("weka.core.SerializationHelper").read(stream)


def file_content(key: str, header: Dataset) -> bytes:
    return to_bytes(_models[key], to_instances(header))


def load_file(key: str, content: bytes, classnames: list[str]) -> tuple[str, tuple[str, ...], Dataset, bytes]:
    """Return the model's class and options, the header that follows it, and the model alone."""
    model, header = read_allowed(content, 2, classnames)
    if not isinstance(model, JClass("weka.classifiers.Classifier")):
        raise DataError(f"it holds a {model.getClass().getName()}, which is not a classifier.")
    facts = model.getClass().getName(), _options(model), from_instances(header).header(), to_bytes(model)
    _models[key] = model
    return facts


def release(key: str) -> None:
    del _models[key]

"""Opening a .model file: as a native model with no Java or, if it is trusted, in real Weka."""

from collections.abc import Callable
from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import DataError, WekaUnavailableError
from wekabridge.jvm import classifier
from wekabridge.jvm.installations import wekas
from wekabridge.models.files.checks import checked
from wekabridge.models.files.faults import NeedsWeka, require
from wekabridge.models.files.filter_checks import MOST_FILTERS, check_filter
from wekabridge.models.files.java.objects import Object, written_by
from wekabridge.models.files.java.stream import Stream
from wekabridge.models.files.weka.c45_trees import read_j48, read_nbtree
from wekabridge.models.files.weka.cart_trees import read_cart
from wekabridge.models.files.weka.filters import read_filter_of
from wekabridge.models.files.weka.headers import header_from, is_old
from wekabridge.models.files.weka.options import learner_name, options_of
from wekabridge.models.files.weka.plain_trees import read_forest, read_random_tree, read_reptree
from wekabridge.models.files.weka.schemes import scheme_text
from wekabridge.models.filtered_model import FilteredModel
from wekabridge.models.filtered_scheme import WEKA_CLASS
from wekabridge.models.learners import LEARNERS
from wekabridge.models.old_weka import OLD_LEARNERS
from wekabridge.models.training import Model

_READERS: dict[str, Callable[[Object, Dataset], dict[str, Any]]] = {
    "J48": read_j48,
    "NBTree": read_nbtree,
    "SimpleCart": read_cart,
    "REPTree": read_reptree,
    "RandomTree": read_random_tree,
    "RandomForest": read_forest,
}
_INSTANCES = "weka.core.Instances"
_UNTRAINED = "the classifier in it was never trained."


def native_model(stream: Stream) -> Model:
    """Raises NeedsWeka if it holds something that has no native form."""
    objects = written_by(stream)
    require(len(objects), "it ends too soon")
    (model,) = objects[:1]
    name = model.classname if isinstance(model, Object) else "Java array or text"
    if name == _INSTANCES or name.startswith(("java.", "Java ", "weka.filters.", "weka.clusterers.")):
        raise DataError(f"it holds a {name}, which is not a classifier.")
    return _read(model, is_old(stream), None, 0)


def _read(model: Object, old: bool, header: Dataset | None, n_filters: int) -> Model:
    if model.classname == WEKA_CLASS:
        require(n_filters < MOST_FILTERS, f"it has more than {MOST_FILTERS} filters")
        if model["m_FilteredInstances"] is None:
            raise DataError(_UNTRAINED)
        fitted = read_filter_of(model, old)
        inner = _read(model["m_Classifier"], old, fitted.output_header, n_filters + 1)
        check_filter(fitted, inner.header)
        return FilteredModel(fitted, inner, scheme_text(model["m_Classifier"], old), 0.0)
    learner, table = learner_name(model), _own_header(model)
    header = header_from(table) if header is None else header
    if len(header.class_attribute.values) == 1:
        raise NeedsWeka("a class of only one label")
    kind = OLD_LEARNERS[learner] if old and learner in OLD_LEARNERS else LEARNERS[learner]
    return checked(kind.restored(options_of(model), header, **_READERS[learner](model, header)))


def _own_header(model: Object) -> Any:
    """A file need not have a header after the model, but each of these learners keeps one inside."""
    owner: Any = model.get("m_bagger", model)
    if owner and "m_Classifiers" in owner:
        owner = next(iter(owner["m_Classifiers"] or ()), None)
    if owner and (fallback := owner.get("m_zeroR")):
        raise NeedsWeka(fallback.classname)
    if owner and "m_Info" not in owner:
        owner = owner.get("m_root", owner.get("m_Tree", owner))
    if not (table := owner and owner.get("m_Info", owner.get("m_train"))):
        raise DataError(_UNTRAINED)
    return table


def trusted_model(stream: Stream) -> Model:
    """In the first Weka of the file's generation that has all its classes: the generations do not mix."""
    objects = list(written_by(stream)[:2])
    if len(objects) < 2 or getattr(objects[1], "classname", None) != _INSTANCES:
        raise DataError("it has no header after the model. Save it from the Explorer, or with Weka's -d.")
    names = sorted(kind.name for kind in stream.classes.values())
    old = is_old(stream)
    needed = sorted({name.partition("$")[0] for name in names if name.startswith("weka.")})
    fitting = [weka for weka in wekas() if weka.version.startswith("3.6.") == old]
    for weka in fitting:
        if all(map(weka.holds, needed)):
            return classifier.trusted(stream.content, weka, names)
    lacking = [name for name in needed if not any(weka.holds(name) for weka in fitting)] or needed
    raise WekaUnavailableError(
        f"this model needs Weka {'3.6' if old else '3.9'} with {lacking[0]}, which was not found. "
        "Run: wekabridge doctor"
    )

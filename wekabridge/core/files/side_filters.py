"""Filters that a program saved beside its classifier.

The file cannot say whether new rows are raw or filtered already, and the wrong guess gives wrong answers with
no error. So the user must say.
"""

from itertools import pairwise
from typing import cast

from wekabridge.core import registry
from wekabridge.core.files.contents import class_names
from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.fitted import Model
from wekabridge.damage import NeedsWeka
from wekabridge.errors import DataError
from wekabridge.javalike.serialization.objects import Object

_IF_FILTERED = "pass apply_filter=False (on the command line, --no-apply-filter)"


def _is_unused(filter: Object, model: Model) -> bool:
    """A filter gets its output's header when it is fitted, and adds its class to the relation's name."""
    was_fitted = "m_OutputFormat" not in filter or filter["m_OutputFormat"] is not None
    return not was_fitted and filter.classname not in model.header.relation


def _relation(filter: Object, field: str) -> str:
    if filter.get(field) is None:
        raise DataError("the file does not hold it as a fitted filter")
    return str(filter[field]["m_RelationName"])


def _behind(filters: list[Object], model: Model, file: WekaFile) -> Model:
    chain = sorted(filters, key=lambda filter: len(_relation(filter, "m_OutputFormat")))
    if any(_relation(a, "m_OutputFormat") != _relation(b, "m_InputFormat") for a, b in pairwise(chain)):
        raise DataError("the file does not show in which order they ran")
    for java in reversed(chain):
        fitted = file.read_fitted(java, file.scheme_type(java).java_header(java, file))
        if fitted.output_header.attributes != model.header.attributes:
            raise DataError("the classifier was trained on other attributes than it gives")
        model = cast(Model, registry.BEHIND_FILTER.scheme_type.model_behind(fitted, model))
    return model


def with_side_filters(model: Model, file: WekaFile, apply_filter: bool | None) -> Model:
    """The classifier of a file, behind any filters beside it if the user asks for that."""
    filters = list(file.contents.filters)
    used = [filter for filter in filters if not _is_unused(filter, model)]
    if used and apply_filter is None:
        raise DataError(
            f"beside the classifier it holds the filter {class_names(used)}, and raw rows would get wrong "
            "answers without it. For raw rows, pass apply_filter=True (on the command line, --apply-filter). "
            f"For rows that are filtered already, {_IF_FILTERED}."
        )
    applied = used if apply_filter else []
    if left_out := [filter for filter in filters if filter not in applied]:
        file.notes.append(
            f"Beside the classifier it holds the filter {class_names(left_out)}, which is not applied. If "
            "the program that saved it filtered its rows, give rows filtered so: others get wrong answers."
        )
    try:
        return _behind(applied, model, file)
    except (DataError, NeedsWeka) as obstacle:
        reason = f"only real Weka can run {obstacle}" if isinstance(obstacle, NeedsWeka) else str(obstacle)
        raise DataError(
            f"the filter {class_names(applied)} cannot be applied: {reason.rstrip('.')}. Filter the rows as "
            f"the program that saved it did, and {_IF_FILTERED}."
        ) from None

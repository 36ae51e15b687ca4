"""A model's answers for any number of rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Fitted, Model
from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.data.frames.from_frames import Encoded
from wekabridge.errors import DataError
from wekabridge.metrics.figures import predicted_cells

_DENSE_CELLS = 1 << 22


class ModelOfWholeCalls(Model):
    """A model that must get all the rows of a call at once, sparse ones too.

    It keeps them sparse or bounds its own memory, and a row's answer may depend on the rows before it.
    """


def _needs_whole_calls(part: object) -> bool:
    if isinstance(part, ModelOfWholeCalls):
        return True
    return isinstance(part, Fitted) and any(map(_needs_whole_calls, part.children()))


def answers_for(answer: Callable[[Dataset], Floats], rows: Dataset) -> Floats:
    """What a model's method gives for rows under its header.

    Most models make sparse rows dense, and so get them a few at a time.
    """
    if isinstance(rows.cells, np.ndarray):
        return answer(rows)
    step, model = 1 + _DENSE_CELLS // len(rows.attributes), getattr(answer, "__self__", None)
    if len(rows) <= step or _needs_whole_calls(model) or getattr(model, "keeps_rows_sparse", False):
        return answer(rows)
    return np.concatenate(
        [answer(rows.take(slice(start, start + step))) for start in range(0, len(rows), step)]
    )


def _has_own_choices(model: object) -> bool:
    return isinstance(model, Model) and model.stages().model.has_own_choices


def answers_and_predictions(model: Model, rows: Dataset) -> tuple[Floats, Floats]:
    """The distributions, and each row's predicted class as a cell."""
    answers, labels = answers_for(model.distributions, rows), rows.class_attribute.values
    if labels and _has_own_choices(model):
        return answers, predicted_cells(answers_for(model.choices, rows), labels)
    return answers, predicted_cells(answers, labels)


def answer_columns(target: Attribute, answers: Floats, predicted: Floats) -> list[Encoded]:
    """`predicted`, and each label's probability."""
    names = (f"probability_{label}" for label in target.values)
    probabilities = [Encoded(Attribute(name), answers[:, c]) for c, name in enumerate(names)]
    return [Encoded(replace(target, name="predicted", weight=1), predicted), *probabilities]


def table_with_kept(kept: Sequence[Encoded], columns: Sequence[Encoded]) -> Dataset:
    """The `kept` columns, and then ours, of which `predicted` is the class."""
    if taken := {column.attribute.name for column in columns} & {column.attribute.name for column in kept}:
        raise DataError(
            f"the output has a column '{min(taken)}' of its own. Rename the input's, or do not keep it."
        )
    return Dataset.from_columns("predictions", [*kept, *columns]).with_class("predicted")


def prediction_table(model: Model, rows: Dataset, kept: Sequence[Encoded] = ()) -> Dataset:
    target = model.header.class_attribute
    return table_with_kept(kept, answer_columns(target, *answers_and_predictions(model, rows)))

"""Training a scheme on the chosen backend."""

from typing import Any

from wekabridge.data.dataset import Dataset
from wekabridge.errors import OptionError
from wekabridge.jvm import classifier
from wekabridge.models.native import NativeModel
from wekabridge.models.schemes import LEARNERS, Backend, Scheme, WekaScheme, check_backend

Model = NativeModel[Any] | classifier.WekaModel


def train(scheme: Scheme, data: Dataset, backend: Backend = "native", *, keep: bool = True) -> Model:
    """With `keep=False`, Weka's model is quicker to make but does not outlive its worker process."""
    check_backend(backend)
    if isinstance(scheme, WekaScheme):
        if backend == "native":
            raise OptionError(f"only the weka backend runs {scheme.scheme}")
    else:
        model_type = LEARNERS[scheme.learner]
        options = model_type.options_type(
            **scheme.option_values()
        )  # a copy, which later changes do not reach
        model_type.check(data)
        if backend == "native":
            return model_type(options, data)
    return classifier.train(scheme.classname, scheme.flags, data, keep=keep)

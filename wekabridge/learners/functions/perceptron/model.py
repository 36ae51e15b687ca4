"""A trained perceptron: its answers and its text."""

from functools import cached_property

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.core.fitted import Filter, Model
from wekabridge.damage import require
from wekabridge.data.dataset import Dataset
from wekabridge.javalike.numbers import double_text
from wekabridge.learners.functions.perceptron.inputs import Scales, expansion_of, input_blocks
from wekabridge.learners.functions.perceptron.network import fill_outputs, network_of, normalise_outputs
from wekabridge.learners.functions.perceptron.options import PerceptronOptions
from wekabridge.learners.rules.zero_r.fallback import FallbackModel

_UNFITTING = "the layers of its network do not fit each other, or the attributes"


class PerceptronModel(Model):
    stored_as = "MultilayerPerceptron"

    scheme: PerceptronOptions
    input_names: tuple[str, ...]  # after the expansion, whose names differ between versions of Weka
    scales: Scales
    layers: tuple[Floats, ...]  # from the inputs' side; a column is a unit's threshold, then its weights
    fallback: Floats  # ZeroR's answer, for a row that leaves every output at 0
    n_epochs: int  # that were run, since any restart

    @cached_property
    def _expansion(self) -> Filter | None:
        return expansion_of(self.header) if self.scheme.expand_nominal else None

    @property
    def _expanded_header(self) -> Dataset:
        return self._expansion.output_header if self._expansion else self.header

    def distributions(self, data: Dataset) -> Floats:
        is_linear = not self.header.class_attribute.values
        network, outputs = network_of(self.layers, is_linear), np.empty((len(data), len(self.fallback)))
        for rows, inputs in input_blocks(data, self._expansion, self.scales):
            fill_outputs(network, inputs, outputs[rows])
        if is_linear:
            at = self._expanded_header.class_index
            with np.errstate(all="ignore"):
                outputs = outputs * self.scales.half_ranges[at] + self.scales.centres[at]
        else:
            normalise_outputs(outputs, self.fallback)
        return outputs

    def text(self) -> str:
        """The outputs come first, and then the hidden layers from the inputs' side."""
        labels, (*hidden, outputs) = self.header.class_attribute.values, self.layers
        senders, first, hidden_text = [f"Attrib {name}" for name in self.input_names], outputs.shape[1], ""
        for layer in hidden:
            hidden_text += _units_text("Sigmoid", first, layer, senders)
            senders = [f"Node {first + unit}" for unit in range(layer.shape[1])]
            first += layer.shape[1]
        ends = "".join(f"Class {label}\n    Input\n    Node {c}\n" for c, label in enumerate(labels or [""]))
        return _units_text("Sigmoid" if labels else "Linear", 0, outputs, senders) + hidden_text + ends

    def validate(self) -> None:
        require(
            not any(a.type in ("string", "relational") for a in self.header.attributes),
            "an attribute has a type that no network uses",
        )
        n_columns = len(self._expanded_header.attributes)
        require(self.scales.centres.shape == self.scales.half_ranges.shape == (n_columns,), _UNFITTING)
        require(self.layers and len(self.input_names) == n_columns - 1, _UNFITTING)
        n_senders = n_columns - 1
        for layer in self.layers:
            require(layer.ndim == 2 and layer.size and len(layer) == 1 + n_senders, _UNFITTING)
            n_senders = layer.shape[1]
        n_outputs = len(self.header.class_attribute.values) or 1
        require(n_senders == n_outputs and self.fallback.shape == (n_outputs,), _UNFITTING)


def _units_text(kind: str, first: int, layer: Floats, senders: list[str]) -> str:
    lines = []
    for number, weights in enumerate(layer.T.tolist(), first):
        lines.append(f"{kind} Node {number}\n    Inputs    Weights\n")
        for name, weight in zip(["Threshold", *senders], weights, strict=True):
            lines.append(f"    {name}    {double_text(weight)}\n")
    return "".join(lines)


class NoInputsModel(FallbackModel):
    """What Weka makes of data that has no attribute but the class."""

    stored_as = "MultilayerPerceptron/ZeroR"

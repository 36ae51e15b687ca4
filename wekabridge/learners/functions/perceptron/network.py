"""A network's weights, laid out for work on a block of units at once, and the forward pass.

Working on several units side by side leaves each unit's own sum in Weka's order.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Floats, Ints
from wekabridge.compiled import inlined, kernel, unsigned
from wekabridge.compiled.lanes import LANES, load, repeat, store
from wekabridge.javalike.exponential import exp_in_range
from wekabridge.learners.trees.sums import total

SENDER_STEP = 2 * LANES  # in a block of `Network.weights`
_SATURATED = 45.0  # beyond which the sigmoid is 0 or 1


class Network(NamedTuple):
    """Layer 0 is the inputs. Each layer is padded to whole blocks, with units that no real one listens to."""

    sizes: Ints  # of the layers, without the padding
    starts: Ints  # of the layers in `values`, and the end of the last
    weight_starts: Ints  # of the weights into each layer, and their end
    # Block by block: its thresholds, then its weights from each sender. Each is followed by its last changes.
    weights: Floats
    values: Floats  # of the units, for the present row
    is_linear: bool  # whether the output is a plain sum, as for a numeric class


def padded(size: int) -> int:
    return (size + LANES - 1) // LANES * LANES


def aligned_zeros(count: int) -> Floats:
    """Zeros of which no block straddles two lines of the processor's cache."""
    spare = np.zeros(count + LANES)
    start = -(spare.ctypes.data // spare.itemsize) % LANES
    return spare[start : start + count]


def _blocks_of(network: Network, layer: int) -> Floats:
    """A view of the weights into a layer, by sender (the thresholds first), block and lane."""
    cells = network.weights[network.weight_starts[layer] : network.weight_starts[layer + 1]]
    return cells.reshape(-1, 1 + padded(network.sizes[layer - 1]), 2, LANES)[:, :, 0].swapaxes(0, 1)


def network_of(layers: Sequence[Floats], is_linear: bool) -> Network:
    """Each of `layers` has a column for each unit: its threshold, and then its weight from each sender."""
    sizes = [len(layers[0]) - 1, *(layer.shape[1] for layer in layers)]
    widths = np.array([padded(size) for size in sizes])
    starts = np.cumsum([0, *widths])
    weight_starts = np.cumsum([0, 0, *(2 * (1 + widths[:-1]) * widths[1:])])
    weights, values = aligned_zeros(weight_starts[-1]), aligned_zeros(starts[-1])
    network = Network(np.array(sizes), starts, weight_starts, weights, values, is_linear)
    for number, layer in enumerate(layers, 1):
        whole_blocks = np.zeros((len(layer), widths[number]))
        whole_blocks[:, : sizes[number]] = layer
        _blocks_of(network, number)[: len(layer)] = whole_blocks.reshape(len(layer), -1, LANES)
    return network


def layers_of(network: Network) -> tuple[Floats, ...]:
    """A copy of the weights, as `network_of` takes them."""
    sizes = network.sizes.tolist()
    layers = []
    for number in range(1, len(sizes)):
        blocks = _blocks_of(network, number)[: 1 + sizes[number - 1]]
        layers.append(blocks.reshape(len(blocks), -1)[:, : sizes[number]].copy())
    return tuple(layers)


@inlined
def block_start(network: Network, layer: int, unit: int) -> int:
    """Where the thresholds of a block are in `weights`. `unit` is its first, counted within the layer."""
    n_senders = network.starts[unsigned(layer)] - network.starts[unsigned(layer - 1)]
    return int(network.weight_starts[unsigned(layer)] + 2 * (1 + n_senders) * unit)


@inlined
def _sigmoid(x: float) -> float:
    value = 1.0 / (1.0 + exp_in_range(-x))
    return 0.0 if x < -_SATURATED else 1.0 if x > _SATURATED else value


@inlined
def set_inputs(network: Network, inputs: Floats, row: int) -> None:
    width = network.starts[1]
    for first in range(0, width, LANES):
        store(network.values, first, load(inputs, row * width + first))


@inlined
def activate(network: Network, layer: int) -> None:
    """Turn the sums of a layer's units into their values."""
    if layer < len(network.sizes) - 1 or not network.is_linear:
        start, stop = network.starts[unsigned(layer)], network.starts[unsigned(layer + 1)]
        for unit in range(unsigned(start), unsigned(stop)):
            network.values[unit] = _sigmoid(network.values[unit])


@inlined
def forward(network: Network, inputs: Floats, row: int) -> None:
    """Set the value of every unit for one row of scaled inputs."""
    set_inputs(network, inputs, row)
    for layer in range(1, len(network.sizes)):
        start, stop = network.starts[unsigned(layer)], network.starts[unsigned(layer + 1)]
        senders = network.starts[unsigned(layer - 1)]
        for first in range(start, stop, LANES):
            at = block_start(network, layer, first - start)
            sums = load(network.weights, at)
            for sender in range(unsigned(senders), unsigned(senders + network.sizes[unsigned(layer - 1)])):
                at += SENDER_STEP
                sums = sums + repeat(network.values[sender]) * load(network.weights, at)
            store(network.values, first, sums)
        activate(network, layer)


@kernel
def fill_outputs(network: Network, inputs: Floats, outputs: Floats) -> None:
    """The values of the output units, for each row of scaled inputs."""
    first = network.starts[-2]
    for row in range(len(inputs)):
        forward(network, inputs, row)
        for c in range(outputs.shape[1]):
            outputs[row, c] = network.values[unsigned(first + c)]


@kernel
def normalise_outputs(outputs: Floats, fallback: Floats) -> None:
    """Make probabilities of each row. One that is all 0 gets `fallback`."""
    for row in range(len(outputs)):
        whole = total(outputs[row])
        for c in range(outputs.shape[1]):
            outputs[row, c] = fallback[c] if whole == 0 else outputs[row, c] / whole

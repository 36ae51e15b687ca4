"""Backpropagation with momentum, one row at a time."""

from typing import NamedTuple

from wekabridge.arrays import Floats
from wekabridge.compiled import inlined, kernel, unsigned
from wekabridge.compiled.lanes import LANES, Lanes, load, load_spaced, repeat, store
from wekabridge.learners.functions.perceptron.network import (
    SENDER_STEP,
    Network,
    activate,
    block_start,
    forward,
    set_inputs,
)


class Examples(NamedTuple):
    """The training rows, in their shuffled order."""

    inputs: Floats  # scaled, and padded to whole blocks
    classes: Floats
    weights: Floats
    class_centre: float
    class_half_range: float


class Workspace(NamedTuple):
    """Numbers for the present row, laid out as `Network.values` is."""

    values: Floats  # kept for its changes, while the network goes on to the next row
    deltas: Floats
    targets: Floats  # 1 for the output of the row's class, and otherwise 0


class Pace(NamedTuple):
    learning_rate: float
    decay: float  # by which the rate is divided
    momentum: float


@inlined
def _set_linear_delta(network: Network, work: Workspace, examples: Examples, row: int) -> float:
    """Return the squared error."""
    output, half_range = network.starts[-2], examples.class_half_range
    # Scaling the class beforehand would round otherwise than Weka does.
    answer = network.values[unsigned(output)] * half_range + examples.class_centre
    error = (examples.classes[unsigned(row)] - answer) / half_range if half_range != 0 else 0.0
    store(work.deltas, output, repeat(error))
    return float(error * error)


@inlined
def _set_sigmoid_deltas(network: Network, work: Workspace, label: int) -> float:
    """Return the sum of the squared errors."""
    start, stop = network.starts[-2], network.starts[-1]
    work.targets[unsigned(start + label)] = 1.0
    for first in range(start, stop, LANES):
        values = load(network.values, first)
        store(work.deltas, first, (load(work.targets, first) - values) * (values * (repeat(1.0) - values)))
    squares = 0.0
    for output in range(unsigned(start), unsigned(start + network.sizes[-1])):
        error = work.targets[output] - network.values[output]
        squares += error * error
    work.targets[unsigned(start + label)] = 0.0
    return squares


@inlined
def _set_hidden_deltas(network: Network, deltas: Floats, layer: int) -> None:
    start, stop = network.starts[unsigned(layer)], network.starts[unsigned(layer + 1)]
    for first in range(start, stop, LANES):
        errors = repeat(0.0)
        for receiver in range(network.sizes[unsigned(layer + 1)]):
            lane = receiver & (LANES - 1)
            at = block_start(network, layer + 1, receiver - lane) + (1 + first - start) * SENDER_STEP + lane
            weights = load_spaced(network.weights, at, SENDER_STEP)
            errors = errors + repeat(deltas[unsigned(stop + receiver)]) * weights
        values = load(network.values, first)
        store(deltas, first, errors * (values * (repeat(1.0) - values)))


@inlined
def _moved(weights: Floats, at: int, steps: Lanes, momentum: float) -> Lanes:
    """Change a block's weights from one sender, and return them."""
    changes = steps + repeat(momentum) * load(weights, at + LANES)
    moved = load(weights, at) + changes
    store(weights, at, moved)
    store(weights, at + LANES, changes)
    return moved


@inlined
def _change_and_sum(network: Network, work: Workspace, layer: int, rate: float, momentum: float) -> None:
    """Make one row's changes to a layer's weights, and in the same sweep sum the next row's values."""
    start, stop = network.starts[unsigned(layer)], network.starts[unsigned(layer + 1)]
    senders = network.starts[unsigned(layer - 1)]
    for first in range(start, stop, LANES):
        at, steps = block_start(network, layer, first - start), repeat(rate) * load(work.deltas, first)
        sums = _moved(network.weights, at, steps, momentum)
        for sender in range(unsigned(senders), unsigned(senders + network.sizes[unsigned(layer - 1)])):
            at += SENDER_STEP
            weights = _moved(network.weights, at, steps * repeat(work.values[sender]), momentum)
            sums = sums + repeat(network.values[sender]) * weights
        store(network.values, first, sums)


@inlined
def _row_loss(network: Network, work: Workspace, examples: Examples, row: int) -> float:
    """It also sets the deltas of the outputs."""
    if network.is_linear:
        squares = _set_linear_delta(network, work, examples, row)
    else:
        squares = _set_sigmoid_deltas(network, work, int(examples.classes[unsigned(row)]))
    return float(squares / network.sizes[-1] * examples.weights[unsigned(row)])


@kernel
def add_losses(network: Network, work: Workspace, examples: Examples, loss: float) -> float:
    """Add the loss of each row to `loss`, and learn nothing."""
    for row in range(len(examples.weights)):
        forward(network, examples.inputs, row)
        loss += _row_loss(network, work, examples, row)
    return loss


@kernel
def learn_rows(network: Network, work: Workspace, examples: Examples, pace: Pace, loss: float) -> float:
    """Change the weights after each of one or more rows, and add its loss to `loss`."""
    n_rows, last = len(examples.weights), len(network.sizes) - 1
    forward(network, examples.inputs, 0)
    for row in range(n_rows):
        loss += _row_loss(network, work, examples, row)
        for layer in range(last - 1, 0, -1):
            _set_hidden_deltas(network, work.deltas, layer)
        for first in range(0, network.starts[last], LANES):
            store(work.values, first, load(network.values, first))
        set_inputs(network, examples.inputs, min(row + 1, n_rows - 1))  # the last sums are not used
        rate = pace.learning_rate * examples.weights[row] / pace.decay
        for layer in range(1, last + 1):
            _change_and_sum(network, work, layer, rate, pace.momentum)
            activate(network, layer)
    return loss

"""`filter` and `select` as whole processes, beside Weka's command line."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import wekabridge as wb
from compare.speed.filtering import filter_cases
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import cost_of, our_command, weka_command
from wekabridge.core import registry
from wekabridge.core.parsing import read_filter

_ROWS = 5000


def _same_table(ours: wb.Dataset, wekas: wb.Dataset) -> bool:
    """To the six decimals that Weka's command writes."""
    if ours.attributes != wekas.attributes or len(ours) != len(wekas):
        return False
    pairs = (ours.matrix, wekas.matrix), (ours.weights, wekas.weights)
    return all(np.allclose(*pair, rtol=0, atol=1e-6, equal_nan=True) for pair in pairs)


def _filter(text: str, shape: str, data: Path) -> Result:
    scheme, outputs = read_filter(text), (data.with_stem("ours"), data.with_stem("weka"))
    ours = cost_of(our_command("filter", data, "--filter", text, "-o", outputs[0]))
    theirs = cost_of(
        weka_command(scheme.classname, *scheme.flags, "-c", "last", "-i", data, "-o", outputs[1])
    )
    same = _same_table(*map(wb.read, outputs))
    return Result(Target.FILTER_COMMAND, f"{text}, {shape}", ours.seconds, theirs.seconds, same)


def _select(evaluator: str, data: Path) -> Result:
    scheme = wb.AttributeSelection(evaluator).to_scheme()
    outputs = data.with_name("ours.txt"), data.with_name("weka.txt")
    ours = cost_of(our_command("select", data, "-e", evaluator), outputs[0])
    words = "-i", data, "-s", scheme.search.option_string
    theirs = cost_of(weka_command(scheme.evaluator.classname, *words), outputs[1])
    native, weka = (path.read_text().strip() for path in outputs)
    return Result(Target.FILTER_COMMAND, evaluator, ours.seconds, theirs.seconds, native == weka)


def filter_commands(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.arff")
        for text, shape in [*filter_cases(), ("StringToWordVector", "texts")]:
            wb.write(generated(shape, _ROWS, settings.seed), path)
            yield _filter(text, shape, path)
        wb.write(generated("40 columns", _ROWS, settings.seed), path)
        for entry in registry.EVALUATORS:
            yield _select(entry.alias, path)

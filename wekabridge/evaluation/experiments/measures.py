"""The names of what an experiment records for each fold."""

import re
from dataclasses import fields

from wekabridge.errors import OptionError, did_you_mean
from wekabridge.metrics.by_class import ClassFigures
from wekabridge.metrics.figures import SUMMARY_FIGURES

_BY_CLASS = [field.name for field in fields(ClassFigures)]
MEASURES = (
    *SUMMARY_FIGURES,
    *(f"weighted_{name}" for name in _BY_CLASS),
    *("training_rows", "tree_size", "fit_seconds", "test_seconds"),
)
_OTHER_NAMES = {
    "accuracy": "percent_correct",
    "size": "tree_size",
    "time": "fit_seconds",
    # As the Experimenter calls them.
    "correlation_coefficient": "correlation",
    "kappa_statistic": "kappa",
    "measuretreesize": "tree_size",
    "elapsed_time_training": "fit_seconds",
    "elapsed_time_testing": "test_seconds",
}


def measure_named(text: str) -> str:
    name = re.sub(r"[-\s]+", "_", text.strip().lower())
    name = _OTHER_NAMES.get(name, name)
    if name in MEASURES or re.fullmatch(rf"({'|'.join(_BY_CLASS)})\[\d+]", name):
        return name
    if name in _BY_CLASS:
        advice = f" Use weighted_{name}, or {name}[0] for the first label."
    else:
        advice = did_you_mean(name, [*MEASURES, *_OTHER_NAMES]) or f" There are {', '.join(MEASURES)}."
    raise OptionError(f"there is no measure '{text}'.{advice}")


def decimals_for(measure: str) -> int:
    """Two for percentages and counts, and more for the figures that are usually below 1."""
    if measure.endswith("_seconds"):
        return 5
    counts = ("total", "ignored", "correct", "incorrect", "unclassified", "training_rows", "tree_size")
    return 2 if measure in counts or "percent" in measure or "relative" in measure else 4

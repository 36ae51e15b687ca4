"""Two cores against one, and an experiment beside Weka's Experimenter."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import wekabridge as wb
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import cost_of, our_command, seconds
from wekabridge.core.parsing import (
    read_learner,
)
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for

_SETS = (
    "credit-g",
    "diabetes",
    "glass",
    "ionosphere",
    "iris",
    "soybean",
    "vote",
)  # sorted, as Weka's table is
_SCHEMES = ("J48", "REPTree", "RandomTree", "RandomForest")
_MARKS = {"v": 1, "": 0, "*": -1}


def cores(settings: Settings) -> Iterator[Result]:
    data, sets = generated("continuous", 20_000, settings.seed), {name: wb.example(name) for name in _SETS}
    jobs = {
        "RandomForest, 20,000 rows": lambda n: wb.RandomForest(n_jobs=n).fit(data),
        "10 folds of J48, 20,000 rows": lambda n: wb.evaluate("J48", data, jobs=n),
        "an experiment on small sets": lambda n: wb.experiment(sets, _SCHEMES, jobs=n),
    }
    for case, job in jobs.items():
        yield Result(Target.TWO_CORES, case, seconds(job, 2), seconds(job, 1))


def experiment(_: Settings) -> Iterator[Result]:
    sets, schemes = (
        {name: wb.example(name) for name in _SETS},
        [read_learner(text).option_string for text in _SCHEMES],
    )
    question = ("tests.support.in_weka.experiments:timed_experiment", sets, schemes)
    worker_for(main_weka()).call(*question, 1, 10)  # to warm the JVM
    theirs, wekas_table = worker_for(main_weka()).call(*question, 10, 10)
    table = wb.experiment(sets, _SCHEMES).table()
    entries = [[(entry.mean, entry.deviation, _MARKS[entry.mark]) for entry in row] for row in table.rows]
    same = np.allclose(entries, wekas_table, rtol=0, atol=1e-6)  # Weka's file of results has six decimals
    for jobs in (1, 2):  # the Experimenter's runs take one core, whatever it is given
        ours = seconds(wb.experiment, sets, _SCHEMES, jobs=jobs)
        yield Result(Target.EXPERIMENT, f"jobs={jobs}", ours, sum(theirs), bool(same))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "cells.json")
        ours = cost_of(our_command("experiment", *_SETS, "-m", *_SCHEMES, "--jobs", 1, "--json"), output)
        means = [cell["percent_correct"] for cell in json.loads(output.read_text())["cells"]]
    same = np.allclose(means, np.array(wekas_table)[..., 0].ravel(), rtol=0, atol=1e-6)
    yield Result(Target.EXPERIMENT, "the command, --jobs 1", ours.seconds, sum(theirs), same)

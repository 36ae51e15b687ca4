"""Time an experiment beside Weka's Experimenter, on the same cores, and check that the tables are the same.

Run it on a quiet machine: `python compare/speed_experiment.py`. It exits with 1 if a table differs.
"""

import argparse
import os
import sys
import time
from pathlib import Path

import numpy as np
from speed import beside, print_heading, print_line

import wekabridge as wb
from wekabridge.evaluation.experiments.results import Experiment
from wekabridge.jvm.process import worker_for
from wekabridge.jvm.schemes import weka_for
from wekabridge.models.schemes import read_scheme

sys.path.insert(0, str(Path(__file__).parent.parent))  # for the worker, which imports the tests' oracle

SETS = ("iris", "glass", "vote", "diabetes", "ionosphere", "soybean", "credit-g")
SCHEMES = ("J48", "REPTree", "RandomTree", "RandomForest")
MARKS = {"v": 1, "": 0, "*": -1}


def in_weka(sets: dict[str, wb.Dataset], texts: list[str], runs: int) -> tuple[list[float], list]:
    """The seconds for each scheme, and the table of accuracy. Starting Java is not timed."""
    schemes = [read_scheme(text) for text in texts]
    worker = worker_for(weka_for(schemes[0].classname))
    question = "tests.evaluation.experiments.oracle:timed_experiment"
    return worker.call(question, sets, [scheme.scheme for scheme in schemes], runs, 10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", nargs="*", default=SETS, help="files or bundled examples, with nominal classes"
    )
    parser.add_argument("-m", "--model", action="append", help=f"of Weka's main jar (default: {SCHEMES})")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--cores", type=int, default=1, help="the Experimenter's runs can use only one")
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: args.cores])
    texts = list(args.model or SCHEMES)
    sets = {name: wb.read(name) if Path(name).is_file() else wb.example(name) for name in args.data}
    sets = dict(sorted(sets.items()))  # as Weka's table has them

    # A first run loads our kernels and warms the JVM.
    wb.experiment(sets, texts, runs=args.cores, jobs=args.cores)
    in_weka(sets, texts, 1)
    theirs, wekas_table = in_weka(sets, texts, args.runs)
    ours, columns = [], []
    for text in texts:
        started = time.perf_counter()
        columns.append(wb.experiment(sets, text, runs=args.runs, jobs=args.cores).cells)
        ours.append(time.perf_counter() - started)
    table = Experiment(tuple(zip(*columns, strict=True)), args.runs, 10).table()
    entries = [[(entry.mean, entry.deviation, MARKS[entry.mark]) for entry in row] for row in table.rows]
    same = np.allclose(entries, wekas_table, rtol=0, atol=1e-6)  # Weka's file of results has six decimals

    print(f"Seconds for {args.runs} runs of 10 folds on {', '.join(sets)}; cores: {args.cores}")
    print_heading("Scheme", "wekabridge", "Weka's Experimenter")
    for text, our, their in zip([*texts, "all"], [*ours, sum(ours)], [*theirs, sum(theirs)], strict=True):
        print_line(text, f"{our:.3g}", beside(our, their))
    print(f"\nSame means, deviations and marks: {'yes' if same else 'NO'}")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())

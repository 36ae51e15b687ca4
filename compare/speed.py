"""Time wekabridge beside its peers, one thread each, and check in the same run that the results are Weka's.

Run it on a quiet machine: `make benchmark`, or `python compare/speed.py --help` for the choices.
It exits with 1 if a model differs from Weka's.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import arff
import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import wekabridge as wb
from wekabridge.compare.differences import TOLERANCE, gaps
from wekabridge.jvm.installations import main_weka
from wekabridge.models.schemes import read_scheme
from wekabridge.models.training import train

COLUMNS = 20
TREES = 10

# Each scheme, and the nearest thing in scikit-learn. That has no counterpart to SimpleCart's six trees.
PEERS = {
    "J48": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2),
    f"RandomForest -I {TREES}": RandomForestClassifier(
        TREES, criterion="entropy", max_features=COLUMNS.bit_length()
    ),
    "SimpleCart": None,
}


def generated(rows: int, missing: float, seed: int) -> wb.Dataset:
    X, y = make_classification(
        rows, COLUMNS, n_informative=10, n_redundant=4, n_classes=4, flip_y=0.05, random_state=seed
    )
    X = X.round(6)
    X[np.random.default_rng(seed).random(X.shape) < missing] = np.nan
    attributes = [wb.Attribute(f"x{i}") for i in range(COLUMNS)] + [
        wb.Attribute("y", "nominal", tuple("abcd"))
    ]
    return wb.Dataset.from_numpy(np.column_stack([X, y]), attributes)


def best_of(timed: Callable[[], float]) -> float:
    """The least of at least two timings, and of as many more as fit in three seconds."""
    started, times = time.perf_counter(), [timed(), timed()]
    while time.perf_counter() - started < 3:
        times.append(timed())
    return min(times)


def seconds(job: Callable[..., Any], *arguments: Any) -> float:
    def timed() -> float:
        started = time.perf_counter()
        job(*arguments)
        return time.perf_counter() - started

    return best_of(timed)


def beside(ours: float, theirs: float | None) -> str:
    return "" if theirs is None else f"{theirs:.3g} ({theirs / ours:.1f}x)"


def learner_line(text: str, data: wb.Dataset) -> tuple[list[str], bool]:
    scheme, estimator, peer = read_scheme(text), wb.parse_scheme(text), PEERS[text]
    X, y = data.to_numpy()[:, :-1], data.to_numpy()[:, -1].astype(int)
    # These first fits also compile our code and warm the JVM.
    native, weka = train(scheme, data), train(scheme, data, "weka", keep=False)
    same = native.full_text() == weka.full_text()
    same &= bool(gaps(native.distributions(data), weka.distributions(data)).max() <= TOLERANCE)

    ours = seconds(train, scheme, data)
    cells = [text, f"{ours:.3g}", f"{seconds(estimator.fit, X, y):.3g}"]
    cells.append(beside(ours, best_of(lambda: train(scheme, data, "weka", keep=False).fit_seconds)))
    cells.append(beside(ours, None if peer is None else seconds(peer.fit, X, y)))
    predicting = seconds(estimator.predict_proba, X)
    cells += [
        f"{predicting:.3g}",
        beside(predicting, None if peer is None else seconds(peer.predict_proba, X)),
    ]
    return [*cells, "yes" if same else "NO"], same


def file_lines(data: wb.Dataset, folder: Path) -> Iterator[list[str]]:
    path = folder / "data.arff"
    wb.write(data, path)
    loaded = arff.loads(path.read_text())
    jobs: dict[str, tuple[Callable[[], Any], Callable[[], Any]]] = {
        "read": (lambda: wb.read(path), lambda: arff.loads(path.read_text())),
        "write": (
            lambda: wb.write(data, path),
            lambda: (folder / "peer.arff").write_text(arff.dumps(loaded)),
        ),
    }
    for name, (our_job, their_job) in jobs.items():
        ours = seconds(our_job)
        yield [f"ARFF {name}", f"{ours:.3g}", "liac-arff", beside(ours, seconds(their_job))]

    def run(*command: Any) -> None:
        subprocess.run(command, check=True, capture_output=True)

    ours = seconds(run, sys.executable, "-m", "wekabridge", "evaluate", path, "-m", "J48", "--split", "66")
    weka = ["java", "-cp", main_weka().jars[0], "weka.classifiers.trees.J48", "-v", "-t", path]
    theirs = seconds(run, *weka, "-split-percentage", "66")
    yield [
        "`evaluate -m J48 --split 66`, whole process",
        f"{ours:.3g}",
        "Weka's command",
        beside(ours, theirs),
    ]


def print_line(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_line(*cells)
    print_line(*["---"] * len(cells))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--missing", type=float, default=0.0, help="share of the values to blank")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    data = generated(args.rows, args.missing, args.seed)

    print(f"Seconds for {args.rows:,} rows by {COLUMNS} numeric columns, {args.missing:.0%} missing")
    print_heading(
        "Scheme", "Fit", "`fit(X, y)`", "Weka", "scikit-learn", "Predict", "scikit-learn", "Same as Weka"
    )
    all_same = True
    for text in PEERS:
        cells, same = learner_line(text, data)
        print_line(*cells)
        all_same &= same
    print_heading("Job", "wekabridge", "Peer", "Peer's time")
    with tempfile.TemporaryDirectory() as folder:
        for cells in file_lines(data, Path(folder)):
            print_line(*cells)
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())

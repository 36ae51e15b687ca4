"""Time J48's `predict` from each kind of table, for one row and for a batch, beside scikit-learn's tree.

The times are the CPU's, and the best of several runs. "Tree alone" is the batch without any conversion.
"""

import argparse
import time
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import wekabridge as wb
from wekabridge.data.matching import conform

TRAINING_ROWS = 20_000


def seconds(job: Callable[[], object], number: int) -> float:
    job()
    return min(timeit.repeat(job, timer=time.process_time, number=number, repeat=7)) / number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="in the batch (default: 100000)")
    n_rows, random = max(parser.parse_args().rows, TRAINING_ROWS), np.random.default_rng(1)
    array, codes = random.normal(size=(n_rows, 10)), random.integers(6, size=n_rows)
    y = np.where(array[:, :5].sum(axis=1) + codes % 2 + 2 * random.normal(size=n_rows) > 0, "yes", "no")
    numbers = pd.DataFrame(array).add_prefix("n")
    labelled = numbers.assign(kind=pd.Categorical.from_codes(codes, list("abcdef")))
    tables = {"array": array, "frame of numbers": numbers, "with a categorical": labelled}
    tables["with text"] = labelled.astype({"kind": str})

    print("| Table | One row, µs | scikit-learn | Batch, ms | Tree alone | scikit-learn |")
    print("|---" * 6 + "|")
    for name, X in tables.items():
        training = X[:TRAINING_ROWS], y[:TRAINING_ROWS]
        ours = wb.J48().fit(*training)
        alone = partial(ours.model_.distributions, conform(X, ours.model_.header))
        jobs = [partial(ours.predict, X[:1]), None, partial(ours.predict, X), alone, None]
        if X.shape == array.shape:
            peer = DecisionTreeClassifier(min_samples_leaf=2, random_state=1).fit(*training)
            jobs[1], jobs[4] = partial(peer.predict, X[:1]), partial(peer.predict, X)
        cells = [f"{seconds(job, 200) * 1e6:.0f}" if job else "" for job in jobs[:2]]
        cells += [f"{seconds(job, 3) * 1e3:.1f}" if job else "" for job in jobs[2:]]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

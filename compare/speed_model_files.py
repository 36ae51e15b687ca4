"""Time opening and writing the files of a 100-tree forest on 20,000 rows, which Weka trains first.

Run from the repository's root: python -m compare.speed_model_files
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.random_data import large_data
from wekabridge.models.files import load_model, save_model
from wekabridge.models.schemes import read_scheme
from wekabridge.models.training import train


def timed(title, path, job):
    """The quickest of three runs. CPU time leaves out Java's."""
    times = []
    for _ in range(3):
        started = time.perf_counter(), time.process_time()
        job(path)
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
    wall, cpu = min(times)
    print(f"{title:14}{wall:6.2f} s {cpu:6.2f} s of CPU {path.stat().st_size / 1e6:6.1f} MB")


def main():
    data = large_data(20_000)
    real = train(read_scheme("RandomForest"), data, "weka", keep=False)
    with tempfile.TemporaryDirectory() as folder:
        from_weka, own, for_weka = (Path(folder, name) for name in ("weka.model", "own.wbm", "own.model"))
        save_model(real, from_weka)
        opened = load_model(from_weka)
        gap = np.abs(opened.distributions(data) - real.distributions(data)).max()
        print(f"{sum(len(tree.nodes) for tree in opened.forest.trees)} nodes; largest gap from Weka {gap}")
        timed("open .model", from_weka, load_model)
        timed("write .wbm", own, lambda path: save_model(opened, path))
        timed("open .wbm", own, load_model)
        timed("write .model", for_weka, lambda path: save_model(opened, path))


if __name__ == "__main__":
    main()

"""Time `wekabridge convert` beside Weka's converters, from CSV to ARFF and back, as whole processes.

Run it on a quiet machine. It exits with 1 if a conversion changes the data, or if Weka's differs from it.
"""

import argparse
import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wekabridge as wb
from wekabridge.formats.conversion import convert
from wekabridge.jvm.installations import main_weka

COLUMNS = 20
BLOCK_ROWS = 5000
LABELS = ("setosa", "versicolor", "virginica", "other")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_gb: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} | {self.cpu_seconds:.2f} | {self.peak_gb:.2f}"


def generate(path: Path, megabytes: float, seed: int) -> None:
    """Numbers of six decimals, which is all that Weka writes, and a nominal class."""
    random = np.random.default_rng(seed)
    attributes = [*(wb.Attribute(f"x{i}") for i in range(COLUMNS)), wb.Attribute("y", "nominal", LABELS)]
    block = path.with_name("block.csv")
    with path.open("wb") as stream:
        while stream.tell() < megabytes * 1e6:
            cells = random.normal(size=(BLOCK_ROWS, COLUMNS + 1)).round(6)
            cells[:, -1] = random.integers(len(LABELS), size=BLOCK_ROWS)
            wb.write(wb.Dataset("data", attributes, cells), block)
            text = block.read_bytes()
            stream.write(text.partition(b"\n")[2] if stream.tell() else text)


def cost_of(command: list[str], output: Path, runs: int) -> Cost:
    """The quickest run of a command, whose standard output goes to `output`."""
    costs = []
    for _ in range(runs):
        with output.open("wb") as stream:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdout=stream, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"this failed: {' '.join(command)}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
        costs.append(Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak))
    return min(costs)


def ours(source: Path, target: Path, runs: int) -> Cost:
    command = [sys.executable, "-m", "wekabridge", "convert", str(source), str(target)]
    return cost_of(command, target.with_name("report.txt"), runs)


def wekas(source: Path, target: Path, runs: int) -> Cost:
    java = ["java", "-Xmx4g", "-cp", os.pathsep.join(map(str, main_weka().jars))]
    if source.suffix == ".csv":
        return cost_of([*java, "weka.core.converters.CSVLoader", str(source)], target, runs)
    command = [*java, "weka.core.converters.CSVSaver", "-i", str(source), "-o", str(target)]
    return cost_of(command, target.with_name("report.txt"), runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=100)
    parser.add_argument("--large", action="store_true", help="also time a file ten times the size, once")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("| Job | Seconds | CPU seconds | Peak GB | Against wekabridge on the first file |")
    print("| --- | --- | --- | --- | --- |")

    def print_line(job: str, cost: Cost, base: Cost) -> None:
        ratio = f"{cost.seconds / base.seconds:.1f}x, {cost.cpu_seconds / base.cpu_seconds:.1f}x CPU"
        print(f"| {job} | {cost} | {'' if cost is base else ratio} |", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        csv, arff, back = (Path(folder, name) for name in ("data.csv", "data.arff", "back.csv"))
        jobs, bases = {"CSV to ARFF": (csv, arff), "ARFF to CSV": (arff, back)}, {}
        generate(csv, args.megabytes, args.seed)
        wb.read(convert("iris", arff)[0].target)  # so that no timed run has to compile
        pairs = []
        for job, (source, target) in jobs.items():
            theirs, size = target.with_stem("weka"), f"{args.megabytes:g} MB"
            bases[job] = ours(source, target, args.runs)
            print_line(f"{job}, {size}", bases[job], bases[job])
            print_line(f"{job}, {size}, Weka", wekas(source, theirs, args.runs), bases[job])
            pairs.append((theirs, target))
        same = all(np.array_equal(wb.read(a).cells, wb.read(b).cells) for a, b in pairs)
        same &= filecmp.cmp(csv, back, shallow=False)
        if args.large:
            generate(csv, 10 * args.megabytes, args.seed)
            for job, (source, target) in jobs.items():
                print_line(f"{job}, {10 * args.megabytes:g} MB", ours(source, target, 1), bases[job])
            same &= filecmp.cmp(csv, back, shallow=False)
    print(f"\nThe same values as Weka, and the same bytes after the round trip: {'yes' if same else 'NO'}")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())

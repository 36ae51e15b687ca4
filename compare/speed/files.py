"""Reading, writing and converting files, beside liac-arff and Weka."""

import filecmp
import tempfile
from collections.abc import Iterator
from pathlib import Path

import arff
import numpy as np

import wekabridge as wb
from compare.speed.shapes import generated
from compare.speed.targets import PartError, Result, Settings, Target
from compare.speed.timing import ask_weka, cost_of, our_command, seconds, weka_command

_BLOCK_ROWS = 5000


def _liac(path: Path, copy: Path, sparse: bool) -> tuple[float, float]:
    def read() -> dict:
        return arff.loads(path.read_text(), return_type=arff.LOD if sparse else arff.DENSE)

    loaded = read()
    return seconds(read), seconds(lambda: copy.write_text(arff.dumps(loaded)))


def arff_files(settings: Settings) -> Iterator[Result]:
    cases = [("continuous", 150), ("continuous", 20_000), ("mixed", 20_000), ("sparse", 20_000)]
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "data.arff"), Path(folder, "copy.arff")
        for shape, rows in cases + ([("continuous", 1_000_000)] if settings.large else []):
            wb.write(generated(shape, rows, settings.seed), path)
            data = wb.read(path)
            ours = seconds(wb.read, path), seconds(wb.write, data, copy)
            peers = {
                Target.LIAC if rows > 150 else Target.ARFF_SMALL: (_liac(path, copy, shape == "sparse"), None)
            }
            if rows > 150:
                *theirs, table = ask_weka("read_and_write", str(path), str(copy))
                same = np.array_equal(table.matrix, data.matrix, equal_nan=True)
                peers[Target.ARFF_NUMERIC if shape == "continuous" else Target.ARFF_OTHER] = theirs, same
            for target, (theirs, same) in peers.items():
                for job, our, their in zip(("read", "write"), ours, theirs, strict=True):
                    yield Result(target, f"{job}, {rows:,} rows, {shape}", our, their, same)


def _file_costs(data: wb.Dataset, path: Path) -> dict[str, float]:
    wb.write(data, source := path.with_stem("source").with_suffix(".arff"))
    costs = {
        "write": seconds(wb.write, data, path),
        "read": seconds(wb.read, path),
        "`convert` from ARFF": cost_of(our_command("convert", source, path, "--overwrite")).seconds,
        "size": path.stat().st_size / 1e9,
    }
    back = wb.read(path)
    if back.attributes != data.attributes or (back.cells != data.cells).nnz:
        raise PartError(f"the sparse data changed on its way to {path.name} and back")
    return costs


def sparse_parquet(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:

        def costs(shape: str, rows: int, extension: str) -> dict[str, float]:
            return _file_costs(generated(shape, rows, settings.seed), Path(folder, f"data.{extension}"))

        for shape, rows in (("20,000 sparse columns", 3000), ("50,000 sparse columns", 50_000)):
            ours, in_arff = costs(shape, rows, "parquet"), costs(shape, rows, "arff")
            for job in ours:
                yield Result(Target.PARQUET_ARFF, f"{job}, {rows:,} rows, {shape}", ours[job], in_arff[job])
        for job, narrow in costs("5,000 sparse columns", 50_000, "parquet").items():  # as many stored cells
            yield Result(Target.PARQUET, job, ours[job], 2 * narrow)


def model_files(settings: Settings) -> Iterator[Result]:
    data = generated("continuous", 20_000, settings.seed)
    real = wb.RandomForest(backend="weka").fit(data)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "forest.model"), Path(folder, "forest.wbm")
        wb.save(real, paths[0])
        wb.save(wb.load(paths[0]), paths[1])
        theirs = ask_weka("open_model", str(paths[0]))
        for path in paths:
            same = np.array_equal(wb.load(path).predict_proba(data), real.predict_proba(data))
            yield Result(Target.MODEL_FILE, f"100 trees, {path.suffix}", seconds(wb.load, path), theirs, same)


def _write_csv(path: Path, megabytes: int, seed: int) -> None:
    """Numbers of six decimals, which is all that Weka writes, and a nominal class."""
    header, random, block = (
        generated("continuous", 150, seed),
        np.random.default_rng(seed),
        path.with_stem("block"),
    )
    with path.open("wb") as stream:
        while stream.tell() < megabytes * 1e6:
            cells = random.normal(size=(_BLOCK_ROWS, len(header.attributes))).round(6)
            cells[:, -1] = random.integers(len(header.class_attribute.values), size=_BLOCK_ROWS)
            wb.write(wb.Dataset("data", header.attributes, cells), block)
            stream.write(block.read_bytes().partition(b"\n")[2] if stream.tell() else block.read_bytes())


def convert(settings: Settings) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        csv, middle, back = (Path(folder, name) for name in ("data.csv", "data.arff", "back.csv"))
        jobs, bases = {"CSV to ARFF": (csv, middle), "ARFF to CSV": (middle, back)}, {}
        _write_csv(csv, 100, settings.seed)
        for job, (source, target) in jobs.items():
            bases[job], wekas = cost_of(our_command("convert", source, target)), target.with_stem("weka")
            if source == csv:
                theirs = cost_of(weka_command("weka.core.converters.CSVLoader", source), wekas)
            else:
                theirs = cost_of(weka_command("weka.core.converters.CSVSaver", "-i", source, "-o", wekas))
            ours = wb.read(target)
            same = np.array_equal(wb.read(wekas, like=ours).cells, ours.cells)
            yield Result(Target.CONVERT, job, bases[job].seconds, theirs.seconds, same)
        if settings.large:
            _write_csv(csv, 1000, settings.seed)
            for job, (source, target) in jobs.items():
                cost = cost_of(our_command("convert", source, target))
                yield Result(Target.CONVERT_ROWS, job, cost.seconds, 12 * bases[job].seconds)
                yield Result(Target.CONVERT_MEMORY, job, cost.peak_gb, 3.0)
        if not filecmp.cmp(csv, back, shallow=False):
            raise PartError("the CSV file changed on its way to ARFF and back")

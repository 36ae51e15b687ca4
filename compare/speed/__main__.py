"""Time wekabridge beside its peers, and check in the same run that the results are Weka's.

Run it on a quiet machine. It exits with 1 if a result differs from Weka's, or if a part fails.
"""

import argparse
import sys
from pathlib import Path

import wekabridge as wb
from compare.speed import (
    commands,
    files,
    filter_commands,
    filtering,
    fitting,
    forests,
    learners,
    memory,
    parallel,
    predicting,
    summary,
)
from compare.speed.peers import absent_peers
from compare.speed.targets import PartError, Settings, Target

PARTS = {
    "trees": fitting.trees,
    "forests": forests.forests,
    "fit": fitting.fit,
    "estimators": fitting.estimators,
    "learners": learners.learners,
    "learners-on-arrays": learners.learners_on_arrays,
    "small": fitting.small,
    "growth": fitting.growth,
    "predict": predicting.predict,
    "cores": parallel.cores,
    "experiment": parallel.experiment,
    "pca": fitting.pca,
    "filters": filtering.filters,
    "selection": filtering.selection,
    "words": filtering.words,
    "transformers": filtering.transformers,
    "backend": fitting.backend,
    "arff": files.arff_files,
    "parquet": files.sparse_parquet,
    "models": files.model_files,
    "convert": files.convert,
    "commands": commands.commands,
    "tree-commands": commands.tree_commands,
    "learner-commands": commands.learner_commands,
    "filter-commands": filter_commands.filter_commands,
    "first-use": commands.first_use,
    "memory": memory.memory,
    "export": commands.exported_start,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m compare.speed", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS)
    )
    parser.add_argument("--large", action="store_true", help="add 1,000,000 rows and a file of 1 GB")
    parser.add_argument("--seed", type=int, default=1, help="of the generated data")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the ratios, as SVG or PNG")
    args = parser.parse_args()

    for learner in fitting.LEARNERS:  # so that no long timing includes compiling
        wb.evaluate(learner, wb.example("labor"), filter="PCA")
    results, failures = [], []
    print(summary.DETAIL_HEADING)
    for part in args.only:
        try:
            for result in PARTS[part](Settings(args.seed, args.large)):
                results.append(result)
                print(summary.detail(result), flush=True)
        except PartError as error:
            failures.append(f"The part {part} ended early: {error}")
    print(f"\n{summary.table(results)}")
    for peer in absent_peers() if "forests" in args.only else ():
        rows = "; ".join(target.work for target in Target if target.peer == peer)
        print(f'\n{peer} is not installed, so these are left out: {rows}. Run: pip install -e ".[peers]"')
    if args.chart:
        summary.draw(results, args.chart)
    checked = [result.same for result in results if result.same is not None]
    print(f"\nThe same as Weka in {sum(checked)} of the {len(checked)} results that were checked.")
    for failure in failures:
        print(failure)
    return 0 if all(checked) and not failures else 1


if __name__ == "__main__":
    sys.exit(main())

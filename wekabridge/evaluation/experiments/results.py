"""A finished experiment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.core.parsing import as_chain
from wekabridge.evaluation.experiments.cells import Cell
from wekabridge.evaluation.experiments.measures import measure_named
from wekabridge.evaluation.experiments.tables import Table, tabulate
from wekabridge.phrases import count_text

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Experiment:
    """`rows` has a row for each data set, with a cell for each scheme."""

    rows: tuple[tuple[Cell, ...], ...]
    runs: int
    folds: int

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def failures(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.error is not None]

    @property
    def usual_measures(self) -> list[str]:
        """Accuracy if some class is nominal, and correlation and error if some class is numeric."""
        found = {name for cell in self.cells for name in cell.figures}
        if "correlation" not in found:
            return ["percent_correct"]
        nominal = ["percent_correct"] if "percent_correct" in found else []
        return [*nominal, "correlation", "root_mean_squared_error"]

    def table(self, measure: str | None = None, *, baseline: int = 0, significance: float = 0.05) -> Table:
        """One measure's table. Data sets with the wrong type of class are left out, unless all have it."""
        name = self.usual_measures[0] if measure is None else measure_named(measure)
        rows = [
            row
            for row in self.rows
            if any(name in cell.figures for cell in row) or not any(cell.figures for cell in row)
        ]
        return tabulate(rows or self.rows, name, baseline, significance)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each fold of each cell that did not fail. Runs and folds count from 1."""
        import pandas as pd

        run, fold = np.indices((self.runs, self.folds)).reshape(2, -1) + 1
        frames = [
            pd.DataFrame(
                {"dataset": c.dataset, "scheme": c.scheme, "backend": c.backend, "run": run, "fold": fold}
                | {name: c.values(name) for name in c.figures}
            )
            for c in self.cells
            if c.figures
        ]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

    def text(self, tables: Sequence[Table]) -> str:
        """The protocol, the tables, the schemes in full, and what failed."""
        key = [
            f"({number}) {as_chain(cell.scheme)}"
            + (f", by Weka {cell.weka_version}" if cell.weka_version else "")
            for number, cell in enumerate(self.rows[0], 1)
        ]
        protocol = f"{count_text(self.runs, 'run')} of {self.folds}-fold cross-validation"
        parts = [protocol, *map(str, tables), "\n".join(key), self.failure_text()]
        return "\n\n".join(filter(None, parts))

    def failure_text(self) -> str:
        return "\n".join(f"{cell.label} failed on {cell.dataset}: {cell.error}" for cell in self.failures)

    def __str__(self) -> str:
        return self.text([self.table(measure) for measure in self.usual_measures])

    def __repr__(self) -> str:
        return f"<Experiment: {len(self.rows)} data sets, {len(self.rows[0])} schemes, {self.runs} runs>"

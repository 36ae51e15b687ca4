"""Training NBTree."""

from collections.abc import Sequence

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.javalike.random import generator
from wekabridge.trees.columns import Columns
from wekabridge.trees.growth import Growth, grown_tree, new_growth, run
from wekabridge.trees.j48.settings import Settings
from wekabridge.trees.j48.splitting import new_candidates
from wekabridge.trees.nbtree.bayes import Bayes
from wekabridge.trees.nbtree.fitting import new_fitting
from wekabridge.trees.nbtree.grower import STATE, Search, grow
from wekabridge.trees.ranking import rank_columns
from wekabridge.trees.rows import Rows, new_rows
from wekabridge.trees.sums import EPSILON
from wekabridge.trees.tree import NODE, Tree

# NBTree takes from J48 only whether an attribute can be tested, and at which threshold.
_AS_J48 = Settings(
    min_weight=2.0,
    binary_splits=False,
    mdl_correction=True,
    actual_split_points=False,
    collapse=False,
    prune=False,
    subtree_raising=False,
    confidence=0.0,
    z=0.0,
)


def joined(models: Sequence[Bayes]) -> Bayes:
    """The models of a tree's nodes, end to end."""
    sizes = np.concatenate([[0], *(np.diff(model.starts) for model in models)])
    cuts, counts = [model.cuts for model in models], [model.counts for model in models]
    return Bayes(np.cumsum(sizes), np.concatenate(cuts), np.concatenate(counts))


def train_nbtree(data: Dataset) -> tuple[Tree, Bayes]:
    columns, _ = rank_columns(data)
    members = np.flatnonzero(~np.isnan(columns.target))
    fitting = new_fitting(columns, data.weights)
    search = Search(
        state=np.zeros(1, STATE),
        trial=np.zeros(1, NODE),
        class_index=data.class_index,
        seeded=generator(1),
        random=generator(1),
        fitting=fitting,
        candidates=new_candidates(columns, fitting.terms._replace(floor=EPSILON, whole=False)),
        settings=_AS_J48,
    )
    models: dict[int, Bayes] = {}

    def step(growth: Growth, rows: Rows, columns: Columns) -> bool:
        search.state["fitted"] = -1
        done = grow(growth, rows, columns, search)
        if (node := search.state["fitted"].item()) >= 0:
            starts, cuts, counts = fitting.bayes
            models[node] = Bayes(starts.copy(), cuts[: starts[-1]].copy(), counts[: starts[-1]].copy())
        return done

    growth = run(step, new_growth(columns, len(members)), new_rows(columns, members, data.weights), columns)
    tree = grown_tree(growth)._replace(shares_first=True)
    tree.nodes["divisor"] = 1.0
    return tree, joined([models[node] for node in range(len(tree.nodes))])

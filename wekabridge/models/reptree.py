"""REPTree's options and native model."""

from dataclasses import dataclass

from wekabridge.data.dataset import Dataset
from wekabridge.models.native import TreeModel
from wekabridge.models.options import Options, at_least, decimals_option, option
from wekabridge.trees.printer import Spelling
from wekabridge.trees.reptree.estimates import RepTree
from wekabridge.trees.reptree.learner import train_reptree
from wekabridge.trees.reptree.text import reptree_spelling, reptree_text
from wekabridge.trees.requirements import Accepts


@dataclass(kw_only=True, eq=False, repr=False)
class REPTreeOptions(Options):
    learner = "REPTree"

    min_samples_leaf: int = option("-M", 2, "Weight that two branches must reach.", allowed=at_least(0))
    min_variance: float = option(
        "-V", 0.001, "Numeric class: a leaf varies less than this share of the root."
    )
    pruning_folds: int = option("-N", 3, "One fold of this many is held out.", allowed=at_least(2))
    random_state: int = option("-S", 1, "Seed.")
    max_depth: int = option("-L", -1, "Greatest depth; 0 is a lone leaf, and -1 no limit.", floor=-1)
    unpruned: bool = option("-P", False, "Grow on all the rows, and do not prune.")
    initial_count: float = option("-I", 0.0, "Added to each class weight of a leaf.", allowed=at_least(0))
    spread_initial_count: bool = option("-R", False, "Divide `-I` among the classes.")
    decimals: int = decimals_option()


class REPTreeModel(TreeModel[REPTreeOptions]):
    options_type = REPTreeOptions
    accepts = Accepts(numeric_class=True, attributes_without_labels=False)

    def _train(self, data: Dataset) -> None:
        self.tree, self.held_out = self._with_options(train_reptree, data)

    def spelling(self) -> Spelling:
        return self._with_options(reptree_spelling, RepTree(self.tree, self.held_out), self.header)

    def text(self) -> str:
        return self._with_options(reptree_text, RepTree(self.tree, self.held_out), self.header)

"""NBTree's native model. It has no options."""

from dataclasses import dataclass

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.models.native import TreeModel
from wekabridge.models.options import Options
from wekabridge.trees.nbtree.learner import train_nbtree
from wekabridge.trees.nbtree.predictor import bayes_answers
from wekabridge.trees.nbtree.text import nbtree_spelling, nbtree_text
from wekabridge.trees.printer import Spelling


@dataclass(kw_only=True, eq=False, repr=False)
class NBTreeOptions(Options):
    learner = "NBTree"


class NBTreeModel(TreeModel[NBTreeOptions]):
    options_type = NBTreeOptions

    def _train(self, data: Dataset) -> None:
        self.tree, self.bayes = train_nbtree(data)

    def distributions(self, data: Dataset) -> Floats:
        return bayes_answers(self.tree, self.bayes, self.header, data.matrix)

    def spelling(self) -> Spelling:
        return nbtree_spelling(self.tree)

    def text(self) -> str:
        return nbtree_text(self.tree, self.bayes, self.header)

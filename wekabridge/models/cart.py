"""SimpleCart's options and native model."""

from dataclasses import dataclass

from wekabridge.data.dataset import Dataset
from wekabridge.models.native import TreeModel
from wekabridge.models.options import Options, at_least, option
from wekabridge.trees.cart.learner import train_cart
from wekabridge.trees.cart.text import cart_spelling, cart_text
from wekabridge.trees.printer import Spelling
from wekabridge.trees.requirements import Accepts


@dataclass(kw_only=True, eq=False, repr=False)
class SimpleCartOptions(Options):
    learner = "SimpleCart"

    random_state: int = option("-S", 1, "Seed of the pruning folds.")
    min_samples_leaf: float = option("-M", 2.0, "Rows that both branches must hold.", allowed=at_least(0))
    pruning_folds: int = option("-N", 5, "Folds that choose how far to prune.", allowed=at_least(2))
    unpruned: bool = option("-U", False, "Do not prune.")
    heuristic: bool = option("-H", True, "Order many labels instead of trying every subset of them.")
    one_standard_error: bool = option("-A", False, "Take the smallest tree within one standard error.")
    pruning_share: float = option(
        "-C",
        1.0,
        "Share of the rows in the pruning folds.",
        allowed=(lambda c: 0 < c <= 1, "above 0 and at most 1"),
    )


class SimpleCartModel(TreeModel[SimpleCartOptions]):
    options_type = SimpleCartOptions
    accepts = Accepts(dates=False, missing_class=False, attribute_weights=True)

    def _train(self, data: Dataset) -> None:
        self.tree = self._with_options(train_cart, data)

    def spelling(self) -> Spelling:
        return cart_spelling(self.tree, self.header)

    def text(self) -> str:
        return cart_text(self.tree, self.header)

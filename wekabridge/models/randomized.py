"""The options and native models of RandomTree and RandomForest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wekabridge.arrays import Floats
from wekabridge.data.dataset import Dataset
from wekabridge.metrics.figures import measure
from wekabridge.metrics.text import summary_text
from wekabridge.models.native import NativeModel, TreeModel
from wekabridge.models.options import Options, at_least, decimals_option, never, option
from wekabridge.threads import thread_count
from wekabridge.trees.printer import Spelling
from wekabridge.trees.randomized.forest import forest_answers, train_forest
from wekabridge.trees.randomized.learner import TreeOptions, train_random_tree
from wekabridge.trees.randomized.text import importance_text, random_tree_spelling, random_tree_text
from wekabridge.trees.requirements import Accepts
from wekabridge.trees.tree import Tree

_ACCEPTS = Accepts(numeric_class=True, attributes_without_labels=False)


@dataclass(kw_only=True, eq=False, repr=False)
class RandomTreeOptions(Options):
    learner = "RandomTree"

    max_features: int = option("-K", 0, "Attributes tried at each node; 0 is log2 of their number, plus 1.")
    min_samples_leaf: float = option(
        "-M", 1.0, "A node lighter than twice this is a leaf.", allowed=at_least(0)
    )
    min_variance: float = option(
        "-V", 0.001, "Numeric class: a leaf varies less than this share of the root."
    )
    random_state: int = option("-S", 1, "Seed.")
    max_depth: int = option("-depth", 0, "Greatest depth; 0 is no limit.", always_shown=never, floor=0)
    backfit_folds: int = option(
        "-N",
        0,
        "Hold out one fold of this many to estimate the leaves; 0 is none.",
        allowed=(lambda n: n == 0 or n >= 2, "0, or at least 2"),
        always_shown=never,
    )
    allow_unclassified: bool = option("-U", False, "An empty leaf gives no prediction.")
    break_ties_randomly: bool = option("-B", False, "Of equal attributes take the first drawn.")
    decimals: int = decimals_option()


@dataclass(kw_only=True, eq=False, repr=False)
class _BaggingOptions(Options):
    bag_percent: int = option(
        "-P",
        100,
        "Size of each bag, in percent of the rows.",
        allowed=(lambda p: 0 < p <= 100, "from 1 to 100"),
    )
    oob_score: bool = option("-O", False, "Score each row by the trees that did not see it.")
    print_trees: bool = option("-print", False, "Print every tree.")
    print_importance: bool = option("-attribute-importance", False, "Print each attribute's mean gain.")
    n_estimators: int = option("-I", 100, "Number of trees.", allowed=at_least(1))
    n_jobs: int = option(
        "-num-slots",
        1,
        "Threads; 0 or -1 is all cores. The result does not depend on it.",
        allowed=at_least(-1),
        floor=0,
    )


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForestOptions(RandomTreeOptions, _BaggingOptions):
    learner = "RandomForest"


class RandomTreeModel(TreeModel[RandomTreeOptions]):
    options_type = RandomTreeOptions
    accepts = _ACCEPTS

    def _train(self, data: Dataset) -> None:
        self.tree = train_random_tree(data, self._with_options(TreeOptions), self.options.random_state)

    def spelling(self) -> Spelling:
        return self._with_options(random_tree_spelling, self.tree, self.header)

    def text(self) -> str:
        return self._with_options(random_tree_text, self.tree, self.header)


class RandomForestModel(NativeModel[RandomForestOptions]):
    options_type = RandomForestOptions
    accepts = _ACCEPTS
    member_scheme = ""  # from Weka's model file, which may name options that only Weka has

    def _train(self, data: Dataset) -> None:
        self.forest, answers = self._with_options(
            train_forest, data, self._with_options(TreeOptions), self._threads()
        )
        self.out_of_bag = None
        if answers is not None:
            answered = np.flatnonzero(
                answers.any(axis=1) if answers.shape[1] > 1 else ~np.isnan(answers[:, 0])
            )
            self.out_of_bag = measure([(data, data.take(answered), answers[answered])])

    def _threads(self) -> int:
        return thread_count(self.options.n_jobs)

    def distributions(self, data: Dataset) -> Floats:
        return forest_answers(self.forest.trees, data.matrix, self._threads())

    def members(self) -> Iterator[tuple[Tree, Spelling]]:
        return (
            (tree, self._with_options(random_tree_spelling, tree, self.header)) for tree in self.forest.trees
        )

    def text(self) -> str:
        return self._text(self.options.print_trees)

    def full_text(self) -> str:
        return self._text(True)

    def _text(self, with_trees: bool) -> str:
        member = RandomTreeOptions(
            **{name: getattr(self.options, name) for name, _ in RandomTreeOptions.declared()}
        )
        flags = member.flags
        flags.insert(len(flags) - 2 * ("-num-decimal-places" in flags), "-do-not-check-capabilities")
        text = f"RandomForest\n\nBagging with {len(self.forest.trees)} iterations and base learner\n\n"
        text += self.member_scheme or " ".join([member.classname, *flags])
        if with_trees:
            trees = (self._with_options(random_tree_text, tree, self.header) for tree in self.forest.trees)
            text += "All the base classifiers: \n\n" + "".join(f"{tree}\n\n" for tree in trees)
        if self.out_of_bag:
            text += f"\n\n*** Out-of-bag estimates ***\n\n{summary_text(self.out_of_bag)}"
        if self.options.print_importance:
            text += f"\n\n{importance_text(self.forest, self.header, self.options.decimals)}"
        return text

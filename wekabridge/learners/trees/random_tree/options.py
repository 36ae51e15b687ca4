"""RandomTree's options, which RandomForest has too."""

from dataclasses import dataclass

from wekabridge.core.fitting import Learner
from wekabridge.core.options import at_least, decimals_option, never, option, seed_option
from wekabridge.data.requirements import Accepts


@dataclass(frozen=True, kw_only=True)
class RandomTreeOptions(Learner):
    classname = "weka.classifiers.trees.RandomTree"
    accepts = Accepts(numeric_class=True, attributes_without_labels=False)
    lacking_in_3_6 = ("-V",)
    seeded_by_row_text = True
    writes_weka_file = True
    weka_faults = (("Can't normalize", "a row reaches a random tree's leaf of weight zero"),)

    max_features: int = option(
        "-K",
        0,
        "Attributes tried at each node; 0 is log2 of their number, plus 1.",
        java="m_KValue",
        fuzz=(-1, 1, 2, 3, 99),
    )
    min_samples_leaf: float = option(
        "-M",
        1.0,
        "A node lighter than twice this is a leaf.",
        allowed=at_least(0),
        java="m_MinNum",
        fuzz=(0, 0.5, 1, 1, 3, 3.5, 5, 30),
    )
    min_variance: float = option(
        "-V",
        0.001,
        "Numeric class: a leaf varies less than this share of the root.",
        java="m_MinVarianceProp",
        fuzz=(0, 1e-9, 0.05, 0.5, 2),
    )
    random_state: int = seed_option(java="m_randomSeed")
    max_depth: int = option(
        "-depth",
        0,
        "Greatest depth; 0 is no limit.",
        always_shown=never,
        floor=0,
        java="m_MaxDepth",
        fuzz=(0, 1, 2, 3, 6),
    )
    backfit_folds: int = option(
        "-N",
        0,
        "Hold out one fold of this many to estimate the leaves; 0 is none.",
        allowed=(lambda n: n == 0 or n >= 2, "0, or at least 2"),
        always_shown=never,
        java="m_NumFolds",
        fuzz=(2, 3, 5),
    )
    allow_unclassified: bool = option(
        "-U", False, "An empty leaf gives no prediction.", java="m_AllowUnclassifiedInstances"
    )
    break_ties_randomly: bool = option(
        "-B", False, "Of equal attributes take the first drawn.", java="m_BreakTiesRandomly"
    )
    decimals: int = decimals_option()

    def attributes_tried(self, n_inputs: int) -> int:
        return min(self.max_features, n_inputs) if self.max_features > 0 else n_inputs.bit_length()

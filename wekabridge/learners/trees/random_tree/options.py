"""RandomTree's options, which RandomForest has too."""

from wekabridge.core.options import decimals_option, never, option, seed_option
from wekabridge.data.requirements import Accepts
from wekabridge.learners.trees.scheme import TreeLearner, depth_option, leaf_weight_option, variance_option


class RandomTreeOptions(TreeLearner):
    classname = "weka.classifiers.trees.RandomTree"
    path_to_header = ("m_Info",)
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
    min_samples_leaf: float = leaf_weight_option(1.0, "A node lighter than twice this is a leaf.", "m_MinNum")
    min_variance: float = variance_option()
    random_state: int = seed_option(java="m_randomSeed")
    max_depth: int = depth_option("-depth", 0, "Greatest depth; 0 is no limit.", always_shown=never)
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

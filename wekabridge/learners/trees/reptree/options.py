"""REPTree's options."""

from dataclasses import dataclass
from typing import Self

from wekabridge.core.files.weka_file import WekaFile
from wekabridge.core.fitting import Learner
from wekabridge.core.options import at_least, decimals_option, option, seed_option
from wekabridge.data.requirements import Accepts
from wekabridge.javalike.serialization.objects import Object


@dataclass(frozen=True, kw_only=True)
class REPTreeOptions(Learner):
    classname = "weka.classifiers.trees.REPTree"
    accepts = Accepts(numeric_class=True, attributes_without_labels=False)
    lacking_in_3_6 = ("-I",)

    min_samples_leaf: int = option(
        "-M",
        2,
        "Weight that two branches must reach.",
        allowed=at_least(0),
        java="m_MinNum",
        fuzz=(0, 1, 1, 3, 5, 30),
    )
    min_variance: float = option(
        "-V",
        0.001,
        "Numeric class: a leaf varies less than this share of the root.",
        java="m_MinVarianceProp",
        fuzz=(0, 1e-9, 0.05, 0.5, 2),
    )
    pruning_folds: int = option(
        "-N",
        3,
        "One fold of this many is held out.",
        allowed=at_least(2),
        java="m_NumFolds",
        fuzz=(2, 3, 4, 7),
    )
    random_state: int = seed_option()
    max_depth: int = option(
        "-L",
        -1,
        "Greatest depth; 0 is a lone leaf, and -1 no limit.",
        floor=-1,
        java="m_MaxDepth",
        fuzz=(0, 1, 2, 3, 6),
    )
    unpruned: bool = option("-P", False, "Grow on all the rows, and do not prune.", java="m_NoPruning")
    initial_count: float = option(
        "-I",
        0.0,
        "Added to each class weight of a leaf.",
        allowed=at_least(0),
        java="m_InitialCount",
        fuzz=(0.01, 0.7, 1, 20),
    )
    spread_initial_count: bool = option(
        "-R", False, "Divide `-I` among the classes.", java="m_SpreadInitialCount"
    )
    decimals: int = decimals_option()

    @classmethod
    def from_java(cls, java: Object, file: WekaFile) -> Self:
        values = file.option_values(cls, java)
        values["min_samples_leaf"] = int(values["min_samples_leaf"])
        return cls(**values)

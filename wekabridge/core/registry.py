"""Every learner and filter. Adding one takes a folder and a line here; nothing is imported until it is used.

The folder has `scheme.py` with the class `NameScheme`, and `estimator.py` with `Name`.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """Weka's class, and the folder that implements it."""

    classname: str
    folder: str
    regressor: bool = False  # whether there is a `NameRegressor` too
    alias: str = ""  # in option strings
    own_name: str = ""  # in Python and in .wbm files, if it is not the class's
    public: bool = True  # whether its estimators are in `wekabridge`

    @property
    def name(self) -> str:
        return self.own_name or self.classname.rpartition(".")[2]

    @property
    def scheme_type(self) -> Any:
        return getattr(import_module(f"wekabridge.{self.folder}.scheme"), f"{self.name}Scheme")

    @property
    def estimator_names(self) -> list[str]:
        regressors = [f"{self.name.removesuffix('Classifier')}Regressor"] if self.regressor else []
        return [self.name, *regressors] if self.public else []

    @property
    def estimator_types(self) -> list[Any]:
        """The classifier or transformer, and then any regressor."""
        module = import_module(f"wekabridge.{self.folder}.estimator")
        return [getattr(module, name) for name in self.estimator_names]


LEARNERS = (
    Entry("weka.classifiers.trees.J48", "learners.trees.j48"),
    Entry("weka.classifiers.trees.SimpleCart", "learners.trees.simple_cart"),
    Entry("weka.classifiers.trees.RandomTree", "learners.trees.random_tree", regressor=True),
    Entry("weka.classifiers.trees.RandomForest", "learners.trees.random_forest", regressor=True),
    Entry("weka.classifiers.trees.REPTree", "learners.trees.reptree", regressor=True),
    Entry("weka.classifiers.trees.NBTree", "learners.trees.nbtree"),
    Entry("weka.classifiers.rules.ZeroR", "learners.rules.zero_r", regressor=True),
    Entry("weka.classifiers.meta.Bagging", "learners.meta.bagging", regressor=True),
    Entry(
        "weka.classifiers.meta.FilteredClassifier",
        "learners.meta.filtered",
        own_name="Reseeding",
        public=False,
    ),
    BEHIND_FILTER := Entry("wekabridge.FilteredClassifier", "learners.meta.filtered"),
)
FILTERS = (
    Entry("weka.filters.unsupervised.attribute.PrincipalComponents", "filters.pca", alias="PCA"),
    Entry("wekabridge.RMPOD", "filters.rmpod"),
    Entry("weka.filters.unsupervised.attribute.RandomProjection", "filters.random_projection"),
    Entry("weka.filters.unsupervised.attribute.Remove", "filters.remove"),
)
# These open from Weka's model files, but only real Weka fits them.
READ_ONLY_FILTERS = (
    Entry(
        "weka.filters.unsupervised.attribute.ReplaceMissingValues", "filters.replace_missing", public=False
    ),
    Entry("weka.filters.unsupervised.attribute.Discretize", "filters.discretize", public=False),
    Entry("weka.filters.supervised.attribute.Discretize", "filters.discretize", public=False),
)
NATIVE = {"learner": LEARNERS, "filter": FILTERS}
IN_WEKA = {
    "learner": Entry("", "learners.real_weka", regressor=True, own_name="WekaClassifier"),
    "filter": Entry("", "filters.real_weka", own_name="WekaFilter"),
}
IN_SCIKIT_LEARN = Entry("", "learners.scikit_learn", own_name="ScikitLearn", public=False)

ENTRIES = (*LEARNERS, *FILTERS, *READ_ONLY_FILTERS, *IN_WEKA.values(), IN_SCIKIT_LEARN)
BY_NAME = {entry.name: entry for entry in ENTRIES}


def _entries_of(scheme: object) -> list[Entry]:
    names = (kind.__name__.removesuffix("Scheme") for kind in type(scheme).__mro__)
    return [BY_NAME[name] for name in names if name in BY_NAME]


def entry_of(scheme: object) -> Entry:
    """The entry of a scheme's class, or else of the nearest class that it derives from."""
    return _entries_of(scheme)[0]


def estimator_entry_of(scheme: object) -> Entry:
    """The nearest entry whose folder has an estimator."""
    return next(e for own in _entries_of(scheme) for e in ENTRIES if e.public and e.folder == own.folder)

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
    module: str = "scheme"
    stands_in_for: tuple[str, ...] = ()  # other classes whose saved models it predicts as
    only_opens: bool = False  # from Weka's files, and is never fitted natively
    trial_flags: str = ""  # for `compare --all`, if the defaults would show little
    rehearsal_flags: str = ""  # for `setup --compile`, if no option alone leads to one of its kernels

    @property
    def name(self) -> str:
        return self.own_name or self.classname.rpartition(".")[2]

    @property
    def spellings(self) -> list[str]:
        """The full names of which any ending stands for it, such as `supervised.Discretize`."""
        package, _, name = self.classname.rpartition(".")
        packages = package, package.removesuffix(".attribute").removesuffix(".instance")
        names = filter(None, [name, self.alias, self.name if self.public else ""])
        return [f"{each}.{short}" for short in names for each in packages]

    @property
    def scheme_type(self) -> Any:
        return getattr(import_module(f"wekabridge.{self.folder}.{self.module}"), f"{self.name}Scheme")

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
    Entry("weka.classifiers.trees.DecisionStump", "learners.trees.decision_stump", regressor=True),
    Entry("weka.classifiers.trees.M5P", "learners.trees.m5p"),
    Entry("weka.classifiers.rules.ZeroR", "learners.rules.zero_r", regressor=True),
    Entry("weka.classifiers.rules.OneR", "learners.rules.one_r"),
    Entry("weka.classifiers.rules.JRip", "learners.rules.jrip"),
    Entry("weka.classifiers.rules.PART", "learners.rules.part"),
    Entry("weka.classifiers.rules.M5Rules", "learners.rules.m5_rules"),
    Entry("weka.classifiers.bayes.NaiveBayes", "learners.bayes.naive_bayes"),
    Entry("weka.classifiers.bayes.NaiveBayesUpdateable", "learners.bayes.naive_bayes", trial_flags="-K"),
    Entry(
        "weka.classifiers.bayes.NaiveBayesMultinomial",
        "learners.bayes.multinomial",
        stands_in_for=("weka.classifiers.bayes.NaiveBayesMultinomialUpdateable",),
    ),
    Entry("weka.classifiers.lazy.IBk", "learners.lazy.ibk", regressor=True, rehearsal_flags="-K 3 -X"),
    Entry("weka.classifiers.functions.Logistic", "learners.functions.logistic"),
    Entry("weka.classifiers.functions.SMO", "learners.functions.smo"),
    Entry("weka.classifiers.functions.MultilayerPerceptron", "learners.functions.perceptron", regressor=True),
    Entry("weka.classifiers.functions.LinearRegression", "learners.functions.linear_regression"),
    Entry("weka.classifiers.meta.AdaBoostM1", "learners.meta.adaboost"),
    Entry(
        "weka.classifiers.meta.CostSensitiveClassifier",
        "learners.meta.cost_sensitive",
        trial_flags='-cost-matrix "[0 1; 5 0]" -W J48',
    ),
    Entry(
        "weka.classifiers.meta.Vote",
        "learners.meta.vote",
        regressor=True,
        trial_flags="-B J48 -B NaiveBayes -B OneR",
    ),
    Entry("weka.classifiers.meta.Bagging", "learners.meta.bagging", regressor=True),
    Entry("weka.classifiers.meta.AttributeSelectedClassifier", "learners.meta.attribute_selected"),
    Entry("weka.classifiers.misc.InputMappedClassifier", "learners.meta.input_mapped", regressor=True),
    Entry(
        "weka.classifiers.meta.FilteredClassifier",
        "learners.meta.filtered",
        own_name="Reseeding",
        public=False,
    ),
    BEHIND_FILTER := Entry("wekabridge.FilteredClassifier", "learners.meta.filtered"),
)
_UNSUPERVISED, _SUPERVISED = "weka.filters.unsupervised.attribute", "weka.filters.supervised.attribute"
_PASS_NEW_ROWS = (
    "weka.filters.AllFilter",
    *(
        f"weka.filters.unsupervised.instance.{name}"
        for name in ("Randomize", "RemoveDuplicates", "RemovePercentage", "Resample")
    ),
)
# Of two that share a short name, it stands for the first.
FILTERS = (
    Entry(
        f"{_UNSUPERVISED}.Remove",
        "filters.remove",
        stands_in_for=tuple(f"{_UNSUPERVISED}.{name}" for name in ("RemoveByName", "RemoveType", "Reorder")),
    ),
    Entry(f"{_UNSUPERVISED}.RemoveUseless", "filters.remove_useless"),
    Entry(f"{_UNSUPERVISED}.ReplaceMissingValues", "filters.replace_missing"),
    Entry(f"{_UNSUPERVISED}.Normalize", "filters.normalize"),
    Entry(f"{_UNSUPERVISED}.Standardize", "filters.standardize"),
    Entry(f"{_UNSUPERVISED}.NominalToBinary", "filters.nominal_to_binary"),
    Entry(
        f"{_SUPERVISED}.NominalToBinary", "filters.nominal_to_binary", own_name="SupervisedNominalToBinary"
    ),
    Entry(f"{_UNSUPERVISED}.Discretize", "filters.discretize"),
    Entry(f"{_SUPERVISED}.Discretize", "filters.discretize", own_name="SupervisedDiscretize"),
    Entry(f"{_UNSUPERVISED}.NumericToNominal", "filters.numeric_to_nominal"),
    Entry(f"{_UNSUPERVISED}.StringToNominal", "filters.string_to_nominal"),
    Entry(f"{_UNSUPERVISED}.StringToWordVector", "filters.word_vector"),
    Entry("weka.filters.supervised.instance.Resample", "filters.resample"),
    Entry("weka.filters.supervised.instance.SpreadSubsample", "filters.spread_subsample"),
    Entry("weka.filters.supervised.instance.ClassBalancer", "filters.class_balancer"),
    Entry("weka.filters.supervised.instance.SMOTE", "filters.smote"),
    Entry(f"{_SUPERVISED}.AttributeSelection", "filters.selection"),
    Entry(f"{_UNSUPERVISED}.PrincipalComponents", "filters.pca", alias="PCA"),
    Entry("wekabridge.RMPOD", "filters.rmpod"),
    Entry(f"{_UNSUPERVISED}.RandomProjection", "filters.random_projection"),
    Entry("weka.filters.MultiFilter", "filters.chain", stands_in_for=_PASS_NEW_ROWS),
    CHAIN := Entry("wekabridge.FilterChain", "filters.chain"),
)


def _selector(name: str, module: str, alias: str = "") -> Entry:
    return Entry(
        f"weka.attributeSelection.{name}", "filters.selection", alias=alias, public=False, module=module
    )


EVALUATORS = (
    _selector("InfoGainAttributeEval", "gains", "InfoGain"),
    _selector("GainRatioAttributeEval", "gains", "GainRatio"),
    _selector("CorrelationAttributeEval", "correlation", "Correlation"),
    _selector("ReliefFAttributeEval", "relief", "ReliefF"),
    _selector("CfsSubsetEval", "cfs", "CFS"),
)
SEARCHES = (
    _selector("Ranker", "ranker"),
    _selector("BestFirst", "best_first"),
    _selector("GreedyStepwise", "greedy"),
)
TOKENIZERS = (
    Entry("weka.core.tokenizers.WordTokenizer", "filters.word_vector", public=False, module="tokenizers"),
    Entry("weka.core.tokenizers.NGramTokenizer", "filters.word_vector", public=False, module="tokenizers"),
    Entry(
        "weka.core.tokenizers.CharacterNGramTokenizer",
        "filters.word_vector",
        public=False,
        module="tokenizers",
    ),
)


def _kernel(name: str, alias: str) -> Entry:
    classname = f"weka.classifiers.functions.supportVector.{name}"
    return Entry(classname, "learners.functions.smo", alias=alias, public=False, module="kernels")


KERNELS = (
    _kernel("PolyKernel", "poly"),
    _kernel("NormalizedPolyKernel", "normalized_poly"),
    _kernel("RBFKernel", "rbf"),
    _kernel("Puk", "puk")._replace(only_opens=True),
)
NATIVE = {
    "learner": LEARNERS,
    "filter": FILTERS,
    "evaluator": EVALUATORS,
    "search": SEARCHES,
    "tokenizer": TOKENIZERS,
    "kernel": KERNELS,
}
IN_WEKA = {
    "learner": Entry("", "learners.real_weka", regressor=True, own_name="WekaClassifier"),
    "filter": Entry("", "filters.real_weka", own_name="WekaFilter"),
    "evaluator": Entry("", "filters.selection", own_name="WekaEvaluator", public=False, module="real_weka"),
    "search": Entry("", "filters.selection", own_name="WekaSearch", public=False, module="real_weka"),
}
IN_SCIKIT_LEARN = Entry("", "learners.scikit_learn", own_name="ScikitLearn", public=False)
WHOLE_ESTIMATOR = IN_SCIKIT_LEARN._replace(own_name="WholeEstimator", module="whole")

ENTRIES = (*(entry for entries in NATIVE.values() for entry in entries), *IN_WEKA.values(), IN_SCIKIT_LEARN)
BY_NAME = {entry.name: entry for entry in ENTRIES}


def _entries_of(scheme: object) -> list[Entry]:
    names = (kind.__name__.removesuffix("Scheme") for kind in type(scheme).__mro__)
    return [BY_NAME[name] for name in names if name in BY_NAME]


def entry_of(scheme: object) -> Entry:
    """The entry of a scheme's class, or else of the nearest class that it derives from."""
    return _entries_of(scheme)[0]


def estimator_entry_of(scheme: object) -> Entry:
    """The nearest entry that has an estimator, or whose folder has one."""
    return next(
        e for own in _entries_of(scheme) for e in (own, *ENTRIES) if e.public and e.folder == own.folder
    )

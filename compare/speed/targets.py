"""What is measured, and the ratio that each piece of work aims for."""

from enum import Enum
from typing import NamedTuple


class Target(Enum):
    """The work, the peer, and the least ratio of the peer's cost to ours. None is measured without a goal."""

    J48 = "Fit J48, continuous", "Weka", 40
    FOREST = "Fit RandomForest, continuous", "Weka", 15
    FIT_ONEDAL = "Fit RandomForest, continuous", "oneDAL", 2.5
    FIT_YDF = "Fit RandomForest, continuous", "YDF", None
    J48_NOMINAL = "Fit J48, nominal", "Weka", 8
    FOREST_NOMINAL = "Fit RandomForest, nominal", "Weka", 6
    J48_MISSING = "Fit J48, 10% missing", "Weka", 8
    FOREST_MISSING = "Fit RandomForest, 10% missing", "Weka", 5
    WIDE = "Fit a few random trees, 2,000 columns", "Weka", 3
    WIDE_SKLEARN = "Fit a few random trees, 2,000 columns", "scikit-learn", 3
    CART = "Fit SimpleCart, continuous", "Weka", 12
    REPTREE = "Fit REPTree, continuous", "Weka", 8
    J48_DISCRETE = "Fit J48, mixed or few-valued", "Weka", 10
    DISCRETE = "Fit the others, nominal, mixed or few-valued", "Weka", 5
    FRACTIONAL = "Other fits with missing values or fractional weights", "Weka", 3
    OTHER_FIT = "Fit, other learners and shapes", "Weka", None
    JRIP = "JRip", "Weka", 20
    PART = "PART", "Weka", 12
    PERCEPTRON = "MultilayerPerceptron", "Weka", 20
    IBK = "IBk", "Weka", 20
    BAYES = "Naive Bayes", "Weka", 5
    FUNCTION = "SMO and Logistic", "Weka", 3
    LINEAR = "LinearRegression", "Weka", 10
    BOOSTING = "AdaBoostM1 over stumps", "Weka", 10
    SIMPLE = "M5P, OneR and DecisionStump", "Weka", 5
    OTHER_LEARNER = "M5Rules and the other wrappers", "Weka", None
    LEARNER_FRACTIONAL = "Those learners, missing values or fractional weights", "Weka", 2
    LEARNER_SKLEARN = "Those learners on arrays", "scikit-learn", 2
    LEARNER_COMMAND = "`evaluate` of each learner, whole process", "Weka's command", None
    EXPORT = "An exported J48 starts and answers one row", "bare Python and 30 ms", 1
    SKLEARN_CONTINUOUS = "`fit(X, y)`, J48 and forest, continuous", "scikit-learn", 10
    SKLEARN = "`fit(X, y)`, J48 and forest, few-valued or wide", "scikit-learn", 3
    SKLEARN_OTHER = "`fit(X, y)`, small, missing values or weights", "scikit-learn", None
    SMALL = "Fit and 10-fold cross-validation, small sets", "Weka", 2
    PREDICT_WEKA = "Predict in batch", "Weka", 5
    PREDICT_SKLEARN = "Other `predict_proba` in batch", "scikit-learn", None
    BATCH_ONEDAL = "A forest's `predict_proba` in batch", "oneDAL", 2
    BATCH_SKLEARN = "A forest's `predict_proba` in batch", "scikit-learn", 2
    BATCH_YDF = "A forest's `predict_proba` in batch", "YDF", None
    BATCH_ONNX = "A forest's `predict_proba` in batch", "ONNX Runtime", None
    BATCH_MISSING = "A forest's `predict_proba` in batch, 10% missing", "scikit-learn", 0.75
    ONE_ROW_ONNX = "A forest's `predict_proba` of one row", "ONNX Runtime", 0.5
    ONE_ROW = "`predict_proba` of one row", "scikit-learn", 1
    TWO_CORES = "Forests, folds and experiments on two cores", "one core", 1.7
    LIAC = "ARFF read and write", "liac-arff", 10
    ARFF_NUMERIC = "ARFF read and write, numeric", "Weka", 5
    ARFF_OTHER = "ARFF read and write, mixed and sparse", "Weka", 2.5
    ARFF_SMALL = "ARFF read and write, 150 rows", "liac-arff", None
    CONVERT = "`convert`, CSV to ARFF and back, 100 MB", "Weka's command", 3
    PARQUET = "Sparse Parquet: as many stored cells in ten times the columns", "twice the time and size", 1
    PARQUET_ARFF = "Sparse Parquet", "the same in ARFF", None
    MODEL_FILE = "Open a model file", "Weka, its own file", None
    PCA = "PCA, fit and transform", "Weka", 5
    FILTER = "Filters, 5,000 rows by 40 columns", "Weka", 1
    SELECT = "Selection and supervised Discretize, 5,000 rows by 40 columns", "Weka", 4
    RELIEF = "ReliefF, 5,000 rows by 40 columns", "Weka", 40
    SMOTE = "SMOTE, 5,000 rows by 40 columns", "Weka 3.6.14", 30
    WORDS = "StringToWordVector", "Weka", 2
    FILTER_OTHER = "Filters and selection, 150 or 100,000 rows", "Weka", None
    FILTER_SKLEARN = "Filters on arrays", "scikit-learn or imbalanced-learn", 2
    FILTER_COMMAND = "`filter` and `select`, 5,000 rows, whole process", "Weka's command", None
    WORDS_MEMORY = "Peak memory of `filter`, 50,000 texts", "0.5 GB", 1
    EXPERIMENT = "An experiment on small sets", "Weka's Experimenter", 8
    BACKEND = "The Weka backend, 100,000 rows", "Weka alone", 1 / 1.15
    SMALL_COMMAND = "`evaluate ionosphere -m J48`, whole process", "Weka's command", 1.2
    FIRST_USE = "`evaluate ionosphere` on an empty compile cache", "Weka's command", 0.1
    COMMAND = "Other commands, whole process", "Weka's command", None
    HELP = "`--help`", "0.15 s", 1
    MEMORY = "Peak memory of `train`, 1,000,000 rows", "Weka's command", 2
    SPARSE_MEMORY = "Peak memory of trees, sparse data", "Weka's command", 1
    LABELS_MEMORY = "Peak memory of trees, many labels", "Weka's command", 2
    CONVERT_MEMORY = "Peak memory of `convert`, 1 GB", "3 GB", 1
    ROWS = "Fit on ten times the rows", "15 times the time", 1
    CONVERT_ROWS = "`convert` of ten times the size", "12 times the time", 1

    def __init__(self, work: str, peer: str, goal: float | None) -> None:
        self.work, self.peer, self.goal = work, peer, goal


class Result(NamedTuple):
    """Costs are seconds or gigabytes. `same` says whether our result is Weka's, where that was checked."""

    target: Target
    case: str
    ours: float
    theirs: float
    same: bool | None = None

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


class Settings(NamedTuple):
    seed: int
    large: bool


class PartError(Exception):
    """A part of the benchmark cannot go on. The others still run."""

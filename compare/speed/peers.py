"""Other libraries' forests, each on one thread. All but scikit-learn come with the extra `peers`."""

import logging
from collections.abc import Callable
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from compare.speed.targets import PartError

_MODULES = {"oneDAL": ("sklearnex",), "YDF": ("ydf",), "ONNX Runtime": ("onnxruntime", "skl2onnx")}


class Peer(NamedTuple):
    """A fitted forest. `prepare` puts rows in the form that it likes best, and is not timed."""

    predict: Callable[[Any], Any]
    fit: Callable[[], Any] | None = None  # again, for the timing
    prepare: Callable[[np.ndarray], Any] = np.asarray


def absent_peers() -> list[str]:
    return [name for name, modules in _MODULES.items() if not all(map(find_spec, modules))]


def columns_tried(n_columns: int) -> int:
    """At each node, by Weka's default."""
    return n_columns.bit_length()


def sklearn_forest(n_trees: int, n_columns: int) -> RandomForestClassifier:
    return RandomForestClassifier(
        n_trees, criterion="entropy", max_features=columns_tried(n_columns), random_state=1
    )


def in_onedal(X: np.ndarray, y: np.ndarray, n_trees: int) -> Peer:
    """It splits by Gini, since for entropy it hands the work to scikit-learn. Its log says who did it."""
    from sklearnex import ensemble

    forest = ensemble.RandomForestClassifier(
        n_trees, max_features=columns_tried(X.shape[1]), n_jobs=1, random_state=1
    )
    logger, log = logging.getLogger("sklearnex"), BufferingHandler(100)
    before = logger.handlers, logger.level
    logger.handlers = [log]
    logger.setLevel(logging.INFO)
    forest.fit(X, y).predict_proba(X)
    logger.handlers = before[0]
    logger.setLevel(before[1])
    said = [record.getMessage() for record in log.buffer]
    if not all(
        any(f".{job}: running accelerated" in line for line in said) for job in ("fit", "predict_proba")
    ):
        raise PartError(f"oneDAL left its work to scikit-learn: {said}")
    return Peer(forest.predict_proba, lambda: forest.fit(X, y))


def in_ydf(X: np.ndarray, y: np.ndarray, n_trees: int) -> Peer:
    import ydf

    def by_column(rows: np.ndarray) -> dict[str, np.ndarray]:
        return {f"x{at}": column.astype(np.float32) for at, column in enumerate(rows.T)}

    ydf.verbose(0)
    learner = ydf.RandomForestLearner(
        label="y",
        num_trees=n_trees,
        num_candidate_attributes=columns_tried(X.shape[1]),
        max_depth=-1,
        min_examples=1,
        winner_take_all=False,
        compute_oob_performances=False,
        num_threads=1,
    )
    table = by_column(X) | {"y": y}
    model = learner.train(table)
    return Peer(lambda rows: model.predict(rows, num_threads=1), lambda: learner.train(table), by_column)


def in_onnx_runtime(forest: RandomForestClassifier) -> Peer:
    """It cannot fit, so it gets scikit-learn's trees."""
    import onnxruntime
    import skl2onnx

    onnxruntime.disable_telemetry_events()
    graph = skl2onnx.to_onnx(
        forest, np.zeros((1, forest.n_features_in_), np.float32), options={"zipmap": False}
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(graph.SerializeToString(), options, ["CPUExecutionProvider"])
    return Peer(
        lambda feed: session.run(["probabilities"], feed), prepare=lambda rows: {"X": rows.astype(np.float32)}
    )

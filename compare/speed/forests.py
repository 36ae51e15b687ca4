"""A forest on arrays, beside the fastest libraries. They grow other trees; ours are checked against Weka."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

import wekabridge as wb
from compare.speed import peers
from compare.speed.fitting import LARGE_FOREST, LARGE_ROWS, arrays_of
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import seconds

_SINGLE_ROWS = 1000  # all different, so that no path through the trees stays in the processor's cache


class _Fitted(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    unseen: np.ndarray
    ours: Any
    in_sklearn: Any
    wekas_answers: np.ndarray

    @property
    def same(self) -> bool:
        return np.array_equal(self.ours.predict_proba(self.unseen), self.wekas_answers)


def _fitted(shape: str, settings: Settings) -> _Fitted:
    X, y = arrays_of(generated(shape, 2 * LARGE_ROWS, settings.seed))
    X, y, unseen = X[:LARGE_ROWS], y[:LARGE_ROWS], X[LARGE_ROWS:]
    ours, weka = (wb.parse_scheme(LARGE_FOREST, backend).fit(X, y) for backend in ("native", "weka"))
    in_sklearn = peers.sklearn_forest(ours.n_estimators, X.shape[1]).fit(X, y)
    return _Fitted(X, y, unseen, ours, in_sklearn, weka.predict_proba(unseen))


def _seconds_a_row(predict: Callable[[Any], Any], rows: Sequence[Any]) -> float:
    return seconds(lambda: [predict(row) for row in rows]) / len(rows)


def _one_row(fitted: _Fitted, onnx: peers.Peer) -> Iterator[Result]:
    arrays, predict = list(fitted.unseen[:_SINGLE_ROWS, None]), fitted.ours.predict_proba
    dicts = [{f"x{at}": cell for at, cell in enumerate(row[0].tolist())} for row in arrays]
    theirs = _seconds_a_row(onnx.predict, list(map(onnx.prepare, arrays)))
    for case, rows in (("an array", arrays), ("a dict", dicts)):
        same = np.array_equal(np.vstack(list(map(predict, rows))), fitted.wekas_answers[:_SINGLE_ROWS])
        yield Result(Target.ONE_ROW_ONNX, case, _seconds_a_row(predict, rows), theirs, same)


def _continuous(settings: Settings) -> Iterator[Result]:
    fitted, absent = _fitted("continuous", settings), peers.absent_peers()
    X, y, unseen, ours, in_sklearn, _ = fitted
    case, same = f"{LARGE_FOREST}, {LARGE_ROWS:,} rows", fitted.same
    fitting, predicting = seconds(ours.fit, X, y), seconds(ours.predict_proba, unseen)

    def in_batch(target: Target, peer: peers.Peer) -> Result:
        return Result(target, case, predicting, seconds(peer.predict, peer.prepare(unseen)), same)

    yield in_batch(Target.BATCH_SKLEARN, peers.Peer(in_sklearn.predict_proba))
    for make, fit, batch in (
        (peers.in_onedal, Target.FIT_ONEDAL, Target.BATCH_ONEDAL),
        (peers.in_ydf, Target.FIT_YDF, Target.BATCH_YDF),
    ):
        if fit.peer not in absent:
            peer = make(X, y, ours.n_estimators)
            yield Result(fit, case, fitting, seconds(peer.fit), same)
            yield in_batch(batch, peer)
    if Target.BATCH_ONNX.peer not in absent:
        onnx = peers.in_onnx_runtime(in_sklearn)
        yield in_batch(Target.BATCH_ONNX, onnx)
        yield from _one_row(fitted, onnx)


def forests(settings: Settings) -> Iterator[Result]:
    yield from _continuous(settings)
    holed = _fitted("10% missing", settings)
    times = (seconds(forest.predict_proba, holed.unseen) for forest in (holed.ours, holed.in_sklearn))
    yield Result(Target.BATCH_MISSING, f"{LARGE_FOREST}, {LARGE_ROWS:,} rows", *times, holed.same)

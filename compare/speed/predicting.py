"""Predicting rows that the model has not seen, beside Weka and scikit-learn."""

from collections.abc import Iterator

import pandas as pd

import wekabridge as wb
from compare.speed.fitting import FOREST, arrays_of, sklearn_peer
from compare.speed.shapes import generated
from compare.speed.targets import Result, Settings, Target
from compare.speed.timing import ask_weka, seconds
from wekabridge.core.parsing import (
    read_learner,
)

_ROWS = 20_000


def predict(settings: Settings) -> Iterator[Result]:
    for text in ("J48", FOREST):
        scheme = read_learner(text)
        for shape in ("continuous", "nominal", "16 values, 26 classes", "10% missing"):
            both, case = generated(shape, 2 * _ROWS, settings.seed), f"{text}, {shape}"
            training, data = both.take(slice(_ROWS)), both.take(slice(_ROWS, None))
            theirs = ask_weka("predict", scheme.classname, scheme.flags, training, data)
            yield Result(Target.PREDICT_WEKA, case, seconds(scheme.fit(training).distributions, data), theirs)
            if shape == "nominal":  # which scikit-learn does not take
                continue
            for form in ("array", "frame") if shape == "continuous" else ("array",):
                (X, y), unseen = arrays_of(training), arrays_of(data)[0]
                if form == "frame":
                    X, unseen = (pd.DataFrame(rows).add_prefix("x") for rows in (X, unseen))
                pair = [
                    estimator.fit(X, y) for estimator in (wb.parse_scheme(text), sklearn_peer(text, data))
                ]
                for target, rows in ((Target.PREDICT_SKLEARN, unseen), (Target.ONE_ROW, unseen[:1])):
                    yield Result(target, f"{case}, {form}", *(seconds(e.predict_proba, rows) for e in pair))

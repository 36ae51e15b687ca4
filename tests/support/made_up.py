"""Seeded data and predictions with everything that evaluation finds hard."""

import numpy as np

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset
from wekabridge.metrics.text import by_class_text, confusion_text, summary_text

_WEIGHTS = [
    lambda random, n: np.ones(n),
    lambda random, n: random.integers(0, 4, n).astype(float),
    lambda random, n: random.integers(0, 20, n) / 8,
    lambda random, n: random.random(n) * 3,
    lambda random, n: random.random(n) * 10.0 ** random.integers(-4, 5),
]


def table(random, n_rows, n_labels):
    """Three numeric columns and a class, which is numeric if there are no labels."""
    cells = random.normal(size=(n_rows, 4)).round(1)
    cells[:, 3] += cells[:, 0]
    target = Attribute("class")
    if n_labels:
        target = Attribute("class", "nominal", [f"label {c}" for c in range(n_labels)])
        used = random.permutation(n_labels)[: random.integers(max(1, n_labels - 2), n_labels + 1)]
        cells[:, 3] = used[(cells[:, 3] * len(used) / 4).astype(int) % len(used)]
    cells[random.random(cells.shape) < random.choice([0, 0.1])] = np.nan
    weights = _WEIGHTS[random.integers(len(_WEIGHTS))](random, n_rows)
    return Dataset("made up", [*map(Attribute, "xyz"), target], cells, weights=weights)


def answers(random, test):
    """Distributions with ties, and perhaps with unclassified rows."""
    n_labels = len(test.class_attribute.values)
    unclassified = random.random(len(test)) < random.choice([0, 0, 0.2])
    if not n_labels:
        guesses = np.nan_to_num(test.cells[:, :1]) if random.random() < 0.7 else np.full((len(test), 1), 0.1)
        return np.where(unclassified[:, None], np.nan, guesses)
    votes = random.integers(0, random.choice([2, 4, 1000]), (len(test), n_labels)).astype(float)
    votes += (test.cells[:, 3:] == np.arange(n_labels)) * random.integers(0, 3, (len(test), 1))
    votes[unclassified] = 0
    return votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)


def answered_folds(seed):
    random = np.random.default_rng(seed)
    n_folds, size = random.integers(1, 4), random.choice([1, 2, 4, 8, 40, 200])
    data = table(random, (n_folds + 1) * size, random.choice([0, 0, 1, 2, 2, 3, 5, 27, 30]))
    blocks = [data.take(slice(start, start + size)) for start in range(0, len(data), size)]
    return [(blocks[f], blocks[f + 1], answers(random, blocks[f + 1])) for f in range(n_folds)]


def texts_of(metrics):
    return [
        summary_text(metrics),
        *([by_class_text(metrics), confusion_text(metrics)] if metrics.labels else []),
    ]


def reviews(n=60, seed=0):
    """A number, a column of short texts, and a class that the texts' words give away."""
    rng = np.random.default_rng(seed)
    moods = rng.integers(2, size=n)
    words = [["Good", "good", "fine", "well-made", "ça va"], ["bad", "BAD", "poor", "it's broken", "0/10"]]
    common = ["the", "a", "film", "plot", "was", "very", "not", "Δράμα"]
    texts = [
        ", ".join(
            " ".join([*rng.choice(common, 2), rng.choice(words[mood])]) for _ in range(rng.integers(1, 4))
        )
        for mood in moods
    ]
    frame = {"stars": rng.integers(1, 6, n) - moods, "review": texts, "mood": np.array(["up", "down"])[moods]}
    data = Dataset.from_frame(frame, relation="reviews")
    target = Attribute("mood", "nominal", ("up", "down"))
    cells = np.column_stack([data.matrix[:, :2], moods])
    return data.replace(attributes=[*data.attributes[:2], target], cells=cells, pools={1: data.pools[1]})


def with_cell(data, row, column, value):
    cells = data.to_numpy()
    cells[row, column] = value
    return data.replace(cells=cells)

"""What filters meet beyond the data that is hard on learners: text, and tables that are held sparse."""

import numpy as np
from numpy.random import Generator

from wekabridge.data.attribute import Attribute
from wekabridge.data.dataset import Dataset

_WORDS = [
    "the",
    "The",
    "cat",
    "dog",
    "a",
    "e-mail",
    "it's",
    "42",
    "<b>",
    "é",
    "É",
    "İ",
    "straße",
    "ΟΔΟΣ",
    "x\x0by",
    "\uff21",
    "😀",
    "1/2",
]
_GAPS = [" ", " ", " ", ", ", ". ", "\n", "\t", "  ", "?!", "\u00a0"]


def _text(rng: Generator, leaning: int) -> str:
    """Its words lean towards one stretch of the list, so that they say something of the class."""
    picks = (leaning * 3 + rng.geometric(0.25, rng.integers(0, 9))) % len(_WORDS)
    return "".join(_WORDS[pick] + _GAPS[rng.integers(len(_GAPS))] for pick in picks).removesuffix(" ")


def with_text(data: Dataset, rng: Generator) -> Dataset:
    """One more column, of strings, at any place. As from a file, the first of its pool is the empty one."""
    leanings = data.column(data.class_index).argsort(kind="stable").argsort() * 3 // len(data)
    texts = [_text(rng, leaning) for leaning in leanings.tolist()]
    if rng.random() < 0.2:  # a few texts, again and again
        texts = [texts[at] for at in rng.integers(min(4, len(texts)), size=len(texts))]
    pool = {text: code for code, text in enumerate(dict.fromkeys(["", *texts]))}
    codes = np.array([pool[text] for text in texts], np.float64)
    codes[rng.random(len(data)) < rng.choice([0, 0.1])] = np.nan
    at = int(rng.integers(len(data.attributes) + 1))
    return data.replace(
        attributes=[
            *data.attributes[:at],
            Attribute(f"text {len(data.pools)}", "string"),
            *data.attributes[at:],
        ],
        cells=np.insert(data.matrix, at, codes, axis=1),
        class_index=data.class_index + (at <= data.class_index),
        pools={column + (at <= column): held for column, held in data.pools.items()} | {at: list(pool)},
    )


def held_sparse(data: Dataset, rng: Generator) -> Dataset:
    """With many zeros, in sparse rows."""
    cells = data.to_numpy()
    zeros = rng.random(cells.shape) < 0.5
    zeros[:, data.class_index] = False
    cells[zeros] = 0.0
    thinned = data.replace(cells=cells, sparse_rows=np.ones(len(data), bool))
    return thinned.replace(cells=thinned.to_scipy())

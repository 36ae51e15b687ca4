"""From texts to a sparse table of how often each row has each word."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.filters.word_vector.tokenizers import Tokenizer

# Java takes a word to go on past digits and a joining mark, so a sigma there is not the final one.
_INNER_SIGMA = re.compile(r"Σ(?=(?:\d+|[-_\u2010-\u2015\"])[^\W\d_])")


class WordCounts(NamedTuple):
    words: list[str]
    counts: Any  # a CSR array, with a line for each row and a column for each word


def _lower(word: str) -> str:
    return (_INNER_SIGMA.sub("σ", word) if "Σ" in word else word).lower()  # noqa: RUF001


def count_words(data: Dataset, columns: Sequence[int], tokenizer: Tokenizer, lowercase: bool) -> WordCounts:
    """A row's words are those of all its known texts together."""
    from scipy.sparse import coo_array

    split, code_of = tokenizer.splitter(), defaultdict[str, int](count().__next__)
    codes, ends, rows = array("i"), [0], [np.empty(0, np.int64)]
    for column in columns:
        cells = data.column(column)
        rows.append(known := np.flatnonzero(~np.isnan(cells)))
        for at in cells[known].astype(np.int64).tolist():
            codes.extend(map(code_of.__getitem__, split(data.pools[column][at])))
            ends.append(len(codes))
    words, tokens = list(code_of), np.asarray(codes)
    if lowercase:
        code_of = defaultdict(count().__next__)
        tokens = np.array([code_of[_lower(word)] for word in words], np.int32)[tokens]
        words = list(code_of)
    places = np.repeat(np.concatenate(rows).astype(np.int32), np.diff(ends)), tokens
    # Going by word first, and then back, puts each row's words in order without a sort.
    by_word = coo_array((np.ones(len(tokens), np.int32), places), shape=(len(data), len(words))).tocsc()
    return WordCounts(words, by_word.tocsr())

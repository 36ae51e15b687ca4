"""Trees of extreme shapes, and one with text that other languages would run."""

import numpy as np
import pandas as pd

import wekabridge as wb

MARKUP = ['<script>"&lt;', "$\\nope{$", 'a\\N"];\x00\nb']


def chain(n):
    """Alternating labels along one axis, which a tree can only peel off one at a time."""
    X = np.arange(float(n)).reshape(-1, 1)
    return wb.RandomTree().fit(X, np.arange(n) % 2), X


def fan(n):
    X = pd.DataFrame({"code": [f"c{i}" for i in range(n)]})
    return wb.RandomTree().fit(X, np.arange(n) % 2), X


def markup_data():
    labels = MARKUP * 6
    frame = pd.DataFrame({MARKUP[0]: labels, MARKUP[1]: labels})
    return wb.Dataset.from_frame(frame, relation=MARKUP[0], text="nominal")

"""What is known about the second study's figures that Weka 3.9.7 does not give."""

_OLDER_J48 = "an older J48, such as Weka 3.6.14's, gives the printed figure"
_UNEXPLAINED = "unexplained: neither Weka 3.9.7 nor 3.6.14 gives the printed figure"
_SPARSE, _GAUSSIAN = "RMPOD-sparse", "RMPOD-Gaussian"

# By data set and method.
CAUSES = {
    **{(name, "J48"): _OLDER_J48 for name in ("glass", "waveform-5000")},
    **{
        (name, _SPARSE): _OLDER_J48
        for name in (
            *("balance-scale", "breast-cancer", "breast-w", "colic", "credit-g", "diabetes", "glass"),
            *("hepatitis", "mushroom", "primary-tumor", "vehicle", "waveform-5000"),
        )
    },
    **{(name, _SPARSE): _UNEXPLAINED for name in ("lymph", "sonar", "vowel")},
    ("labor", _SPARSE): "probably a misprint: the printed figure is that of lymph, a row down",
    ("breast-cancer", _GAUSSIAN): (
        "the printed accuracy is that of breast-w, a row down; the size is unexplained"
    ),
    ("breast-w", _GAUSSIAN): "probably a misprint: the measured figure is printed a row up",
    ("colic", _GAUSSIAN): "probably a misprint: a zero is missing",
    ("ionosphere", _GAUSSIAN): "the projection with no rows deleted gives the printed figure",
}

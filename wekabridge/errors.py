"""The errors and notes that users are meant to see. The command line prints them without a traceback."""

import sys
import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class WekaBridgeError(Exception):
    """Base of every error that wekabridge raises on purpose.

    Examples
    --------
    >>> try:
    ...     wb.parse_scheme("J48 -M")
    ... except wb.WekaBridgeError as error:
    ...     print(error)
    -M needs a number after it
    """


class DataError(WekaBridgeError, ValueError):
    """The data does not suit the job.

    Examples
    --------
    >>> try:
    ...     wb.example("iris").with_class("petal_width")
    ... except wb.DataError as error:
    ...     print(error)
    there is no attribute 'petal_width'. Did you mean 'petalwidth'?
    """


class FormatError(DataError):
    """A file is not valid.

    Parameters
    ----------
    cause : str
        What is wrong, and what to do.
    source : str
        The file's name.
    line : int, optional
        From 1; None for a fault of the whole file.

    Examples
    --------
    >>> import io
    >>> try:
    ...     wb.read(io.StringIO("@relation r\\n@attribute a colour\\n@data\\n"), format="arff")
    ... except wb.FormatError as error:
    ...     print(error.line)
    2
    """

    def __init__(self, cause: str, source: str, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


class ColumnError(DataError):
    """Raised by a part of a learner that knows an attribute only by its index. `fault` follows its name."""

    def __init__(self, column: int, fault: str) -> None:
        super().__init__(column, fault)
        self.column, self.fault = column, fault


class WekaWouldHangError(DataError):
    """Data on which Weka might never finish. `reason` completes the words "Weka is not asked, as"."""

    def __init__(self, message: str, reason: str = "", *, certain: bool = True) -> None:
        super().__init__(message)
        self.reason, self.certain = reason, certain


class StricterThanWekaError(DataError):
    """Data that Weka takes, and that the manual lists as refused natively. Often Weka's result is useless."""


class OptionError(WekaBridgeError, ValueError):
    """A scheme, an option or its value is not valid.

    Examples
    --------
    >>> try:
    ...     wb.parse_scheme("J48 -M -1")
    ... except wb.OptionError as error:
    ...     print(error)
    J48: -M (min_samples_leaf) must be at least 0, not -1
    """


class WekaError(WekaBridgeError, RuntimeError):
    """Real Weka refused a job or failed in it.

    Examples
    --------
    >>> try:
    ...     wb.WekaClassifier("SMO").fit(wb.example("cpu"))
    ... except wb.WekaError as error:
    ...     print("numeric class" in str(error))
    True
    """


class WekaUnavailableError(WekaError):
    """Java, or the Weka that holds a scheme, is not installed.

    Examples
    --------
    >>> try:
    ...     tree = wb.J48(backend="weka").fit(wb.example("iris"))
    ... except wb.WekaUnavailableError:
    ...     tree = wb.J48().fit(wb.example("iris"))
    """


class DataWarning(UserWarning):
    """A note on something that was decided about the data. The command line prints it on stderr.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=wb.DataWarning):
    ...     data = wb.example("iris")  # any note would now be an error
    """


def warn(*notes: str, source: object = None) -> None:
    """Raise each note as a DataWarning, from the line of the user's code that led here."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("wekabridge."):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note if source is None else f"{source}: {note}", DataWarning, stacklevel=level)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, naming the nearest choice; empty if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""

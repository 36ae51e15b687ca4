"""The two reasons for which a model file does not open."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from wekabridge.errors import DataError, OptionError, WekaBridgeError


class Damaged(DataError):
    """The file is not as Weka or wekabridge wrote it."""

    def __str__(self) -> str:
        return f"the model is damaged: {self.args[0]}. Copy or save it again."


class NeedsWeka(DataError):
    """The file is sound, but holds something that only real Weka can run. The argument names it."""


def require(condition: object, fault: str) -> None:
    """`condition` may be an array, which must be true throughout."""
    if not (condition.all() if isinstance(condition, np.ndarray) else condition):
        raise Damaged(fault)


@contextmanager
def as_damage() -> Iterator[None]:
    """While a file's values are put together, one that is absent or of the wrong kind means damage."""
    try:
        with np.errstate(all="ignore"):
            yield
    except OptionError as error:
        raise Damaged(f"its options are not valid ({error})") from None
    except WekaBridgeError:
        raise
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        SyntaxError,
        RecursionError,
    ) as error:
        raise Damaged(f"a part is missing or of the wrong kind ({str(error)[:100]})") from error

"""Files as real Weka reads them."""

import os
from typing import cast

from wekabridge.data.dataset import Dataset
from wekabridge.errors import WekaError
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import call_weka, time_limit, worker_for


def read_with_weka(path: str | os.PathLike[str], seconds: float | None = None) -> Dataset:
    """Read a file with the loader that Weka has for its extension. The values are exact.

    Weka never returns on some broken files. After `seconds`, it is stopped.
    """
    worker = worker_for(main_weka())
    with time_limit(seconds or None, worker.stop) as overdue:
        try:
            return cast(Dataset, worker.call(".tables:read", os.path.abspath(path)))
        except WekaError:
            if not overdue.is_set():
                raise
    raise WekaError(f"Weka was stopped, as it had not finished after {seconds:.0f} seconds")


def weka_header_difference(train: Dataset, test: Dataset) -> str | None:
    """Weka's own reason for not taking `test` as a test set for `train`, if it has one."""
    return cast(str | None, call_weka(".tables:header_difference", train.header(), test.header()))

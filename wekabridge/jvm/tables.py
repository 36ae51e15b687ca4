"""Files as real Weka reads them."""

import os
from typing import cast

from wekabridge.data.dataset import Dataset
from wekabridge.jvm.installations import main_weka
from wekabridge.jvm.process import worker_for


def read_with_weka(path: str | os.PathLike[str]) -> Dataset:
    """Read a file with the loader that Weka has for its extension. The values are exact."""
    return cast(Dataset, worker_for(main_weka()).call(".tables:read", os.path.abspath(path)))

"""The per-user folder for compiled code and fetched jars."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("WEKABRIDGE_CACHE") or user_cache_path("wekabridge")).absolute()

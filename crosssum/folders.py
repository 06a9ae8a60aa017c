"""Where the package's own files and the user's caches live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent

# A wheel carries the app and the samples inside the package; a checkout has them beside it.
APP_FOLDER = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent
SAMPLE_FOLDER = APP_FOLDER / "sample_data"


def cache_folder() -> Path:
    """It may be missing, or impossible to make."""
    return Path(os.environ.get("CROSSSUM_CACHE") or user_cache_path("crosssum"))

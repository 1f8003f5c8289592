"""Where things are kept on disk."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app's top-level files inside the package; a checkout has them beside it.
APP = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
SHIPPED = APP / "checkpoints"


def _under_home(name: str, usual: Path) -> Path:
    return Path(os.environ.get("PLAYGROUND_HOME") or usual).expanduser() / name


def saved_models() -> Path:
    return _under_home("models", platformdirs.user_data_path("rnn-playground", appauthor=False))


def cache(name: str) -> Path:
    return _under_home(name, platformdirs.user_cache_path("rnn-playground", appauthor=False))

"""Where things are kept on disk."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app's top-level files inside the package; a checkout has them beside it.
APP = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
SHIPPED = APP / "checkpoints"
HOME_VARIABLE = "PLAYGROUND_HOME"


def chosen_home() -> str:
    """The folder that the user has named for models and downloads, or an empty string."""
    home = os.environ.get(HOME_VARIABLE)
    return str(Path(home).expanduser().absolute()) if home else ""


def _under_home(name: str, usual: Path) -> Path:
    return Path(chosen_home() or usual) / name


def saved_models() -> Path:
    return _under_home("models", platformdirs.user_data_path("rnn-playground", appauthor=False))


def cache(name: str) -> Path:
    return _under_home(name, platformdirs.user_cache_path("rnn-playground", appauthor=False))

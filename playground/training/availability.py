"""Whether TensorFlow is here, and what to say when it is missing or does not load."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from playground.errors import Refusal

NO_TENSORFLOW = (
    "Training needs TensorFlow, which is not installed; it has no build for some systems, such as Intel Macs. "
    "Everything else works without it."
)


def has_tensorflow() -> bool:
    return find_spec("tensorflow") is not None


def require_tensorflow() -> None:
    if not has_tensorflow():
        raise Refusal(NO_TENSORFLOW)


def failed_import(cause: str) -> str:
    return f"Training cannot start, because a library failed to load. {textwrap.shorten(cause, 800)}"


@contextmanager
def importing_engine() -> Iterator[None]:
    """Goes around an import from `engine`, and turns its failure into a refusal that gives the cause."""
    require_tensorflow()
    try:
        yield
    except Exception as error:  # a library that does not fit its neighbours can raise anything
        raise Refusal(failed_import(f"{type(error).__name__}: {error}")) from error

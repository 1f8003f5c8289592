"""What tells one stored model from another: its date and size."""

from datetime import datetime
from pathlib import Path

from playground.checkpoints.checkpoint import MANIFEST


def saved_at(folder: Path) -> datetime:
    return datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime)


def size(folder: Path) -> int:
    """In bytes."""
    return sum(file.stat().st_size for file in folder.iterdir())

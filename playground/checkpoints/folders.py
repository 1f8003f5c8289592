"""Checkpoints as folders. Whenever a write is cut short, the folder holds the old model or the new one."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from playground.checkpoints.checkpoint import MANIFEST, Checkpoint
from playground.errors import Refusal

STORED_FILE = re.compile(r"[a-z0-9-]+\.[0-9a-f]{12}\.(json|safetensors)")
UNFINISHED = ".unfinished-"


def is_model(folder: Path) -> bool:
    """Other programs write files named model.json too, so a model is known by its weights as well."""
    return (folder / MANIFEST).is_file() and any(STORED_FILE.fullmatch(path.name) for path in folder.iterdir())


def read_folder(folder: Path) -> Checkpoint:
    return Checkpoint.open(folder.resolve().name, lambda name: (folder / name).read_bytes())


def check_destination(folder: Path) -> None:
    """Refuse a place that holds something else or cannot be written, before any time is spent on training."""
    try:
        if folder.exists() and not (folder.is_dir() and (is_model(folder) or not any(folder.iterdir()))):
            raise Refusal(f"{folder} exists and is not a model, so it will not be replaced. Choose another folder.")
        tempfile.TemporaryFile(dir=next(p for p in (folder, *folder.resolve().parents) if p.exists())).close()
    except OSError as error:
        raise Refusal(f"Cannot write to {folder}: {error.strerror}.") from error


def write_folder(checkpoint: Checkpoint, folder: Path, replace: bool = True) -> Checkpoint:
    check_destination(folder)
    folder = folder.resolve()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        replacing = replace and is_model(folder)
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder if replacing else folder.parent) as scratch:
            staged, names = Path(scratch, "model"), []
            staged.mkdir()
            for name, content in checkpoint.contents():
                names.append(name)
                with (staged / name).open("wb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
            if replacing:
                _replace_files(staged, names, folder)
            else:
                if folder.exists():
                    folder.rmdir()
                staged.rename(folder)
    except OSError as error:
        raise Refusal(f"Cannot save the model in {folder}: {error.strerror}.") from error
    return read_folder(folder)


def _replace_files(staged: Path, names: list[str], folder: Path) -> None:
    for name in names:  # the manifest moves last, and until then the old model is whole
        (staged / name).replace(folder / name)
    for path in folder.iterdir():
        if STORED_FILE.fullmatch(path.name) and path.name not in names:
            path.unlink()
        elif path.name.startswith(UNFINISHED) and path != staged.parent:
            shutil.rmtree(path, ignore_errors=True)

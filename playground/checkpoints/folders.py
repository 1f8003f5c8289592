"""Checkpoints as folders. When writes overlap or are cut short, the folder holds one whole model."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from playground import paths
from playground.checkpoints.checkpoint import MANIFEST, Checkpoint, stored_name
from playground.errors import Refusal

STORED_FILE = re.compile(r"[a-z0-9-]+\.[0-9a-f]{12}\.(json|safetensors)")
UNFINISHED = ".unfinished-"
LOCK = ".saving.lock"
READ_ATTEMPTS = 20


def read_folder(folder: Path) -> Checkpoint:
    """The whole model, in memory, so that a later save to the folder does not touch it."""
    files: dict[str, bytes] = {}
    for _ in range(READ_ATTEMPTS):
        checkpoint = open_folder(folder)
        names = [stored_name(file, digest) for file, digest in checkpoint.manifest.files.items()]
        # A file goes missing when a save replaces the model. What was read stays good, as a name carries its hash.
        with suppress(OSError):
            for name in set(names) - files.keys():
                files[name] = (folder / name).read_bytes()
            return replace(checkpoint, fetch={name: files[name] for name in names}.__getitem__)
    return checkpoint  # a file is gone for good, and is named when it is needed


def open_folder(folder: Path) -> Checkpoint:
    """The manifest now, and each other file when it is needed."""
    folder = folder.resolve()
    opened = Checkpoint.open(folder.name, lambda name: (folder / name).read_bytes())

    def fetch(name: str) -> bytes:
        try:
            return (folder / name).read_bytes()
        except FileNotFoundError:
            if not folder.exists() or open_folder(folder).manifest.files != opened.manifest.files:
                raise Refusal(f"The model {folder.name} was replaced or removed after it was opened.") from None
            raise

    return replace(opened, fetch=fetch)


def holds_model(folder: Path) -> bool:
    """Weights with no manifest are a damaged model, unless they are those of a first save that has not ended."""
    has_weights = any(folder.glob("weights-*.safetensors")) and not (folder / LOCK).exists()
    return has_weights or (folder / MANIFEST).exists()


def check_destination(folder: Path, over_shipped: bool = False) -> None:
    """Refuse a place that holds something else or cannot be written, before any time is spent on training."""
    try:
        place = folder.resolve()
        existing = [path for path in (place, *place.parents) if path.exists()]
        if not over_shipped and any(path.samefile(paths.SHIPPED) for path in existing):
            raise Refusal(f"{folder} is among the models that ship with the app. Choose another folder.")
        if place.exists() and not _may_be_written_over(place):
            raise Refusal(f"{folder} exists and is not a model, so it will not be replaced. Choose another folder.")
        tempfile.TemporaryFile(prefix=UNFINISHED, dir=existing[0]).close()
    except OSError as error:
        raise Refusal(f"Cannot write to {folder}: {error.strerror}.") from error


def write_folder(checkpoint: Checkpoint, folder: Path, over_shipped: bool = False) -> Checkpoint:
    """Save in `folder`, in place of any model there. The folder itself stays, as it may be the working directory."""
    check_destination(folder, over_shipped)
    folder = folder.resolve()
    if not create_folder(checkpoint, folder):
        check_destination(folder, over_shipped)  # it may have appeared just now
        with _saving(folder), _locked(folder), _staged(checkpoint, folder) as staged:
            _replace_files(staged, folder)
    return replace(checkpoint, name=folder.name)


def create_folder(checkpoint: Checkpoint, folder: Path) -> bool:
    """Save in a folder that appears whole, in one move. False if it exists, or another save was quicker."""
    with _saving(folder):
        if folder.exists():
            return False
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _staged(checkpoint, folder.parent) as staged:
            try:
                staged.rename(folder)
            except OSError:
                if folder.exists():
                    return False
                raise
    return True


def _may_be_written_over(folder: Path) -> bool:
    """Whether it is a model, or holds nothing but what a save leaves when it is cut short."""
    if not folder.is_dir():
        return False
    names = [path.name for path in folder.iterdir()]
    if MANIFEST in names:  # other programs write files of this name too
        return LOCK in names or any(STORED_FILE.fullmatch(name) for name in names)
    return all(name == LOCK or name.startswith(UNFINISHED) or STORED_FILE.fullmatch(name) for name in names)


@contextmanager
def _saving(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot save the model in {folder}: {error.strerror}.") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with FileLock(folder / LOCK):
        try:
            yield
        finally:
            # Safe while it is held: filelock starts again when it wins a file that has been unlinked.
            with suppress(OSError):  # Windows refuses, and there filelock removes the file itself
                (folder / LOCK).unlink()


@contextmanager
def _staged(checkpoint: Checkpoint, parent: Path) -> Iterator[Path]:
    """A hidden folder with all the model's files safely on disk."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=parent) as scratch:
        staged = Path(scratch, "model")
        staged.mkdir()
        for name, content in checkpoint.contents():
            with (staged / name).open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
        yield staged


def _replace_files(staged: Path, folder: Path) -> None:
    names = [path.name for path in staged.iterdir() if path.name != MANIFEST]
    for name in (*names, MANIFEST):  # until the manifest moves, the old model is whole
        (staged / name).replace(folder / name)
    for path in folder.iterdir():
        if STORED_FILE.fullmatch(path.name) and path.name not in names:
            with suppress(PermissionError):  # on Windows, a reader has it open; the next save removes it
                path.unlink()
        elif path.name.startswith(UNFINISHED) and path != staged.parent:
            shutil.rmtree(path, ignore_errors=True)

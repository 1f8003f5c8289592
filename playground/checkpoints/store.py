"""Models by name: those that ship with the app, and those that the user has trained or imported."""

import re
import tempfile
import unicodedata
import zipfile
import zlib
from itertools import count
from pathlib import Path, PurePosixPath

from playground import paths
from playground.checkpoints.checkpoint import MANIFEST, Checkpoint
from playground.checkpoints.folders import UNFINISHED, create_folder, holds_model, open_folder, read_folder
from playground.checkpoints.zips import zipped
from playground.errors import Refusal
from playground.text.files import File, open_zip

NAME = re.compile(r"\w([\w .-]{0,58}\w)?")
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # what a browser adds to a second download


def shipped() -> dict[str, Path]:
    folders = [manifest.parent for manifest in paths.SHIPPED.glob(f"*/{MANIFEST}")]
    return {folder.name: folder for folder in sorted(folders)}


def saved() -> dict[str, Path]:
    """Newest first."""
    found = []
    for path in paths.saved_models().glob(f"[!.]*/{MANIFEST}"):
        try:
            found.append((path.stat().st_mtime_ns, path.parent))
        except OSError:  # renamed or deleted just now
            continue
    return {folder.name: folder for _, folder in sorted(found, reverse=True)}


def find(model: str | Path) -> Checkpoint:
    """A model by its name or its folder."""
    named = _by_name()
    folder = named.get(model, Path(model).expanduser()) if isinstance(model, str) else model
    try:
        if holds_model(folder):
            # Lists open all the named models, so their files are read only when they are needed.
            return open_folder(folder) if folder in named.values() else read_folder(folder)
    except OSError as error:
        raise Refusal(f"Cannot open {model}: {error.strerror}.") from error
    raise Refusal(
        f"There is no model named {model}, and no such model folder. The models are {', '.join(sorted(named))}."
    )


def name_to_load(folder: Path) -> str:
    """What to type to load the model in `folder`: its name if that leads to this very folder, or else its path."""
    folder = folder.resolve()
    named = _by_name().get(folder.name)
    if named and named.resolve() == folder:
        return folder.name
    return str(folder)


def add(checkpoint: Checkpoint, wish: str) -> Checkpoint:
    """Save under a name like `wish` that no model has yet."""
    return _add_as(checkpoint, _name_like(wish))


def rename(name: str, new_name: str) -> str:
    new_name = unicodedata.normalize("NFC", new_name.strip())
    if not _is_name(new_name):
        raise Refusal("A name has up to 60 letters and digits, with spaces, dots or hyphens between them.")
    if new_name.casefold() != name.casefold() and _taken(new_name):
        raise Refusal(f"There is a model named {new_name} already.")
    _move(name, paths.saved_models() / new_name)
    return new_name


def delete(name: str) -> None:
    _own(name)
    # Out of the list in one move, so that no half-deleted model is ever seen.
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=paths.saved_models()) as bin_folder:
        _move(name, Path(bin_folder, "model"))


def to_zip(checkpoint: Checkpoint) -> bytes:
    return zipped(checkpoint.contents(), deflated=(".json",))


def import_zip(file: File) -> Checkpoint:
    """Nothing is unpacked: the files that the manifest names are read, checked, and written anew.

    The model is named after the file, so that it comes back under the name that it was downloaded with.
    """
    name = unicodedata.normalize("NFC", PurePosixPath(file.name).stem)
    name = COPY_NUMBER.sub("", name)
    try:
        archive = open_zip(file)
        manifests = [path for path in map(PurePosixPath, archive.namelist()) if path.name == MANIFEST]
        if len(manifests) != 1:
            raise Refusal(f"{file.name} is not a model: it should hold one {MANIFEST}, and holds {len(manifests)}.")
        checkpoint = Checkpoint.open(name, lambda stored: archive.read(str(manifests[0].with_name(stored))))
        checkpoint.check_everything()
        return _add_as(checkpoint, name if _is_name(name) else _name_like(name))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise Refusal(f"{file.name} is not a model's zip file, or is damaged ({error}).") from error


def _by_name() -> dict[str, Path]:
    return saved() | shipped()


def _is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not WINDOWS_DEVICE.fullmatch(name)


def _name_like(wish: str) -> str:
    name = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", wish))[:50].strip("-")
    return name if _is_name(name) else "model"


def _add_as(checkpoint: Checkpoint, name: str) -> Checkpoint:
    """Save under `name`, with a number after it if it is taken."""
    stem = name[:55]
    numbered = (f"{stem}-{number}" for number in count(2))
    while _taken(name) or not create_folder(checkpoint, paths.saved_models() / name):
        name = next(numbered)
    return open_folder(paths.saved_models() / name)


def _taken(name: str) -> bool:
    folders = (*paths.SHIPPED.glob("*"), *paths.saved_models().glob("*"))
    return name.casefold() in {folder.name.casefold() for folder in folders}


def _own(name: str) -> Path:
    if name not in (models := saved()):
        raise Refusal(f"{name} is not one of your saved models.")
    return models[name]


def _move(name: str, destination: Path) -> None:
    try:
        _own(name).rename(destination)
    except OSError as error:
        raise Refusal(f"Cannot move {name}: {error.strerror}.") from error

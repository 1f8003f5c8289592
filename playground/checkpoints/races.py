"""The Lab's shipped races. Each is one zip, with a checkpoint for each network in a folder of its name."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from playground import paths
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.zips import zipped

FOLDER = paths.SHIPPED / "lab"


def pack(checkpoints: Iterable[Checkpoint]) -> bytes:
    files = [(f"{each.best.recipe.cell}/{name}", content) for each in checkpoints for name, content in each.contents()]
    return zipped(files, deflated=(".json", ".safetensors"))


def read_race(path: Path) -> list[Checkpoint]:
    with zipfile.ZipFile(path) as archive:
        folders: dict[str, dict[str, bytes]] = {}
        for entry in archive.namelist():
            folder, name = entry.split("/")
            folders.setdefault(folder, {})[name] = archive.read(entry)
    return [Checkpoint.open(path.stem, files.__getitem__) for files in folders.values()]


def shipped_races() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.zip"))}

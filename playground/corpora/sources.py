"""The public files behind the named corpora: where they are published, and where they are kept here."""

import os
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path

from playground import paths

GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Download:
    name: str
    url: str
    sha256: str | None  # None where the publisher overwrites the file at each release

    @classmethod
    def of(cls, address: str, digest: str) -> "Download":
        """From a row of downloads.tsv, whose address is relative to GitHub unless it is whole."""
        name = address.rpartition("/")[2]
        url = address if "://" in address else f"{GITHUB}/{address}"
        return cls(name, url, None if digest == "-" else digest)


@dataclass(frozen=True)
class Source:
    """`path` is its place in a folder of corpora: one file, or a folder or zip of many."""

    path: str
    by_hand: str = ""  # how to get a file that has no address

    @cached_property
    def downloads(self) -> list[Download]:
        """The rows of downloads.tsv for this source."""
        table = resources.files("playground.corpora").joinpath("downloads.tsv").read_text("utf-8")
        rows = (line.split("\t") for line in table.splitlines()[1:])
        return [Download.of(address, digest) for path, address, digest in rows if path == self.path]

    @property
    def cache_folder(self) -> Path:
        return paths.cache("corpora") / self.path.replace("/", "-").partition(".")[0]

    def find(self) -> Path | None:
        """In the folder that PLAYGROUND_CORPORA names, or else among the finished downloads."""
        folder = os.environ.get("PLAYGROUND_CORPORA")
        if folder and (given := Path(folder, self.path)).exists():
            return given
        cache = self.cache_folder
        complete = any(cache.glob("[!.]*")) and all((cache / download.name).is_file() for download in self.downloads)
        return cache if complete else None

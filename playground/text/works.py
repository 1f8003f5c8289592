"""Running text, without the markup and licence that Aozora Bunko and Project Gutenberg add."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from playground.errors import Refusal
from playground.text import aozora, gutenberg
from playground.text.files import File


@dataclass(frozen=True)
class Work:
    title: str
    text: str


@dataclass(frozen=True)
class Works:
    works: list[Work]
    notes: list[str]  # what was left out


def read_works(files: Iterable[File]) -> Works:
    """A work for each file, or several where books were joined into one."""
    works = []
    published = 0
    left_out = 0
    for file in files:
        if file.is_workbook:
            raise Refusal(f"{file.name} is a spreadsheet. It can hold pairs, but running text must be plain text.")
        name = PurePosixPath(file.name).stem
        whole = file.text()
        parts = list(gutenberg.books(whole)) or list(aozora.works(whole))
        if not parts:
            works.append(Work(name, _trimmed(whole)))
            continue
        found = [Work(title or name, _trimmed(text)) for title, text in parts if text.strip()]
        works += found
        published += len(found)
        left_out += len(whole) - sum(len(work.text) for work in found)
    if not left_out:
        return Works(works, [])
    count = "1 work" if published == 1 else f"{published:,} works"
    return Works(works, [f"Left out {left_out:,} characters of headings, markup and licences from {count}."])


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")

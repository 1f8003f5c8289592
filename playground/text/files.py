"""Opens what a user hands over: a file, a folder or an archive, down to decoded text."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from playground import limits
from playground.errors import Refusal
from playground.text import charsets

# What travels beside the data in archives and folders.
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^/.]|_about\.|(readme|licen[cs]e)(\.\w+)?$)|\.(png|jpe?g|gif|db|ini)$", re.I)
# Each kind of compressed file: how it begins, and what opens it.
COMPRESSED: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")  # 7-Zip, RAR and Zstandard
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        # A name that is not UTF-8 arrives with lone surrogates, which can be neither printed nor stored.
        object.__setattr__(self, "name", SURROGATE.sub("\ufffd", self.name))

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK") and b"xl/workbook" in self.content

    def text(self) -> str:
        """The content as composed Unicode, with \\n for every kind of line end."""
        return tidy(charsets.decode(self.content, self.name))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def open_path(path: Path) -> Iterator[File]:
    """The file at `path`, or each file below it if it is a folder."""
    paths = [path]
    if path.is_dir():
        paths = sorted(p for p in path.rglob("*") if p.is_file() and not CLUTTER.search(p.relative_to(path).as_posix()))
    for each in paths:
        try:
            limits.at_most(each.stat().st_size, limits.FILE_BYTES, each.name, "bytes")
            with each.open("rb") as stream:  # a pipe has no size, so the read is bounded too
                yield File(each.name, stream.read(each.stat().st_size or limits.FILE_BYTES + 1))
        except OSError as error:
            raise Refusal(f"Cannot read {each}: {error.strerror}.") from error


def unpack(file: File) -> Iterator[File]:
    """The files inside an archive. Any other file, a workbook included, stands for itself."""
    limits.at_most(len(file.content), limits.FILE_BYTES, file.name, "bytes")
    if file.content.startswith(OTHER_ARCHIVES):
        raise Refusal(f"{file.name} is a kind of archive that cannot be opened here. Unpack it and try again.")
    try:
        plain = _decompressed(file)
        if plain.content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from _unzip(plain)
        elif plain.content.startswith((b"ustar\x00", b"ustar  \x00"), 257):
            yield from _untar(plain)
        else:
            yield plain
    except (zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise Refusal(f"{file.name} is a damaged or locked archive ({error}).") from error


def open_zip(file: File) -> zipfile.ZipFile:
    """A zip whose contents are within the limits. zipfile never unpacks more than an entry declares."""
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    entries = archive.infolist()
    limits.at_most(len(entries), limits.ARCHIVE_FILES, file.name, "files")
    limits.at_most(sum(entry.file_size for entry in entries), limits.UNPACKED_BYTES, file.name, "bytes when unpacked")
    return archive


def _decompressed(file: File) -> File:
    for beginning, open_stream in COMPRESSED.items():
        if re.match(beginning, file.content):
            with open_stream(io.BytesIO(file.content)) as stream:
                if stream.seek(limits.UNPACKED_BYTES + 1) > limits.UNPACKED_BYTES:  # measures without keeping
                    raise Refusal(f"{file.name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes.")
                stream.seek(0)
                return File(re.sub(r"\.(gz|bz2|xz)$", "", file.name), stream.read())
    return file


def _unzip(file: File) -> Iterator[File]:
    archive = open_zip(file)
    if file.is_workbook:
        yield file
        return
    if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
        raise Refusal(f"{file.name} is an office document or e-book. Save it as plain text and try again.")
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        if not entry.is_dir() and not CLUTTER.search(entry.filename):
            yield File(PurePosixPath(entry.filename).name, archive.read(entry))


def _untar(file: File) -> Iterator[File]:
    with tarfile.open(fileobj=io.BytesIO(file.content), mode="r:") as archive:
        entries = list(islice(archive, limits.ARCHIVE_FILES + 1))
        limits.at_most(len(entries), limits.ARCHIVE_FILES, file.name, "files or more")
        limits.at_most(sum(entry.size for entry in entries), limits.UNPACKED_BYTES, file.name, "bytes when unpacked")
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.isfile() and not CLUTTER.search(entry.name) and (stream := archive.extractfile(entry)):
                yield File(PurePosixPath(entry.name).name, stream.read())

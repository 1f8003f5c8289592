"""Opens what a user hands over: a file, a folder or an archive, down to decoded text."""

import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import chardet

from playground import limits
from playground.errors import Refusal

# What travels beside the data in archives and folders.
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^/.]|_about\.|(readme|licen[cs]e)(\.\w+)?$)|\.(png|jpe?g|gif|db|ini)$", re.I)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK") and b"xl/workbook" in self.content

    def text(self) -> str:
        """The content as composed Unicode, with \\n for every kind of line end."""
        if self.content.startswith(b"{\\rtf"):
            raise Refusal(f"{self.name} is RTF (rich text). Save it as plain text and try again.")
        encoding = chardet.detect(
            self.content, max_bytes=len(self.content) + 1, prefer_superset=True, compat_names=False,
            encoding_era=chardet.EncodingEra.MODERN_WEB, no_match_encoding=None,
        )["encoding"]  # fmt: skip
        if encoding is None:
            raise Refusal(f"{self.name} is not text. Save it as plain text and try again.")
        try:
            return tidy(self.content.decode(encoding))
        except UnicodeError as error:
            raise Refusal(f"{self.name} is damaged or mixes encodings ({error}).") from error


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
    """The files inside a zip or gzip archive. Any other file, a workbook included, stands for itself."""
    limits.at_most(len(file.content), limits.FILE_BYTES, file.name, "bytes")
    try:
        if file.content.startswith(b"\x1f\x8b"):
            yield File(file.name.removesuffix(".gz"), _gunzip(file))
        elif file.content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = open_zip(file)
            if file.is_workbook:
                yield file
                return
            if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
                raise Refusal(f"{file.name} is an office document or e-book. Save it as plain text and try again.")
            for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
                if not entry.is_dir() and not CLUTTER.search(entry.filename):
                    yield File(PurePosixPath(entry.filename).name, archive.read(entry))
        else:
            yield file
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise Refusal(f"{file.name} is a damaged or locked archive ({error}).") from error


def open_zip(file: File) -> zipfile.ZipFile:
    """A zip whose contents are within the limits. zipfile never unpacks more than an entry declares."""
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    entries = archive.infolist()
    limits.at_most(len(entries), limits.ARCHIVE_FILES, file.name, "files")
    limits.at_most(sum(entry.file_size for entry in entries), limits.UNPACKED_BYTES, file.name, "bytes when unpacked")
    return archive


def _gunzip(file: File) -> bytes:
    with gzip.open(io.BytesIO(file.content)) as stream:
        if stream.seek(limits.UNPACKED_BYTES + 1) > limits.UNPACKED_BYTES:  # measures without keeping
            raise Refusal(f"{file.name} unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes.")
        stream.seek(0)
        return stream.read()

"""Fetches the files of a named corpus into the cache. Only a whole, checked file ever gets its name there."""

import re
from collections.abc import Callable
from pathlib import Path

from playground import limits
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.sources import Download, Source
from playground.errors import Refusal
from playground.text.files import open_path, unpack

WEB_PAGE = re.compile(rb"\A(\xef\xbb\xbf)?\s*<(!doctype|html|head|body|\?xml|meta|script)", re.I)


class Meter:
    """The progress bar that pooch expects, reduced to a share of one file."""

    def __init__(self, name: str, show: Callable[[float], None]) -> None:
        self.name, self.show, self.total, self.received = name, show, 0, 0

    def update(self, size: int) -> None:
        self.received += size
        limits.at_most(self.received, limits.FILE_BYTES, self.name, "bytes")
        self.show(min(1, self.received / self.total) if self.total else 0)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        self.show(1)


def download(name: str, show: Callable[[float], None] = lambda done: None) -> None:
    """Get whatever the corpus still lacks. `show` is told the share that is done."""
    if name not in CATALOGUE:
        raise Refusal(f"There is no corpus named {name}. The corpora are {', '.join(CATALOGUE)}.")
    missing = [source for source in CATALOGUE[name].sources if not source.find()]
    for source in missing:
        if not source.downloads:
            raise Refusal(f"{name} has no fixed address. {source.by_hand} Then put the file in {source.cache_folder}")
    wanted = [(source, file) for source in missing for file in source.downloads]
    for number, (source, file) in enumerate(wanted):
        if not (source.cache_folder / file.name).exists():
            _fetch(source, file, Meter(file.name, lambda share, before=number: show((before + share) / len(wanted))))  # type: ignore[misc]


def _fetch(source: Source, file: Download, meter: Meter) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")

    def checked(url: str, output: str, _: object) -> None:
        pooch.HTTPDownloader(progressbar=meter, chunk_size=1 << 16, timeout=20)(url, output, None)
        received = next(open_path(Path(output)))
        if WEB_PAGE.match(received.content) or not received.content:
            raise Refusal(f"{url} answered with a web page instead of the file. Does this network need a login?")
        if file.name.endswith(".zip") and not (received.content.startswith(b"PK") and list(unpack(received))):
            raise Refusal(f"{url} did not answer with a zip file. Try again later.")

    try:
        # pooch's temporary files outlive a killed process, so they are kept out of the corpus's own folder.
        whole = pooch.retrieve(file.url, file.sha256, file.name, source.cache_folder / ".incoming", downloader=checked)
        Path(whole).replace(source.cache_folder / file.name)
    except requests.HTTPError as error:
        raise Refusal(f"The server did not give {file.name}: {error}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise Refusal(f"The download of {file.name} was cut off. Try again.") from error
    except requests.RequestException as error:
        raise Refusal(f"Cannot reach {file.url}. Check the network; the built-in corpora need none.") from error
    except OSError as error:
        raise Refusal(f"Cannot save {file.name} in {source.cache_folder}: {error}.") from error
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal(
            f"{file.name} arrived incomplete or changed: its hash is not the expected one. Try again."
        ) from error

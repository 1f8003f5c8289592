"""Fetches the files of a named corpus into the cache. Only a whole, checked file ever gets its name there."""

import math
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playground import limits
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.sources import Download, Source
from playground.errors import Refusal
from playground.text.files import open_path, unpack

WEB_PAGE = re.compile(rb"\A(\xef\xbb\xbf)?\s*<(!doctype|html|head|body|\?xml|meta|script)", re.I)
AGENT = "rnn-playground (corpus downloader)"  # manythings.org turns away the agent that requests sends
BUSY = (429, 503)  # the statuses with which a server asks for a pause
PAUSES = (5, 15, 45)  # seconds before each new attempt, where the server names none
LONGEST_PAUSE = 60


class Meter:
    """The progress bar that pooch expects, reduced to a share of one file."""

    def __init__(self, name: str, show: Callable[[float], None]) -> None:
        self.name = name
        self.show = show
        self.total = 0
        self.received = 0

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

    def show_overall(files_done: int, share: float) -> None:
        show((files_done + share) / len(wanted))

    for number, (source, file) in enumerate(wanted):
        destination = source.cache_folder / file.name
        if destination.exists():
            continue
        try:
            _fetch(source, file, Meter(file.name, partial(show_overall, number)))
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} A second try resumes with this file, number {number + 1} of {len(wanted)}. "
                f"Or fetch {file.url} by hand, and save it as {destination}"
            ) from refusal


def _fetch(source: Source, file: Download, meter: Meter) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")

    def checked(url: str, output: str, _: object) -> None:
        get = pooch.HTTPDownloader(progressbar=meter, chunk_size=1 << 16, timeout=20, headers={"User-Agent": AGENT})
        _patiently(lambda: get(url, output, None))
        received = next(open_path(Path(output)))
        if WEB_PAGE.match(received.content) or not received.content:
            raise Refusal(f"{url} answered with a web page instead of the file. Does this network need a login?")
        if file.name.endswith(".zip") and not (received.content.startswith(b"PK") and list(unpack(received))):
            raise Refusal(f"{url} did not answer with a zip file.")

    try:
        # pooch's temporary files outlive a killed process, so they are kept out of the corpus's own folder.
        whole = pooch.retrieve(file.url, file.sha256, file.name, source.cache_folder / ".incoming", downloader=checked)
        Path(whole).replace(source.cache_folder / file.name)
    except requests.HTTPError as error:
        assert error.response is not None
        answer = f"{error.response.status_code} {error.response.reason}"
        raise Refusal(f"The server did not give {file.name}: {answer}.") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise Refusal(f"The download of {file.name} was cut off.") from error
    except requests.RequestException as error:
        raise Refusal(f"Cannot reach {file.url}. Check the network; the built-in corpora need none.") from error
    except OSError as error:
        raise Refusal(f"Cannot save {file.name} in {source.cache_folder}: {error}.") from error
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal(f"{file.name} arrived incomplete or changed: its hash is not the expected one.") from error


def _patiently(get: Callable[[], object]) -> None:
    """Wait and ask again when the server is busy, and never sooner than it says."""
    import requests

    for usual_pause in (*PAUSES, None):
        try:
            get()
            return
        except requests.HTTPError as error:
            assert error.response is not None
            if error.response.status_code not in BUSY or usual_pause is None:
                raise
            pause = _seconds_asked(error.response.headers.get("Retry-After", ""), usual_pause)
            if pause > LONGEST_PAUSE:
                minutes = math.ceil(pause / 60)
                raise Refusal(f"The server is limiting downloads, and asks for a wait of {minutes} minutes.") from error
            time.sleep(pause)


def _seconds_asked(retry_after: str, otherwise: float) -> float:
    """Retry-After is a number of seconds or a date."""
    import urllib3

    try:
        return urllib3.Retry().parse_retry_after(retry_after)
    except urllib3.exceptions.InvalidHeader:
        return otherwise

"""Running text, without the markup and licence that Aozora Bunko and Project Gutenberg add."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from playground.errors import Refusal
from playground.text.files import File


@dataclass(frozen=True)
class Work:
    title: str
    text: str


AOZORA_SIGN = re.compile(r"^底本[：:]|【テキスト中に現れる記号について】|［＃", re.M)
AOZORA_LEGEND = re.compile(r"^-{20,}\s*\n(?:(?!-{20}).*\n){0,60}?-{20,}[^\S\n]*$", re.M)
AOZORA_COLOPHON = re.compile(r"^(底本|翻訳の底本)[：:]|^［＃本文終わり］", re.M)
AOZORA_CHARACTER = re.compile(
    r"※［＃[^［］\n]*?(?:(?<![\d-])([12])-(\d{1,2})-(\d{1,2})|U\+([0-9A-Fa-f]{4,5}))[^［］\n]*］"
)
AOZORA_NOTE = re.compile(r"［＃[^［］\n]*］")
AOZORA_RUBY = re.compile(r"《[^《》\n]*》|｜")

GUTENBERG_START = re.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG E(?:BOOK|TEXT)[^*]*\*{3}", re.M | re.I)
GUTENBERG_END = re.compile(r"^(?:\*{3} ?)?End of (?:the |this )?Project Gutenberg", re.M | re.I)
GUTENBERG_PRODUCER = re.compile(r"\A\s*(?:Produced|E-?text prepared) by .*?\n[^\S\n]*\n", re.S)
GUTENBERG_TITLE = re.compile(r"^Title: *(.+)", re.M)


def read_work(file: File) -> Work:
    if file.is_workbook:
        raise Refusal(f"{file.name} is a spreadsheet. It can hold pairs, but running text must be plain text.")
    title, text = PurePosixPath(file.name).stem, file.text()
    if start := GUTENBERG_START.search(text):
        named = GUTENBERG_TITLE.search(text, 0, start.start())
        title = named[1].strip() if named else title
        text = GUTENBERG_PRODUCER.sub("", GUTENBERG_END.split(text[start.end() :], maxsplit=1)[0])
    elif AOZORA_SIGN.search(text):
        title, text = _aozora(title, text)
    return Work(title, "\n".join(line.rstrip() for line in text.split("\n")).strip("\n"))


def _aozora(title: str, text: str) -> tuple[str, str]:
    colophon = AOZORA_COLOPHON.search(text)
    text = text[: colophon.start() if colophon else None].lstrip("\n")
    # The title and author end at the legend or, in a whole file that has none, at the first empty line.
    heading = AOZORA_LEGEND.search(text, 0, 5000) or (colophon and re.search(r"\n\s*\n", text[:300]))
    if heading:
        title, text = _plain(text[: heading.start()]).split("\n")[0].strip() or title, text[heading.end() :]
    return title, "\n".join(line.strip() for line in _plain(text).split("\n") if line.strip())


def _plain(text: str) -> str:
    text = AOZORA_CHARACTER.sub(_character, text)
    for _ in range(3):  # a note may quote another note
        text = AOZORA_NOTE.sub("", text)
    return unicodedata.normalize("NFC", AOZORA_RUBY.sub("", text))


def _character(note: re.Match[str]) -> str:
    """The character that a note gives by code point, or by plane, row and cell of JIS X 0213."""
    plane, row, cell, code_point = note.groups()
    try:
        if code_point:
            return chr(int(code_point, 16)).encode().decode()  # refuses a lone surrogate
        return (b"\x8f" * (plane == "2") + bytes([int(row) + 0xA0, int(cell) + 0xA0])).decode("euc_jis_2004")
    except ValueError:
        return "※"

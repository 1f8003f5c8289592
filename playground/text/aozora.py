"""Aozora Bunko's files: where each work begins and ends, and what its markup stands for."""

import re
import unicodedata
from collections.abc import Iterator

MARKUP = re.compile(r"【テキスト中に現れる記号について】|［＃")
LEGEND = re.compile(r"^-{20,}\s*\n(?:(?!-{20}).*\n){0,60}?-{20,}[^\S\n]*$", re.M)
# A colophon names the source book and then the typist. An essay may name a source book too, but no typist.
COLOPHON = re.compile(
    r"""
    ^(?:翻訳の)?底本[：:].*\n (?:.*\n){0,60}? (?:入力者?|入力[・、]校正|翻訳者?)[：:].*
    (?:
        (?:\n(?!底本).*){0,30}? \nこのファイルは、インターネットの図書館 (?:.*?皆さんです。|.*)
      | (?:\n+(?:校正|ファイル作成|青空文庫|※|\d{4}年\d+月\d+日).*)*
    )
    """,
    re.M | re.X,
)
END_OF_TEXT = re.compile(r"^［＃本文終わり］|^(?:翻訳の)?底本[：:](?:.*\n){0,20}+.*\Z", re.M)
CHARACTER = re.compile(r"※［＃[^［］\n]*?(?:(?<![\d-])([12])-(\d{1,2})-(\d{1,2})|U\+([0-9A-Fa-f]{4,5}))[^［］\n]*］")
NOTE = re.compile(r"［＃[^［］\n]*］")
RUBY = re.compile(r"《[^《》\n]*》|｜")
BRACKETS = re.compile(r"〔([^〔〕\n]*)〕")

# Between 〔 and 〕, a letter and the mark after it stand for an accented letter.
SPELLED = (
    "a` e` i` o` u` a' e' i' o' u' y' a^ e^ i^ o^ u^ a~ n~ o~ a: e: i: o: u: y: a_ e_ i_ o_ u_ a& ae& oe& c, o/".split()
)
ACCENTED = dict(zip(SPELLED, "àèìòùáéíóúýâêîôûãñõäëïöüÿāēīōūåæœçø", strict=True))
ACCENTED |= {spelled.upper(): letter.upper() for spelled, letter in ACCENTED.items()}
ACCENTED |= {"s&": "ß", "!@": "¡", "?@": "¿"}
ACCENT = re.compile("|".join(map(re.escape, ACCENTED)))


def works(text: str) -> Iterator[tuple[str, str]]:
    """The title and plain text of each work, or nothing if the text is not from Aozora Bunko."""
    if text.isascii():  # far quicker than the search
        return
    *whole, rest = COLOPHON.split(text)
    for part in whole:
        yield _work(part, is_whole=True)
    if MARKUP.search(rest):
        end = END_OF_TEXT.search(rest)
        yield _work(rest[: end.start()] if end else rest, is_whole=bool(end))
    elif whole:
        yield "", rest  # something else was joined on


def _work(text: str, is_whole: bool) -> tuple[str, str]:
    text = text.partition("\n［＃本文終わり］")[0].lstrip("\n")
    # The title and author end at the legend or, in a whole file that has none, at the first empty line.
    heading = LEGEND.search(text, 0, 5000)
    if is_whole and not heading:
        heading = re.search(r"\n\s*\n(?=\s*\S)", text[:300])
    title = ""
    if heading:
        title = _plain(text[: heading.start()]).split("\n")[0].strip()
        text = text[heading.end() :]
    return title, "\n".join(line.strip() for line in _plain(text).split("\n") if line.strip())


def _plain(text: str) -> str:
    text = CHARACTER.sub(_character, text)
    for _ in range(3):  # a note may quote another note
        text = NOTE.sub("", text)
    text = BRACKETS.sub(_accents, RUBY.sub("", text))
    text = text.replace("／＼", "〳〵").replace("／″＼", "〴〵")  # the repeat mark that is two characters tall
    return unicodedata.normalize("NFC", text)


def _accents(bracketed: re.Match[str]) -> str:
    """Brackets that hold no accent are the author's own, and stay."""
    text, accents = ACCENT.subn(lambda spelled: ACCENTED[spelled[0]], bracketed[1])
    return text if accents else bracketed[0]


def _character(note: re.Match[str]) -> str:
    """The character that a note gives by code point, or by plane, row and cell of JIS X 0213."""
    plane, row, cell, code_point = note.groups()
    try:
        if code_point:
            return chr(int(code_point, 16)).encode().decode()  # refuses a lone surrogate
        prefix = b"\x8f" if plane == "2" else b""
        return (prefix + bytes([int(row) + 0xA0, int(cell) + 0xA0])).decode("euc_jis_2004")
    except ValueError:
        return "※"

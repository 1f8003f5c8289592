"""Bytes to text, refusing what is damaged or no text at all."""

import chardet

from playground.errors import Refusal

CONTROL_CODES = (*range(0, 9), *range(14, 26), 27)  # also found in UTF-16 and ISO-2022-JP, which chardet knows
BEYOND_CHANCE = 12  # no other encoding gives a line of valid UTF-8 with this many characters outside ASCII


def decode(content: bytes, name: str) -> str:
    if content.startswith(b"{\\rtf"):
        raise Refusal(f"{name} is RTF (rich text). Save it as plain text and try again.")
    if content.startswith(b"%PDF-"):
        raise Refusal(f"{name} is a PDF. Save it as plain text and try again.")
    control_codes = [content.find(code) for code in CONTROL_CODES if code in content]
    try:
        utf8 = content.decode("utf-8")
    except UnicodeDecodeError as error:
        if b"\x00" not in content and not content.startswith((b"\xff\xfe", b"\xfe\xff")) and _was_utf8(content):
            raise Refusal(
                f"{name} is damaged or mixes encodings: line {_line_at(content, error.start)} is not UTF-8, "
                "though other text in it is. Save all of it as UTF-8 and try again."
            ) from error
        utf8 = None
    if utf8 is not None and not control_codes:
        return utf8
    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, prefer_superset=True, compat_names=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB, no_match_encoding=None,
    )["encoding"]  # fmt: skip
    if encoding is None and utf8 is not None and control_codes and b"\x00" not in content:
        raise Refusal(
            f"{name} holds control codes, such as a terminal's colours, first at line "
            f"{_line_at(content, min(control_codes))}. Remove them and try again."
        )
    if encoding is None:
        raise Refusal(f"{name} is not text. Save it as plain text and try again.")
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise Refusal(f"{name} is damaged or mixes encodings ({error}).") from error


def _was_utf8(content: bytes) -> bool:
    """Whether too much is valid UTF-8 for it to be another encoding.

    chardet's confidence cannot tell: it is as low for a short, sound file as for a damaged one.
    """
    text = content.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = _outside_ascii(text) - bad
    sound_lines = (line for line in text.split("\n") if "\ufffd" not in line)
    return good >= bad or any(_outside_ascii(line) >= BEYOND_CHANCE for line in sound_lines)


def _outside_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _line_at(content: bytes, place: int) -> int:
    return len(content[: place + 1].splitlines())

"""Project Gutenberg's files: the books between the licences."""

import re
from collections.abc import Iterator

START = re.compile(
    r"^ ?\*{3}\s?START\sOF\sTH(?:E|IS)\sPROJECT\sGUTENBERG\sE(?:BOOK|TEXT)[^*]*\*{3}"
    r"|^(?P<small_print>\*END[* ]THE SMALL PRINT.*)",  # older files begin after their licence
    re.M | re.I,
)
END = re.compile(
    r"^ ?(?:\*{3}\s?)?End\sof\s(?:the\s|this\s)?Project\sGutenberg|^\*+START\*+THE SMALL PRINT",
    re.M | re.I,
)
PRODUCER = re.compile(r"\A\s*(?:Produced|(?:This )?E-?text (?:was )?prepared) by .*?\n[^\S\n]*\n", re.S | re.I)
NOTICE = re.compile(r"<<THIS ELECTRONIC VERSION OF [^<>]*>>")  # between the scenes of the old Shakespeare
TITLE = re.compile(r"^Title: *(.+)", re.M)
LONGEST_PREAMBLE = 20_000  # characters


def books(text: str) -> Iterator[tuple[str, str]]:
    """The title and text of each book, or nothing if the text is not from Project Gutenberg."""
    if "*" not in text:  # far quicker than the search
        return
    starts = list(START.finditer(text))
    last_end = 0
    for number, start in enumerate(starts, 1):
        is_last = number == len(starts)
        stop = len(text) if is_last else starts[number].start()
        if end := END.search(text, start.end(), stop):
            stop = end.start()
        elif start["small_print"] and not is_last and stop - start.end() < LONGEST_PREAMBLE:
            continue  # this small print is followed by the usual start of a book
        title = TITLE.search(text, last_end, start.start())
        yield title[1].strip() if title else "", NOTICE.sub("", PRODUCER.sub("", text[start.end() : stop]))
        last_end = stop

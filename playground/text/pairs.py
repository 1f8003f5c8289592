"""Finds the input and output columns of a table, below any title and header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from playground import limits
from playground.errors import Refusal
from playground.text.files import File
from playground.text.tables import Row, read_table

Pair = tuple[str, str]

EXPECTED = "Each line needs an input and an output, with a tab, comma or semicolon between them."
NUMBERING = "id no # number index row 番号 번호"
# Each line is one meaning. Two cells of the same meaning, like "word" and "단어", are a pair and no header.
COLUMN_NAMES = (
    NUMBERING,
    "english en eng 英語 英文 英単語 英訳 영어 영문 영단어",
    "japanese ja jp jpn 日本語 和文 和訳 日本語訳 일본어 일어",
    "korean ko kr kor hangul 韓国語 ハングル 한국어 한글 국어",
    "chinese zh cmn 中国語 中文 중국어",
    "french fr fra français フランス語 프랑스어",
    "german de deu deutsch ドイツ語 독일어",
    "spanish es spa español スペイン語 스페인어",
    "italian ita イタリア語 이탈리아어",
    "portuguese pt por ポルトガル語 포르투갈어",
    "russian ru rus ロシア語 러시아어",
    *"arabic dutch greek hindi indonesian latin polish swedish thai turkish ukrainian vietnamese".split(),
    "source src original from 原文 翻訳元 ソース 원문 원어 소스",
    "target tgt trg to 翻訳先 ターゲット 대상 타깃",
    "translation translated 翻訳 訳 訳文 訳語 번역 번역문",
    "input 入力 입력",
    "output 出力 출력",
    "word term vocabulary 単語 用語 단어 용어",
    "meaning definition 意味 定義 뜻 의미",
    "sentence phrase expression text 文 文章 例文 フレーズ テキスト 문장 예문 텍스트",
    "question prompt 質問 問題 질문",
    "answer response reply 回答 答え 返事 답 답변 대답 응답",
    "front 表 表面 앞면",
    "back 裏 裏面 뒷면",
    "summary headline 要約 요약",
    "column language field 列 열",
)
MEANINGS = {name: names for names in COLUMN_NAMES for name in names.split()}


Column = str | int  # a name, or a number from 1


@dataclass(frozen=True)
class TableOptions:
    """What the user says about a table. None leaves the choice to the reader."""

    columns: tuple[Column, Column] | None = None  # the input, then the output
    header: bool | None = None

    @classmethod
    def of(cls, columns: object = None, header: object = None) -> "TableOptions":
        """Checked options, from "A,B" or a sequence of two."""
        if header is not None and not isinstance(header, bool):
            raise Refusal(f"header must be True, False or None, not {header!r}.")
        if columns is None:
            return cls(None, header)
        given = columns
        if isinstance(columns, str):
            parts = [part.strip() for part in columns.split(",")]
            given = [int(part) if re.fullmatch(r"-?\d{1,9}", part) else part for part in parts]
        if not isinstance(given, Sequence) or isinstance(given, bytes) or len(given) != 2:
            raise Refusal(f"columns must name an input and an output, as in english,french or 2,3, not {columns!r}.")
        for column in given:
            is_name = isinstance(column, str) and column.strip()
            is_number = type(column) is int and column >= 1
            if not (is_name or is_number):
                raise Refusal(f"A column is a name or a number from 1, not {column!r}.")
        if given[0] == given[1]:
            raise Refusal(f"The input and the output must be different columns, but both are {given[0]!r}.")
        return cls((given[0], given[1]), header)


NO_OPTIONS = TableOptions()


class WhichColumns(Refusal):
    """The reader cannot tell which columns hold the pairs. `labels[0]` describes column 1, and so on."""

    def __init__(self, message: str, labels: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.labels = labels


@dataclass(frozen=True)
class Pairs:
    pairs: list[Pair]
    notes: list[str]  # what was left out, and why


def read_pairs(file: File) -> Pairs:
    table = read_table(file)
    if not table.rows:
        raise Refusal(f"{file.name} is empty. {EXPECTED}")
    header, rows = _below_header(table.rows)
    if sum(row.filled > 1 for row in rows) * 2 <= len(rows):
        short = next((row for row in rows if row.filled < 2), table.rows[0])
        raise Refusal(f"{file.name}, line {short.line}: found no pair there. {EXPECTED}")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    source, target = _columns(header, rows)
    pairs, incomplete = [], []
    for row in rows:
        if table.separator != "\t" and any(row.cells[max(width, len(header)) :]):
            raise Refusal(
                f"{file.name}, line {row.line}: {len(row.cells)} cells where other lines have {width}. "
                f'Put double quotes around text that contains "{table.separator}".'
            )
        if len(row.cells) <= target or not (row.cells[source] and row.cells[target]):
            incomplete.append(row.line)
            continue
        pairs.append((row.cells[source], row.cells[target]))
        limits.at_most(max(map(len, pairs[-1])), limits.LINE_CHARACTERS, f"{file.name}, line {row.line},", "characters")
    notes = [
        f"{file.name}: left out {len(incomplete):,} with an empty side, first at line {n}." for n in incomplete[:1]
    ]
    return Pairs(pairs, notes)


def _meaning(cell: str) -> str | None:
    """What a header cell such as "English sentence" or "日本語 (ja)" names; None for any other cell."""
    words = re.findall(r"[^\W\d_]+|#", unicodedata.normalize("NFKC", cell).lower())
    meanings = [MEANINGS.get(word) or MEANINGS.get(word.removesuffix("s")) for word in words]
    if not meanings or None in meanings or cell.endswith(("!", "?", "。")):
        return None
    return NUMBERING if NUMBERING in meanings else meanings[0] + "".join(re.findall(r"\d", cell))  # type: ignore[operator]


def _below_header(rows: list[Row]) -> tuple[tuple[str, ...], list[Row]]:
    """The header's cells, if there is one, and the rows below it and below any title."""
    usual = Counter(row.filled for row in rows[:200]).most_common(1)[0][0]
    first = next(number for number, row in enumerate(rows) if row.filled > 1 or usual < 2)
    # A title can fill two cells, so look a little further, as long as the table has not plainly begun.
    for number, row in enumerate(rows[first : first + 5], first):
        meanings = [meaning for meaning in map(_meaning, filter(None, row.cells)) if meaning != NUMBERING]
        set_apart = number == first or row.line > rows[number - 1].line + 1
        if set_apart and len(set(meanings[:2]) - {None}) == 2:
            return row.cells, rows[number + 1 :]
    return (), rows[first:]


def _columns(header: tuple[str, ...], rows: list[Row]) -> tuple[int, int]:
    """The first two columns that hold text. Columns of numbers count only where there are no others."""
    sample = [row for row in rows[:1000] if row.filled > 1]
    used, textual = [], []
    for column in range(max(len(row.cells) for row in sample)):
        cells = [row.cells[column] for row in sample if column < len(row.cells) and row.cells[column]]
        name = _meaning(header[column]) if column < len(header) else None
        if cells:
            used.append(column)
            if name != NUMBERING and (name or not all(cell.isdigit() for cell in cells)):
                textual.append(column)
    source, target, *_ = textual if len(textual) > 1 else used
    return source, target

"""Words that name a column. Each string is one meaning, in several languages."""

import re
import unicodedata

NUMBERING = "id no # number index row 番号 번호"
LANGUAGES = (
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
    *"bengali czech danish finnish hebrew hungarian norwegian persian romanian swahili tagalog tamil urdu".split(),
)
INPUTS = (
    "source src original from 原文 翻訳元 ソース 원문 원어 소스",
    "input 入力 입력",
    "word term vocabulary 単語 用語 단어 용어",
    "sentence phrase expression text 文 文章 例文 フレーズ テキスト 문장 예문 텍스트",
    "question prompt 質問 問題 질문",
    "front 表 表面 앞면",
)
OUTPUTS = (
    "target tgt trg to 翻訳先 ターゲット 대상 타깃",
    "translation translated 翻訳 訳 訳文 訳語 번역 번역문",
    "output 出力 출력",
    "meaning definition 意味 定義 뜻 의미",
    "answer response reply completion 回答 答え 返事 답 답변 대답 응답",
    "back 裏 裏面 뒷면",
    "summary headline 要約 요약",
)
VAGUE = "column language field 列 열"
MEANINGS = {name: names for names in (NUMBERING, *LANGUAGES, *INPUTS, *OUTPUTS, VAGUE) for name in names.split()}


def meaning(cell: str) -> str | None:
    """What a cell such as "English sentence" or "日本語 (ja)" names; None for any other cell."""
    words = re.findall(r"[^\W\d_]+|#", unicodedata.normalize("NFKC", cell).lower())
    meanings = [MEANINGS.get(word) or MEANINGS.get(word.removesuffix("s")) for word in words]
    if not meanings or None in meanings or cell.endswith(("!", "?", "。")):
        return None
    if NUMBERING in meanings:
        return NUMBERING
    return next((each for each in meanings if each in LANGUAGES), meanings[0])


def names_columns(cells: tuple[str, ...]) -> bool:
    """Whether two cells name different things. "word" beside "단어" is a pair, but "text 1" and "text 2" differ."""
    named = [cell for cell in cells if meaning(cell) not in (None, NUMBERING)]
    return len({(meaning(cell), *re.findall(r"\d", cell)) for cell in named}) > 1

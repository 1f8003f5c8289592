import csv
import gzip
import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground import Refusal, limits
from playground.corpora.corpus import read_corpus
from playground.text.files import File, open_path

SAVED = Path(__file__).parents[3] / "shared" / "inputs"
JAPANESE = (
    ("Wait, the tram is coming.", "待って、路面電車が来ます。"),
    ('She wrote "later".', "彼女は「あとで」と書いた。"),
    ("NA", "該当なし"),
    ("007", "ゼロゼロセブン"),
    ("The pears are ripe; take some.", "梨が熟れました。どうぞ。"),
)
KOREAN = (("word", "단어"), ("harbour", "항구"), ("seagull", "갈매기"), ("umbrella", "우산"))


def pairs_of(content):
    return read_corpus([File("file", content)], as_pairs=True).pairs


def text_of(content):
    return "\n".join(work.text for work in read_corpus([File("file", content)], as_pairs=False).works)


def saved_as_csv(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{name}.txt", content)
    return buffer.getvalue()


@given(
    st.sampled_from([(JAPANESE, e) for e in ("utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp")] + [(KOREAN, "cp949")]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [("English", "Translation")], [("My list", ""), ("", ""), ("INPUT", "output")]]),
    st.booleans(),
    st.booleans(),
)
def test_pairs_read_the_same_however_they_were_saved(data, separator, line_end, quoting, top, gaps, padding):
    pairs, encoding = data
    rows = [*top, *(row for pair in pairs for row in (pair, ("", ""))[: 1 + gaps])]
    rows = [(a + " ", b + "  ", "") if padding else (a, b) for a, b in rows]
    assert pairs_of(saved_as_csv(rows, separator, lineterminator=line_end, quoting=quoting).encode(encoding)) == pairs


@pytest.mark.parametrize(
    "header",
    ["English\tJapanese", "英語\t日本語", "영어\t한국어", "Front\tBack", "source_text\ttarget_text", "단어\t뜻"],
)
def test_a_row_that_names_columns_is_a_header(header):
    assert pairs_of(f"{header}\n{tabbed(KOREAN)}".encode()) == KOREAN


@pytest.mark.parametrize("first", [("word", "단어"), ("English", "英語"), ("question", "質問")])
def test_a_name_beside_its_own_translation_is_a_pair(first):
    assert pairs_of(tabbed([first, *JAPANESE]).encode())[0] == first


def test_exports_lose_their_numbers_credits_and_markup():
    tatoeba = tabbed((str(n), a, str(900 + n), b) for n, (a, b) in enumerate(JAPANESE))
    manythings = zipped(_about="Where this came from.", jpn=tabbed((*pair, "CC-BY 2.0") for pair in JAPANESE))
    anki = "#separator:tab\n#html:true\n#deck column:1\n" + saved_as_csv(
        [("Deck", f"<b>{a}</b>", f"{b}<br>[sound:x.mp3]") for a, b in JAPANESE], "\t"
    )
    assert pairs_of(gzip.compress(tatoeba.encode())) == pairs_of(manythings) == pairs_of(anki.encode()) == JAPANESE


def test_quotes_that_belong_to_a_sentence_stay():
    pairs = (('"Stop," he said.', "止まれ"), ('"Go."', "行け"), ('a 5" nail', "釘"))
    assert pairs_of(tabbed(pairs).encode()) == pairs


def test_a_workbook_with_a_title_and_a_number_column():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in [
        (None, "Phrases"),
        (),
        (None, "No.", "English", "Japanese"),
        *((None, n, *p) for n, p in enumerate(JAPANESE)),
    ]:
        book.active.append(row)
    book.save(buffer)
    assert pairs_of(buffer.getvalue()) == JAPANESE


def test_rows_with_an_empty_side_are_left_out_and_named():
    corpus = read_corpus([File("list", f"{tabbed(KOREAN)}lonely\t\n".encode())], as_pairs=True)
    assert corpus.pairs == KOREAN and "line 5" in corpus.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_english_text_in_any_encoding(encoding):
    text = "The naïve café owner didn’t mind — it was “only rain”.\nShe opened at seven, as she always did."
    assert text_of(text.replace("\n", "\r\n").encode(encoding)) == text
    assert text_of(unicodedata.normalize("NFD", text).encode()) == text


def test_an_aozora_file_loses_its_markup():
    rule = "-" * 55
    published = (
        f"港の夜\n見本\n\n{rule}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n{rule}\n\n［＃２字下げ］\n"
        "　｜古い港《みなと》で草を※［＃「てへん＋劣」、第3水準1-84-77］る［＃「る」に傍点］。\n\n"
        "　船が来た。\n\n底本：「見本」\n入力：見本\n"
    )
    (work,) = read_corpus([File("1.zip", zipped(a=published.replace("\n", "\r\n").encode("cp932")))], False).works
    assert (work.title, work.text) == ("港の夜", "古い港で草を挘る。\n船が来た。")


def test_a_gutenberg_book_loses_its_licence():
    book = (
        "Terms of use.\nTitle: Gulls\n\n*** START OF THE PROJECT GUTENBERG EBOOK GULLS ***\n\nProduced by nobody\n\n"
        "They flew.\n\n*** END OF THE PROJECT GUTENBERG EBOOK GULLS ***\nMore terms."
    )
    (work,) = read_corpus([File("g.txt", book.encode())], False).works
    assert (work.title, work.text) == ("Gulls", "They flew.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"{\\rtf1 cat\\tab chat}", "RTF.*plain text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"one\ntwo\nthree\n", "line 1.*tab, comma or semicolon"),
        (b"a,b\nWait, please,x\nc,d\n", "line 2.*double quotes"),
        (b"a\t" + b"b" * 1001, "line 1.*limit is 1,000"),
        (b"PK\x03\x04broken", "damaged"),
    ],
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        pairs_of(content)


def test_sizes_past_the_limits_are_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(10**11)
    with pytest.raises(Refusal, match="limit is 100,000,000"):
        next(open_path(tmp_path / "huge.txt"))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    for packed in (zipped(a="a" * 1001), gzip.compress(b"a" * 1001)):
        with pytest.raises(Refusal, match="1,000"):
            text_of(packed)


@given(st.binary(max_size=200) | st.text('ab,;\t"\n#:　［＃］《》', max_size=60).map(str.encode), st.booleans())
def test_any_bytes_give_data_or_a_refusal(content, as_pairs):
    try:
        corpus = read_corpus([File("file", content)], as_pairs)
    except Refusal as refusal:
        assert "file" in str(refusal)
    else:
        assert all(source and target and "\n" not in source + target for source, target in corpus.pairs)


@pytest.mark.skipif(not SAVED.is_dir(), reason="the folder of files as users save them is not beside this checkout")
def test_files_as_users_save_them():
    paths = [*SAVED.glob("pairs/*"), *SAVED.glob("text/*")]
    assert paths
    for path in paths:
        clean = next(path.parent.glob(f"{path.name[:3]}.clean.*")).read_text("utf-8")
        read = tabbed(pairs_of(path.read_bytes())) if path.parent.name == "pairs" else text_of(path.read_bytes()) + "\n"
        assert read == clean, path.name

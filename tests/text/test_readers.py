import bz2
import csv
import gzip
import io
import lzma
import tarfile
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


def test_joined_aozora_files_keep_every_work():
    closing = (
        "校正：見本\n2001年1月1日公開\n青空文庫作成ファイル：\nこのファイルは、インターネットの図書館、皆さんです。"
    )
    joined = (
        f"朝\n見本\n\nいよ／＼〔cafe'〕へ。〔注〕\n\n底本：「朝」\n入力：見本\n{closing}"
        "昼\n見本\n\nしみ／″＼。\n\n底本：「昼」\n入力：見本\n校正：見本\n"
        f"夜\n見本\n\n眠る。\n\n底本：「夜」\n入力：見本\n{closing}\n"
    )
    works = read_corpus([File("all", joined.encode())], False).works
    assert [(work.title, work.text) for work in works] == [
        ("朝", "いよ〳〵caféへ。〔注〕"),
        ("昼", "しみ〴〵。"),
        ("夜", "眠る。"),
    ]


def test_an_essay_that_names_its_source_book_stays_whole():
    essay = "覚え書き\n\n底本：文庫版による。\n本文はここから。"
    assert text_of(essay.encode()) == essay


def test_joined_gutenberg_books_lose_their_licences_old_and_new():
    small_print = "***START**THE SMALL PRINT!**\nTerms.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n"
    old = f"Header.\n{small_print}\nOld tale.\nEnd of the Project Gutenberg Etext of it\n"
    new = "Header.\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nNew tale.\n*** END OF THE PROJECT GUTENBERG ***\n"
    assert text_of((old + new + small_print + new + small_print).encode()) == "Old tale.\nNew tale.\nNew tale."


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files_and_tar_archives(compress):
    content, buffer = tabbed(KOREAN).encode(), io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name in ("./words/list.tsv", "./words/README", "./words/._list.tsv"):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    assert pairs_of(compress(content)) == pairs_of(compress(buffer.getvalue())) == KOREAN


def test_a_file_name_that_is_not_utf8_becomes_one_that_can_be_stored():
    corpus = read_corpus([File(b"caf\xe9.txt".decode(errors="surrogateescape"), b"Open.")], False)
    assert (corpus.name, corpus.works[0].title) == ("caf\ufffd.txt", "caf\ufffd")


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
        (bz2.compress(b"a,b")[:-5], "damaged"),
        (b"7z\xbc\xaf\x27\x1c", "Unpack it"),
        ("thé,tea\n".encode() * 3 + b"a\xff,b", "mixes encodings: line 4"),
        (
            "boat,小さな船が港に入ってきました\n".encode() + "gull,かもめ\n".encode("cp932") * 50,
            "mixes encodings: line 2",
        ),
        (b"\x1b[31mred\x1b[0m,rouge\n" * 5, "control codes"),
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
    for packed in (zipped(a="a" * 1001), gzip.compress(b"a" * 1001), bz2.compress(b"a" * 1001)):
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

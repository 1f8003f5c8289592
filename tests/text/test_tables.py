import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from playground import Refusal
from playground.cli.data import read
from playground.corpora.catalogue import resolve
from playground.corpora.corpus import read_corpus
from playground.text.files import File
from playground.text.pairs import TableOptions, WhichColumns

PAIRS = (("boat", "bateau"), ("gull", "mouette"))
UNNAMED = "kind,Wolof,Fula\nthing,boat,bateau\nbird,gull,mouette\n"


def corpus_of(text, columns=None, header=None):
    return read_corpus([File("list", text.encode())], True, TableOptions.of(columns, header))


def from_files(files, **options):
    return read_corpus([File(name, text.encode()) for name, text in files.items()], True, TableOptions.of(**options))


@pytest.mark.parametrize(
    "text",
    [
        "kind,english,french\nthing,boat,bateau\nbird,gull,mouette",
        "english,note,french\nboat,,bateau\ngull,loud,mouette",
        "source,english,french\nbook,boat,bateau\nweb,gull,mouette",
        "level;question;answer\n1;boat;bateau\n2;gull;mouette",
        "No.,Wolof,Fula\n1,boat,bateau\n2,gull,mouette",
        ",input,output\n0,boat,bateau\n1,gull,mouette",
        "english,french\nboat,bateau\nenglish,french\ngull,mouette",
        "sep=;\nboat;bateau\ngull;mouette",
        "Words\n\n| Wolof | Fula |\n|:--|--:|\n| boat | bateau |\n| gull | mouette |\n\nThe end.",
        '{"id": 1, "en": "boat", "fr": "bateau"}\n\n{"fr": "mouette", "en": "gull", "id": 2}',
        '{"translation": {"en": "boat", "fr": "bateau"}}\n{"translation": {"en": "gull", "fr": "mouette"}}',
        '[\n ["boat", "bateau"],\n ["gull", "mouette"]\n]',
        "#separator:tab\n#guid column:1\nx\t{{c1::boat::it floats}}\tbateau\tmore\ny\t{{c2::gull}}\tmouette\tmore",
        "boat_x000D_\tbateau\ngull\tmouette_x000D_",
    ],
)
def test_formats_and_headers_that_say_where_the_pairs_are(text):
    assert corpus_of(text).pairs == PAIRS


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (UNNAMED, ("kind", "Wolof", "Fula")),
        ("1,7,seven\n2,9,nine", ("1", "7", "seven")),
        ("add\t1+2\t3\nadd\t2+2\t4", ("add", "1+2", "3")),
        ("english,french,german\nboat,bateau,Boot", ("english", "french", "german")),
    ],
)
def test_other_wide_tables_are_asked_about(text, labels):
    with pytest.raises(WhichColumns, match="--columns") as asked:
        corpus_of(text)
    assert asked.value.labels == labels


def test_a_column_that_holds_json_is_still_a_column():
    assert corpus_of('{"a": 1}\tone\n[[]]\tnone').pairs == (('{"a": 1}', "one"), ("[[]]", "none"))


def test_a_tatoeba_export_with_one_id_is_known():
    assert corpus_of("It rains.\t雨だ。\t4001\nWho?\t誰？\t4002").pairs == (("It rains.", "雨だ。"), ("Who?", "誰？"))


@pytest.mark.parametrize(("columns", "header"), [("wolof, FULA", None), ("2,3", True), (["Wolof", 3], None)])
def test_chosen_columns_are_used_and_named(columns, header):
    corpus = corpus_of(UNNAMED, columns, header)
    assert corpus.pairs == PAIRS
    assert "column 2 (Wolof) is the input and column 3 (Fula) the output. Line 1" in corpus.notes[0]


def test_a_guess_about_the_header_is_stated_and_can_be_overruled():
    assert "Line 1 was taken as the header; --no-header" in corpus_of("front\tback\nup\tdown").notes[0]
    assert corpus_of("front\tback\nup\tdown", header=False).pairs == (("front", "back"), ("up", "down"))
    assert "No header was found; if line 1 is one, use --header" in corpus_of("Wolof,Fula\nup,down").notes[0]
    assert corpus_of("Wolof,Fula\nup,down", header=True).pairs == (("up", "down"),)


@pytest.mark.parametrize("columns", ["a", "a,b,c", "a,", "0,1", "-1,2", "2,2", 3, b"ab", (1.0, 2), (True, 2), {1, 2}])
def test_columns_of_the_wrong_form_are_refused(columns):
    with pytest.raises(Refusal, match="column"):
        TableOptions.of(columns)


@pytest.mark.parametrize(("columns", "cause"), [("1,4", "no column 4"), ("kind,x", 'named "x"'), ("kind,1", "both")])
def test_columns_that_the_table_lacks_are_asked_about(columns, cause):
    with pytest.raises(WhichColumns, match=cause):
        corpus_of(UNNAMED, columns)


@pytest.mark.parametrize("separator", ["\t", "|", " | ", ";"])
def test_commas_in_sentences_lose_to_the_separator(separator):
    pairs = (("gehen", "to go, to walk"), ("tausend", "1,000"), ("tun", "to do, to act"))
    assert corpus_of("\n".join(map(separator.join, pairs))).pairs == pairs


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gehen - to go, to walk\ntun - to do, to act", "Put a tab"),
        ("gehen = to go, to walk\nessen = to eat", "Put a tab"),
        ("Well, it rained\nso we stayed\nand, later, left\nslowly, too", "line 2"),
        ('a,b\nc,"d\ne,f\ng,h', "line 2: a quote"),
        ('a,b\nc,"d\ne,f\n"g, too",h', "line 2: a quote"),
        ('a,b\n"c,d\ne,f\n5",h', "line 2: a quote"),
        ('a,b\n"Stop" he said,d', "line 2: a quote"),
        ('{"a": "b", "c": "d"}\n{"a": ', "line 2: not valid JSON"),
        ("7\tfra\tIl pleut.\n9\tfra\tIl neige.", "one language"),
        ('```json\n{"a":"b","c":"d"}\n```', "line 1: not valid JSON"),
        ("kind,english,french\nthing,,bateau", "no row with text in both column 2 and column 3"),
        ("english,french", "only a header"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        corpus_of(text)


def test_quotes_hold_a_line_end_but_never_join_rows():
    assert corpus_of('"Hi, you\nthere",salut\na,b').pairs == (("Hi, you there", "salut"), ("a", "b"))
    assert corpus_of('"a\tb\nc\td\n5"\te').pairs == (('"a', "b"), ("c", "d"), ('5"', "e"))


@pytest.mark.parametrize("separator", ",\t")
def test_an_over_long_row_is_left_out_and_counted(separator):
    corpus = corpus_of("\n".join(map(separator.join, [PAIRS[0], ("long", "x" * 200_000), PAIRS[1]])))
    assert corpus.pairs == PAIRS
    assert "left out 1 with a side of more than 1,000 characters, first at line 2" in corpus.notes[0]


@given(st.lists(st.tuples(*[st.text('ab",;|{}[]\\é', min_size=1)] * 2), min_size=1), st.booleans())
def test_json_lines_hold_any_text(pairs, escaped):
    lines = [json.dumps({"x": source, "y": target}, ensure_ascii=escaped) for source, target in pairs]
    assert corpus_of("\n".join(lines)).pairs == tuple(pairs)


def test_two_parallel_files_are_matched_by_line():
    files = {"a.en": "well, yes\n\nno, never\n", "a.fr": "eh, oui\nah, bon\nnon, jamais"}
    corpus = from_files(files)
    assert corpus.pairs == (("well, yes", "eh, oui"), ("no, never", "non, jamais"))
    assert "left out 1 with an empty side, first at line 2" in corpus.notes[0]
    assert from_files(files, columns="2,1").pairs[0] == ("eh, oui", "well, yes")
    with pytest.raises(Refusal, match=r"en.txt has 2 lines and fr.txt has 3"):
        from_files({"en.txt": "a\nb\n", "fr.txt": "a\nb\nc\n"})
    with pytest.raises(Refusal, match="could be two tables"):
        from_files({"one.txt": "boat, bateau", "two.txt": "gull, mouette"})


@pytest.mark.parametrize("separator", ",\t")
def test_two_tables_are_not_parallel_files(separator):
    assert from_files({"a.1": separator.join(PAIRS[0]), "a.2": separator.join(PAIRS[1])}).pairs == PAIRS


def test_many_files_share_their_notes():
    corpus = from_files({f"{number}.tsv": "a\tb\nc\td\ne\t" for number in range(50)})
    assert len(corpus.notes) == 2
    assert "0.tsv and 49 more: left out 50" in corpus.notes[0]


@given(
    st.lists(st.text('ab1,;|\t"\n -{}[]:#', max_size=40), min_size=1, max_size=2),
    st.sampled_from([None, "1,2", "3,1", "a,b"]),
    st.sampled_from([None, True, False]),
)
def test_any_files_and_options_give_pairs_or_a_refusal(texts, columns, header):
    try:
        corpus = from_files({f"file{n}": text for n, text in enumerate(texts)}, columns=columns, header=header)
    except Refusal as refusal:
        assert "file" in str(refusal)
    else:
        assert corpus.pairs and all(map(all, corpus.pairs))


@pytest.mark.parametrize("data", [[3], [None], [b"a"], [["dates"]], [""], "dates", None, ["~nobody-at-all.txt"]])
def test_data_of_the_wrong_kind_is_refused(data):
    with pytest.raises(Refusal):
        resolve(data, True)


def test_options_that_could_have_no_effect_are_refused():
    with pytest.raises(Refusal, match="only for pairs"):
        read_corpus([File("story", b"Once.")], False, TableOptions(header=False))
    with pytest.raises(Refusal, match="only for your own files"):
        resolve(["dates"], True, TableOptions((2, 1)))


def test_the_read_command_takes_several_files_and_the_flags(tmp_path):
    (tmp_path / "a.en").write_text("Wolof\nboat\n")
    (tmp_path / "a.fr").write_text("Fula\nbateau\n")
    files = [str(tmp_path / "a.en"), str(tmp_path / "a.fr")]
    result = CliRunner().invoke(read, [*files, "--pairs", "--header", "--columns", "2,1"])
    assert result.stdout == "bateau\tboat\n"
    assert "Line 1 is the header" in result.stderr

import csv
import io
import json
import shutil
import socket

import pandas as pd
import pytest

import playground
from playground import paths
from playground.cli.inference import print_items
from playground.spreadsheets import to_csv


def lines_of_json(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_predict_gives_the_whole_vocabulary_and_a_trailing_space_counts(command):
    done = command("predict", "english-classic", "--json", stdin=b"The\r\nthe \n\nth3e\n")
    word, spaced, empty, odd = (result["next"] for result in lines_of_json(done))
    assert len(word) == len(empty) == 27 and word[0]["token"] == " " != spaced[0]["token"]
    assert sum(each["probability"] for each in word) == pytest.approx(1, abs=1e-5)
    assert odd[0]["token"] == " " and "skipped: 3" in done.stderr


def test_translate_answers_each_line_with_one_line(command):
    done = command("translate", "eng-kor-words-classic", stdin="LOVE\n\ngirl☃\n".encode("utf-16"))
    assert done.stdout.split("\n")[:2] == ["사랑", ""] and done.stdout.count("\n") == 3
    assert "☃" in done.stderr


def test_translate_json_holds_the_steps(command):
    (result,) = lines_of_json(command("translate", "dates", "4 July 1976☃", "--beam", 3, "--json"))
    assert "".join(step["token"] for step in result["steps"]) == result["text"]
    assert (result["unknown"], result["seen_in_training"]) == (["☃"], False)
    step = result["steps"][0]
    assert len(step["attention"]) == len(result["source_tokens"])
    assert step["state"]["h"] and step["gates"]["candidate"] and len(step["alternatives"]) == 5


def test_generate_follows_its_seed_and_keeps_an_unknown_start_word(command):
    arguments = ("generate", "kajii-classic-20-dropout", "--start", "スマホ", "--count")
    three, one, other = command(*arguments, 3), command(*arguments, 1), command(*arguments, 3, "--seed", 1)
    assert [line[:3] for line in three.stdout.splitlines()] == ["スマホ"] * 3
    assert three.stdout.startswith(one.stdout) and three.stdout != other.stdout
    assert "スマホ" in three.stderr


def test_piped_items_are_bare_and_the_notice_names_those_in_the_list(command):
    items = playground.load("names").generate(count=12)
    known = [item.text for item in items if item.recited]
    assert 0 < len(known) < 12
    done = command("generate", "names", "--count", 12)
    assert done.stdout.splitlines() == [item.text for item in items]
    assert done.stderr == f"{12 - len(known)} of 12 are new. In the list: {', '.join(dict.fromkeys(known))}\n"


def test_a_terminal_shows_a_mark_beside_each_item(capsys, monkeypatch):
    items = playground.load("names").generate(count=12)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    print_items(items, as_json=False)
    marks = {True: "(in the list)", False: "(new)"}
    assert capsys.readouterr().out.splitlines() == [f"{item.text}\t{marks[item.recited]}" for item in items]


def test_temperature_zero_takes_the_argmax():
    first, second = playground.load("kajii-classic-20").generate("私", count=2, temperature=0)
    assert first.text == second.text
    assert all(step.chosen == step.argmax for step in first.trace.steps[1:])


def test_train_then_list_then_evaluate(command, tmp_path):
    (tmp_path / "days.csv").write_bytes(
        "月曜日,monday\n火曜日,tuesday\n土曜日,saturday\n日曜日の朝,sunday\n".encode("cp932")
    )
    done = command("train", "words", "--data", tmp_path / "days.csv", "--swap", "--json")
    (result,) = lines_of_json(done)
    assert {"tokens", "loss", "perplexity", "accuracy", "chrf"} <= result.keys() & result["baseline"].keys()
    assert result["seconds"] > 0 and "100%" in done.stderr
    assert result["model"] in command("models").stdout
    assert command("translate", result["model"], "Tuesdya").stdout == "火曜日\n"
    (tmp_path / "test.tsv").write_text("monday\t月曜日\n", "utf-8")
    (scores,) = lines_of_json(command("evaluate", result["folder"], tmp_path / "test.tsv", "--json"))
    assert (scores["tokens"], scores["accuracy"]) == (4, 1)


def test_a_baseline_that_needs_an_absent_corpus_is_null(command, tmp_path):
    (tmp_path / "text.txt").write_text("The ferry was late again.")
    done = command("evaluate", "english-classic", tmp_path / "text.txt", "--json")
    assert lines_of_json(done)[0]["baseline"] is None and "download article" in done.stderr


def test_read_prints_pairs_with_tabs(command, tmp_path):
    (tmp_path / "list.csv").write_text('English;French\n"Yes; sure";Oui\n')
    assert command("read", tmp_path / "list.csv", "--pairs").stdout == "Yes; sure\tOui\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("predict", "nobody", "a"), "no model named nobody"),
        (("predict", "dates", "a"), "is a translator"),
        (("translate", "english-classic", "a"), "is a language model"),
        (("predict", "english-classic", "a" * 5001), "limit is 5,000"),
        (("generate", "english-classic", "--temperature", "nan"), "Temperature must be a number from 0 to 10"),
        (("train", "words", "--hidden", "0"), "Hidden size must be a whole number from 2 to 2,048; got 0"),
        (("train", "words", "--out", "tests"), "is not a model"),
        (("evaluate", "english-classic", "missing.txt"), "no file or corpus named missing.txt"),
        (("evaluate", "english-classic", "phrases"), "needs running text"),
    ],
)
def test_a_refusal_is_one_message_and_status_2(command, arguments, cause):
    done = command(*arguments, status=2)
    assert cause in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


def test_a_damaged_checkpoint_is_named(command, tmp_path):
    folder = shutil.copytree(paths.SHIPPED / "english-classic", tmp_path / "copy")
    next(folder.glob("weights-30-100.*")).write_bytes(b"")
    assert "copy is damaged. weights-30-100" in command("predict", folder, "a", status=2).stderr


def test_a_busy_port_is_named(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is busy" in command("--port", taken.getsockname()[1], status=2).stderr


def test_without_tensorflow_train_says_why(monkeypatch):
    monkeypatch.setattr("playground.training.availability.find_spec", lambda name: None)
    with pytest.raises(playground.Refusal, match="needs TensorFlow"):
        playground.train("words")


def test_text_stays_text_in_a_spreadsheet():
    texts = ["=1+1", "-x", "@sum", "007", "Mar 3", '猫, "cat"']
    content = to_csv(pd.DataFrame({"text": texts, "number": -1.5}))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]
    assert rows == [[f"'{text}", "-1.5"] for text in texts[:-1]] + [[texts[-1], "-1.5"]]


@pytest.mark.parametrize(
    "arguments",
    [("predict", "english", "the fer"), ("translate", "dates", "9 May 1947"), ("generate", "kajii", "--length", 20)],
)
def test_html_writes_the_figure_that_a_notebook_shows(command, tmp_path, arguments):
    command(*arguments, "--html", tmp_path / "figure.html")
    kind, name, *_ = arguments
    model = playground.load(name)
    result = model.generate(length=20)[0] if kind == "generate" else getattr(model, kind)(arguments[2])
    written = (tmp_path / "figure.html").read_text("utf-8")
    assert written == result.figure().document() and len(written.encode()) < 500_000
    assert result._repr_html_().startswith("<iframe")

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground
from playground import Refusal
from playground.analysis import cases
from playground.analysis.step_cost import step_costs
from playground.api import job_for, sweep_for
from playground.corpora.puzzles import PUZZLES
from playground.decoding.runner import Runner
from playground.networks.architecture import NETWORKS
from playground.networks.backend import Backend
from playground.networks.build import build_network, initial_weights
from playground.tasks import TASKS
from playground.training.engine.gradients import gradient_sizes
from playground.training.engine.learner import Learner
from playground.training.engine.sweep import sweep


def untrained(name, cell, **settings):
    job = job_for("puzzle", name, cell=cell, **settings)
    dataset = TASKS["puzzle"].prepare(job.recipe, job.corpus)
    architecture = job.recipe.architecture(*dataset.tokenisers.sizes)
    return Runner(
        build_network(architecture, initial_weights(architecture, 0, job.recipe.initialisation)), dataset.tokenisers
    ), dataset


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("remember", "Cxtsvuz?", "_______C"),
        ("flip", "01101", "01001"),
        ("count", "((()))", "___))."),
        ("look-up", "a3c7b1?c", "_______7"),
        ("reverse", "hello>olle", "_____olleh"),
    ],
)
def test_each_example_has_its_known_answer(name, text, answers):
    assert PUZZLES[name].typed(PUZZLES[name].example) == (text, answers)
    with pytest.raises(Refusal, match="One looks like this"):
        PUZZLES[name].typed("<b>é")


@given(st.integers(1, 26), st.integers(0, 999))
def test_look_up_asks_every_key_once(pairs, seed):
    text, answers = PUZZLES["look-up"].case(pairs, np.random.default_rng(seed))
    asked = [(text[place], answer) for place, answer in enumerate(answers) if answer != "_"]
    assert sorted(asked) == sorted(zip(text[: 2 * pairs : 2], text[1 : 2 * pairs : 2], strict=True))
    assert len(dict(asked)) == pairs


def test_a_count_is_right_only_if_all_of_it_is():
    runner, dataset = untrained("count", "gru")
    runner.network.weights["output.bias"][runner.tokenisers.target.ids[")"]] = 100  # all but the stop is right
    assert cases.case_scores(runner, PUZZLES["count"], dataset.held_out).accuracy == 0


@pytest.mark.parametrize("cell", NETWORKS)
def test_the_gradient_by_steps_back_agrees_with_finite_differences(cell):
    runner, dataset = untrained("remember", cell, length=4, hidden_size=4)
    network, example = runner.network, dataset.held_out[0]

    def right_logit(nudge):
        class Nudged(Backend):
            def rows(self, matrix, ids):
                return matrix[ids] + nudge

        nudged = replace(network, ops=Nudged())
        return nudged.logits(nudged.read(example.fed[:, None], nudged.start(1)).features)[-1, 0, example.tokens[-1]]

    nudges = 1e-5 * np.eye(7 * 4).reshape(-1, 7, 1, 4)
    slopes = np.reshape([(right_logit(nudge) - right_logit(-nudge)) / 2e-5 for nudge in nudges], (7, 4))
    shown = gradient_sizes(network.architecture, network.weights, [example])
    np.testing.assert_allclose(shown, np.linalg.norm(slopes, axis=1)[:0:-1], rtol=2e-3)


def test_a_state_stays_its_size_and_a_cache_grows():
    lstm, transformer = (step_costs(untrained("flip", cell)[0], (10, 100)) for cell in ("lstm", "transformer"))
    assert [cost.bytes_kept for cost in lstm] == [2 * 32 * 4] * 2
    assert [cost.bytes_kept for cost in transformer] == [length * (2 * 2 * 32 + 1) * 4 for length in (10, 100)]


def test_a_trained_puzzle_model_predicts_the_answer():
    model = playground.train("puzzle", "remember", length=5, epochs=2)
    assert [model.predict(text).next[0].token for text in ("Cxtsvu?", "Hzzsst?")] == ["C", "H"]
    assert model.scores.accuracy == 1 > 0.2 > model.scores.baseline.accuracy
    assert cases.answer(model.runner, PUZZLES["remember"].typed("Bsssss?")) == "B"
    assert model.scores.by_length[-1].length == 50 and model.evaluate("remember").accuracy == 1


def test_the_sweep_command_runs_every_combination_and_saves_no_model(command, tmp_path, home):
    flags = "--data flip --length 4 --epochs 1 --hidden 4 --cell rnn --cell lstm --seed 1 --seed 2 --forget-bias 3"
    done = command("sweep", "puzzle", *flags.split(), "--json", "--csv", tmp_path / "runs.csv")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["cell"], row["seed"]) for row in rows] == [("rnn", 1), ("rnn", 2), ("lstm", 1), ("lstm", 2)]
    assert rows[0]["weights"] == 5 * 4 + (4 * 4 + 4 * 4 + 4) + (4 * 5 + 5) and rows[0]["loss"] != rows[1]["loss"]
    assert len(rows[0]["gradient"]["before"]) == 4 and rows[0]["by_length"][-1]["length"] == 40
    written = list(csv.DictReader((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["accuracy"]) for row in written] == [row["accuracy"] for row in rows]
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_an_interrupted_sweep_trains_no_finished_run_again(manual, monkeypatch):
    job = sweep_for("next-char", manual, hidden_size=24, epochs=1, seed=[1, 2])

    def interrupt(progress):
        if progress.runs[1]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(job, interrupt)
    epochs, begin = [], Learner.begin_epoch
    monkeypatch.setattr(Learner, "begin_epoch", lambda *arguments: epochs.append(begin(*arguments)))
    assert [run.recipe.seed for run in sweep(job, lambda progress: None).runs if run.checkpoint] == [1, 2]
    assert len(epochs) == 1


def test_python_gets_a_table_in_which_a_diverged_run_is_a_row(manual):
    table = playground.sweep("next-char", manual, hidden_size=24, epochs=1, seed=range(2), learning_rate=100)
    assert table[["seed", "diverged"]].values.tolist() == [[0, True], [1, True]]
    with pytest.raises(Refusal, match="no forget gate"):
        playground.sweep("puzzle", "flip", cell=["rnn", "gru"], forget_bias=3)


@pytest.mark.parametrize(("task", "cell"), [("next-char", "mingru"), ("generate", "transformer")])
def test_the_new_networks_train_save_and_export(task, cell, tmp_path):
    import tensorflow as tf

    from playground.training.engine.export import export

    model = playground.train(task, cell=cell, hidden_size=16, epochs=2, optimizer="adam")
    assert model.scores.loss < model.member.history[0].held_out_loss - 0.5
    prediction = model.predict(model.generate(length=50)[0].text)
    export(model, tmp_path / "exported")
    exported = tf.saved_model.load(tmp_path / "exported")
    served = exported.serve({"tokens": tf.constant([prediction.trace.fed])})
    np.testing.assert_allclose(served[0], prediction.probabilities, atol=1e-4)

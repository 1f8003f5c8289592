"""A caption says only what the results bear out."""

import numpy as np

from playground.analysis import race
from playground.analysis.scores import LengthScore, Point, Scores
from playground.analysis.state_space import state_paths
from playground.checkpoints.races import read_race, shipped_races
from playground.corpora.puzzles import PUZZLES
from playground.model import Model
from playground.tasks import TASKS
from playground.tasks.shipped import RACES
from playground.training.sweeps import plan_race


def lane(cell, accuracies, gradient=(1, 1), longer=()):
    recipe = TASKS["puzzle"].default.changed(cell=cell, length=10)
    histories = tuple((Point(0, 1, 1, 0.1, gradient), Point(1, 1, 1, each, (1, 1))) for each in accuracies)
    scores = Scores(1, 1, 1, 1, by_length=tuple(LengthScore(*each) for each in longer))
    return race.Lane(recipe, 1, histories, (scores,) * len(accuracies))


def test_who_learns():
    lanes = [lane("rnn", [0.2, 0.3]), lane("gru", [1, 0.995]), lane("lstm", [1, 0.5])]
    assert race.who_learns(lanes) == "Solved by the GRU. Solved with some seeds by the LSTM. Not by the Simple RNN."
    assert race.who_learns(lanes[:1]) == "None reaches 99%. The best is the Simple RNN, at 25%."


def test_the_gradients_caption_is_of_the_epoch_on_show():
    lanes = [lane("rnn", [1], gradient=(1, 1e-6)), lane("gru", [1], gradient=(1, 1e5)), lane("lstm", [1])]
    assert "shrunk a thousandfold or more in the Simple RNN." in race.how_far_back(lanes, 0)
    assert "grown a thousandfold or more in the GRU." in race.how_far_back(lanes, 0)
    assert race.how_far_back(lanes, 1).startswith("In no network")


def test_a_length_counts_only_if_all_shorter_ones_are_solved():
    lanes = [
        lane("gru", [1], longer=[(10, 1), (20, 0.5), (100, 1)]),
        lane("lstm", [1], longer=[(10, 1), (20, 1), (100, 0)]),
    ]
    assert race.on_longer_cases(lanes) == "Trained on 10, and at 99% up to 20: the LSTM."
    assert race.on_longer_cases(lanes[:1]).startswith("None stays")


def test_the_shipped_races_are_the_default_ones_and_score_as_they_say():
    assert shipped_races().keys() == RACES.keys()
    for name, (puzzle, settings) in RACES.items():
        models = [Model.of(checkpoint) for checkpoint in read_race(shipped_races()[name])]
        assert tuple(model.recipe for model in models) == plan_race(puzzle, settings).variants
        for model in models:
            dataset = model.task.split(model.recipe, model.task.corpus([puzzle]), None)
            assert (
                abs(model.task.curve_scores(model.runner, dataset, dataset.held_out).accuracy - model.scores.accuracy)
                < 0.01
            )


def test_a_gru_of_two_units_keeps_odd_and_even_apart():
    gru = Model.of(read_race(shipped_races()["flip-two-units"])[1])
    case = PUZZLES["flip"].typed("0110100111010")
    places = state_paths(gru.runner, [case])
    points = np.array([(place.x, place.y) for place in places])
    np.testing.assert_allclose(points, gru.predict(case.text).trace.states[0]["h"][1:], atol=1e-6)
    is_odd = np.array([place.answer == "1" for place in places])
    apart = points @ (points[is_odd].mean(axis=0) - points[~is_odd].mean(axis=0))
    assert gru.scores.accuracy >= 0.99 and apart[is_odd].min() > apart[~is_odd].max()

import pytest

from playground import Model
from playground.analysis.scores import token_scores
from playground.corpora import catalogue
from playground.tasks.shipped import KAJII, Plan
from playground.training.engine.rebuild import rebuild
from tests.preparing import prepare


def test_two_stages_share_a_vocabulary_and_chart_the_weights_as_stored(tmp_path):
    recipe = KAJII.changed(hidden_size=8, epochs=4, optimizer="adam", vocabulary_size=1200)
    plan = Plan(
        "town-sketches", (recipe,), (0, 1), "Tiny.", snapshot_bits=4, first_corpus="python-manual", tuning={"epochs": 2}
    )
    family = rebuild(plan, tmp_path / "tuned", lambda progress: None)

    own = prepare(recipe, catalogue.load("town-sketches")).tokenisers.target.vocabulary
    vocabulary = family.manifest.tokenisers.target.vocabulary
    assert vocabulary[: len(own)] == own and len(vocabulary) == 1200 and " the" in vocabulary
    assert family.best.recipe == recipe and family.best.snapshots == (0, 1, 4)
    assert [point.epoch for point in family.best.history] == [0, 1, 2, 3, 4]

    first = prepare(recipe, catalogue.load("python-manual"), family.manifest.tokenisers)
    stored = token_scores(Model.of(family, epoch=1).runner, first.held_out)
    assert family.best.history[1].held_out_loss == pytest.approx(stored.loss, abs=1e-5)

"""Format version 1 had no fields for what `classic` implied."""

import json
from dataclasses import asdict, replace

import msgspec
import pytest

from playground import Model
from playground.checkpoints.migrations import upgraded
from playground.recipes import Recipe
from playground.tasks import TASKS
from playground.tasks.shipped import PLANS
from tests.checkpoints.test_keeping import FORMAT_1, old

FIELDS = json.loads((FORMAT_1 / "translator" / "model.json").read_text("utf-8"))["members"][0]["recipe"].keys()
OF_TASKS = [recipe for task in TASKS.values() if task.classic for recipe in (task.default, task.classic)]
SHIPPED = [PLANS[name].recipes[-1] for name in ("english", "dates", "eng-jpn", "eng-kor-words", "kajii")]


@pytest.mark.parametrize("recipe", OF_TASKS + SHIPPED)
def test_a_recipe_of_version_1_gets_the_settings_that_it_trained_with(recipe):
    stored = {name: value for name, value in asdict(recipe).items() if name in FIELDS}
    manifest = upgraded({"format_version": 1, "members": [{"recipe": stored}]})
    assert msgspec.convert(manifest["members"][0]["recipe"], Recipe) == replace(recipe, least_updates=0)


def test_a_model_of_version_1_still_knows_what_it_was_trained_on():
    for name in ("translator", "language-model"):
        model = Model.of(old(name))
        assert all(model.copy_index.has_whole(e.source or e.text) for e in model.dataset.training)
        assert not model.copy_index.has_whole("never trained on")
    assert old("translator").copy_index.strict

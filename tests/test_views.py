"""Every tab, for every kind of model, without a browser."""

import json
from dataclasses import replace

import altair as alt
import pytest
from streamlit.testing.v1 import AppTest

from playground import paths
from playground.checkpoints import store
from playground.checkpoints import weights as stored
from playground.checkpoints.checkpoint import Checkpoint, weights_file
from playground.networks.build import initial_weights
from playground.ui import training
from playground.ui.tasks import TASK_PAGES
from tests.checkpoints.test_keeping import old


def untrained(task, cell):
    """A user's model of this cell type, so small that nothing about its shape can be taken for granted."""
    source = old("translator" if TASK_PAGES[task].has_pairs else "language-model")
    recipe = source.best.recipe.changed(cell=cell, hidden_size=3, task=task)
    weights = initial_weights(recipe.architecture(*source.manifest.tokenisers.sizes), 0)
    files = {name: source.read(name) for name in source.manifest.files} | {
        weights_file(3, 1): stored.pack(weights, bits=32)
    }
    member = replace(source.best, recipe=recipe, snapshots=(1,))
    return store.add(Checkpoint.assemble("", replace(source.manifest, members=(member,)), files), cell).name


def page_of(task, model, **state):
    app = AppTest.from_file(str(paths.APP / "streamlit_app.py"), default_timeout=60).run()
    for name, value in ({"model": model} | state).items():
        app.session_state[f"{task}.{name}"] = value
    return app.switch_page(TASK_PAGES[task].script).run()


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr(training, "warm_up", lambda: None)


def walk_tabs(app, task):
    assert len(app.tabs) > 5, app.exception
    for name in [tab.label for tab in app.tabs]:
        app.session_state[f"{task}.tab"] = name
        assert not app.run().exception, name
        assert next(tab for tab in app.tabs if tab.label == name).children, name
        assert not [each for each in app.get("html") if 'class="problem"' in each.proto.body], name
        yield name


@pytest.mark.parametrize("cell", ["rnn", "gru", "lstm"])
@pytest.mark.parametrize("task", ["translate", "words", "generate"])
def test_a_users_model_of_any_cell_type(task, cell):
    assert "Gates" in list(walk_tabs(page_of(task, untrained(task, cell)), task))


@pytest.mark.parametrize("task", TASK_PAGES)
@pytest.mark.parametrize("text", ["x", "☃ <b>*Ünï*</b>\u200b " * 30])
def test_odd_input(task, text):
    assert list(walk_tabs(page_of(task, TASK_PAGES[task].models[1], text=text), task))


def test_every_chart_is_valid_vega_lite():
    specs = set()
    for task in ("generate", "translate", "next-char"):
        app = page_of(task, TASK_PAGES[task].models[1])
        specs |= {chart.proto.spec for _ in walk_tabs(app, task) for chart in app.get("vega_lite_chart")}
    assert len(specs) > 10
    for spec in specs:
        alt.LayerChart.validate(json.loads(spec) | {"data": {"values": []}})

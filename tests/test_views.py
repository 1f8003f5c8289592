"""Every section, for every kind of model, and the state behind the pages, without a browser."""

import json
import re
from dataclasses import replace
from html import unescape

import altair as alt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from streamlit.testing.v1 import AppTest
from threadpoolctl import threadpool_limits

import playground
from playground import paths
from playground.analysis.holding import in_concert
from playground.analysis.units import Unit
from playground.checkpoints import store
from playground.checkpoints import weights as stored
from playground.checkpoints.checkpoint import Checkpoint, weights_file
from playground.corpora.corpus import OWN_DATA, Corpus
from playground.editing import predict_again
from playground.figures import charts, tables
from playground.networks.build import initial_weights
from playground.text.works import Work
from playground.ui import answers, library, own_data, runs, samples
from playground.ui.pages import PAGES, TASK_PAGES
from playground.ui.sections import alternatives, compare, inside
from playground.ui.state import from_address, to_address
from playground.ui.task_page import SECTIONS
from playground.ui.views import LanguageView, TrainForm
from tests.checkpoints.test_keeping import old


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(runs, "warm_up", lambda: None)
    monkeypatch.setattr("playground.ui.access.needs_secret", lambda: False)
    own_data.of_page.cache_clear()
    with threadpool_limits(1):  # as the server has it
        yield


def untrained(path, cell):
    """A user's model of this cell type, so small that nothing about its shape can be taken for granted."""
    source = old("translator" if TASK_PAGES[path].task.has_pairs else "language-model")
    recipe = source.best.recipe.changed(cell=cell, hidden_size=4, task=path)
    weights = initial_weights(recipe.architecture(*source.manifest.tokenisers.sizes), 0)
    files = {name: source.read(name) for name in source.manifest.files}
    files[weights_file(4, 1)] = stored.pack(weights, bits=32)
    member = replace(source.best, recipe=recipe, snapshots=(1,))
    return store.add(Checkpoint.assemble("", replace(source.manifest, members=(member,)), files), cell).name


def opened(path, **link):
    app = AppTest.from_file(str(paths.APP / "streamlit_app.py"), default_timeout=120).run()
    page = PAGES[path]
    view = from_address(page.kind(), {name.replace("__", "."): str(value) for name, value in link.items()}, "")
    app.session_state[f"{page.prefix}{page.kind.__name__}"] = view
    app.switch_page(page.script).run()
    assert not app.exception
    return app, view


def words(app):
    return unescape(re.sub(r"<[^>]+>", " ", " ".join(each.proto.body for each in app.get("html"))))


def through_sections(app, view):
    for view.section in SECTIONS:
        assert not app.run().exception, view.section
        assert not [each.proto.body for each in app.get("html") if 'class="problem"' in each.proto.body], view.section
        yield view.section


@pytest.mark.parametrize(
    ("path", "cell"),
    [
        *((path, cell) for path in ("translate", "words") for cell in ("rnn", "gru", "lstm")),
        *(("generate", cell) for cell in ("lstm", "mingru", "transformer")),
    ],
)
def test_a_users_model_of_any_cell_type_with_a_unit_held(path, cell):
    hold = {} if cell == "transformer" else {"hold": 1}
    app, view = opened(path, model=untrained(path, cell), unit="0,h,3", **hold)
    assert list(through_sections(app, view)) == list(SECTIONS)
    assert (view.model, view.unit) == (cell, Unit(0, "h", 3))


@pytest.mark.parametrize("path", TASK_PAGES)
@pytest.mark.parametrize("text", ["", "☃ <b>*Ünï*</b>\u200b " * 8])
def test_odd_input_and_every_chart_is_valid_vega_lite(path, text):
    app, view = opened(path, model=TASK_PAGES[path].models[-1], text=text)
    specs = {chart.proto.spec for _ in through_sections(app, view) for chart in app.get("vega_lite_chart")}
    assert specs
    for spec in specs:
        alt.LayerChart.validate(json.loads(spec) | {"data": {"values": []}})


def test_a_chart_stands_alone_with_its_data():
    prediction = playground.load("english-classic").predict("the")
    spec = charts.next_token(tables.next_token(prediction.next, prediction.next[0])).to_dict()
    (rows,) = spec["datasets"].values()
    assert {row["token"]: row["probability"] for row in rows}["␣"] == prediction.probabilities[
        prediction.runner.tokenisers.target.ids[" "]
    ]


@given(
    some.builds(
        LanguageView,
        model=some.none() | some.text(),
        text=some.none() | some.text(),
        epochs=some.none() | some.integers(0, 1000),
        steer=some.lists(some.integers(0, 9000)).map(tuple),
        unit=some.none() | some.builds(Unit, some.integers(0, 3), some.sampled_from("hc"), some.integers(0, 511)),
        hold=some.none() | some.floats(-3, 3),
        top_p=some.floats(0.01, 1),
        few=some.booleans(),
        train=some.builds(TrainForm, swap=some.booleans(), learning_rate=some.none() | some.floats(1e-6, 1)),
    )
)
def test_the_address_holds_the_whole_state(view):
    assert from_address(LanguageView(), dict(to_address(view, "page.")), "page.") == view


@pytest.mark.parametrize("path", ["words", "generate"])
@pytest.mark.parametrize("value", ["nan", "-1", "99999999999", "9,h,9"])
def test_a_mangled_link_shows_the_opening_model(path, value):
    names = [*vars(TASK_PAGES[path].kind()), *(f"train__{name}" for name in vars(TrainForm()))]
    app, view = opened(path, **{name: value for name in names if name != "text"})
    assert (view.model, view.hidden, view.epochs, view.steer, view.unit) == (None, None, None, (), None)
    view.section = "Train"
    assert not app.run().exception


@pytest.mark.parametrize("path", TASK_PAGES)
def test_train_opens_on_a_quick_run_whatever_the_sliders_say(path, monkeypatch):
    jobs = []
    monkeypatch.setattr(runs, "submit", lambda page, job: jobs.append(job))
    app, _ = opened(path, section="Train", hidden=512, epochs=1000)
    assert [slider.label for slider in app.select_slider] == ["Hidden size", "Epochs"]
    app.button("train").click().run()
    page = TASK_PAGES[path]
    assert {"hidden_size": jobs[0].recipe.hidden_size, "epochs": jobs[0].recipe.epochs} == page.quick
    assert jobs[0].corpus.name == page.task.built_in_corpus


def test_missing_weights_are_offered_and_join_the_family(monkeypatch):
    jobs = []
    monkeypatch.setattr(runs, "submit", lambda page, job: jobs.append(job))
    name = untrained("generate", "gru")
    app, _ = opened("generate", model=name, hidden=16, epochs=3)
    assert "No weights for those sliders" in words(app)
    next(button for button in app.button if button.label == "Train them").click().run()
    app.button("train").click().run()
    model = library.best(name)
    assert jobs[0].recipe == model.task.recipe({"hidden_size": 16, "epochs": 3}, model.recipe)
    assert jobs[0].corpus == model.checkpoint.corpus()


def test_a_short_training_sentence_is_marked_as_copied():
    written = playground.load("kajii-classic-20").generate("", 300, temperature=0.3)
    short = next(each for each in written if each.recited and len(each.text) < 12)
    assert f">{short.text}</mark>" in compare.sentence(short)
    assert "<mark" not in compare.sentence(replace(short, recited=False))


def test_kajii_says_which_of_its_reading_is_not_marked():
    assert "It read four-authors before that" in words(opened("generate")[0])
    assert "not marked" not in words(opened("generate", model="kajii-classic-20")[0])


def test_the_teacher_finds_no_error_in_the_models_own_output():
    model = library.best("eng-jpn")
    answered = model.translate_all([*samples.SENTENCES, "Thank you.", "He is my old friend.", "It is raining."])
    resplit = [each for each in answered if model.tokeniser.encode(each.text).tolist() != each.tokens[:-1]]
    app, _ = opened("translate", text=resplit[0].source, right=resplit[0].text, section="Alternatives")
    assert "makes no error" in words(app)


def test_the_beam_claims_only_what_its_figures_bear_out_and_says_that_it_is_steered():
    model = library.best("eng-jpn")
    found = model.inspect_beam(model.translate("Thank you."), 4)
    assert found.beam.probability < found.argmax.probability
    assert "less likely whole" not in alternatives.verdict(found)
    second = model.translate("Thank you.").trace.candidates(0)[1]
    app, view = opened("translate", text="Thank you.", steer=second.id, section="Alternatives")
    assert re.search(f"that you steered.*Beam +{second.token}.*Argmax +{second.token}", words(app))
    view.section = "Compare"
    assert "epoch 42, steered" in words(app.run())


def test_a_users_model_gets_examples_and_typos_from_its_own_data():
    name = untrained("words", "gru")
    inputs = [source.lower() for source, _ in library.best(name).checkpoint.corpus().pairs]
    app, _ = opened("words", model=name, section="Inside", text=inputs[-1])
    assert "wodr" not in words(app)
    typed = re.search("Probability(.*)", words(app), re.S)[1]
    assert f" {inputs[-1]}  " not in typed

    model = library.best(untrained("generate", "lstm"))
    text = model.checkpoint.corpus().works[0].text
    for path in ("generate", "next-char"):
        assert all(example in text for example in samples.examples_for(model, TASK_PAGES[path]))


def test_the_map_takes_any_trained_word_for_a_word():
    app, _ = opened("words", section="Inside", text="water")
    assert library.best("eng-kor-words").translate("water").seen_in_training
    assert "water" not in re.search("Probability(.*)", words(app), re.S)[1]


@pytest.mark.parametrize("name", ["english", "english-classic", "war-and-peace", "kajii"])
def test_the_ngram_is_shown_only_where_it_can_answer(name):
    app, _ = opened("generate", model=name, section="Compare")
    can_answer = library.best(name).ngram is not None
    assert ("An n-gram" in words(app)) == can_answer
    assert any("to compare with an n-gram" in button.label for button in app.button) != can_answer


def test_one_epoch_is_singular():
    assert "1 epoch in" in words(opened("models", model=untrained("translate", "gru"))[0])


def test_the_opening_prompt_has_several_contenders():
    assert library.best("english").predict(samples.PROMPTS[0]).next[3].probability > 0.1


def test_the_few_best_are_held_each_in_its_own_direction():
    lead, alike, opposite = Unit(0, "c", 0), Unit(0, "h", 1), Unit(1, "c", 2)
    assert in_concert([(opposite, 0.9), (lead, -0.8), (alike, -0.7)], lead, -3) == {lead: -3, alike: -1, opposite: 3}


def test_the_quote_unit_is_found_and_holding_the_few_best_goes_further():
    view, model = inside.quote_unit(), library.best("war-and-peace")
    assert dict(answers.search(model)[1]["quotes"])[view.unit] < -0.8

    def closing(**changes):
        prediction = answers.holding(model, replace(view, **changes)).predict(view.text)
        return prediction.probabilities[model.tokeniser.ids['"']]

    assert closing() == pytest.approx(0.016, abs=0.001)
    assert closing(hold=-3) == pytest.approx(0.11, abs=0.005)
    assert closing(hold=-3, few=True) > closing(hold=-3)


@pytest.mark.parametrize("name", ["english", "english-classic", "war-and-peace"])
@pytest.mark.parametrize("text", ["", "t", "the cat", "the cat s", "the cat sat on", "the dog sat", "a"])
def test_an_edited_text_gives_what_a_fresh_reading_does(name, text):
    model = library.best(name).holding({Unit(0, "h", 1): 0.5})
    edited = predict_again(model, text, [model.predict("the cat s"), library.best(name).predict(text)])
    fresh = model.predict(text)
    assert (edited.text, edited.trace.fed, edited.trace.chosen) == (fresh.text, fresh.trace.fed, fresh.trace.chosen)
    assert edited.probabilities == pytest.approx(fresh.probabilities, abs=1e-5)
    for part in ("before", "gates", "terms", "states"):
        for ours, theirs in zip(getattr(edited.trace, part), getattr(fresh.trace, part), strict=True):
            assert all(np.allclose(ours[each], theirs[each], atol=1e-4) for each in theirs)


@pytest.mark.parametrize(
    ("path", "name"), [(page.path, name) for page in TASK_PAGES.values() for name in page.models[1:]]
)
def test_every_shipped_model_draws_every_section(path, name):
    assert list(through_sections(*opened(path, model=name))) == list(SECTIONS)


def test_mistakes_are_the_held_out_inputs_that_the_model_gets_wrong():
    app, _ = opened("translate", model="reversal-no-attention", section="Compare")
    attempts = playground.load("reversal-no-attention").attempts()
    first = attempts[~attempts.right].iloc[0]
    assert f"{(~attempts.right).sum()} of {len(attempts)} held-out inputs" in words(app)
    assert re.search(rf"{first.input}\s+{first.output}\s+{first.input[::-1]}", words(app))


def test_an_english_book_starts_from_a_model_that_knows_english(monkeypatch):
    book = Corpus("book", OWN_DATA, (Work("book", samples.ENGLISH_PASSAGE * 30),))
    monkeypatch.setattr("playground.ui.sections.data.choose", lambda page, model: book)
    app, _ = opened("next-char", section="Train")
    assert next(box for box in app.selectbox if box.label == "Start from").value == "english"
    assert "LSTM of 512: about" in words(app)

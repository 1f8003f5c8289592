"""Alternatives: other ways to choose the tokens. With dice, with a beam, or with a teacher."""

from dataclasses import replace

import streamlit as st

from playground import limits, wording
from playground.analysis.alternatives import BeamInspection
from playground.decoding.options import DecodeOptions
from playground.decoding.sampling import Sampling
from playground.decoding.trace import Trace
from playground.figures import charts, searches, tables
from playground.figures.shapes import percent
from playground.model import Model
from playground.results import Translation
from playground.ui import figure, readings, samples, state, widgets
from playground.ui.theme import lesson, say, table
from playground.ui.views import LanguageView, TranslatorView

BARS = 10
VERDICTS = {
    "same": "The beam finds the same output as the argmax.",
    "likelier": "They part at step {step}, where the best next token led to a less likely whole.",
    "likelier for each token": "They part at step {step}. The argmax's output is likelier as a whole; the beam's wins "
    "only for each token, which is what it ranks by.",
    "no better": "They part at step {step}, and the beam's output is no better: it dropped the argmax's path too soon.",
}


def temperature(view: LanguageView) -> None:
    widgets.setting(Sampling, view, "temperature", then=view.roll_again, most=2.0, step=0.05)


def sampling(view: LanguageView, trace: Trace, time: int, with_temperature: bool = False) -> None:
    lesson(
        "Rolling dice",
        f"The odds at step {time + 1}. Temperature sharpens or flattens them. Top-k and top-p cut off the tail.",
    )
    with st.container(horizontal=True, gap="large"):
        if with_temperature:
            temperature(view)
        widgets.setting(Sampling, view, "top_k", then=view.roll_again, most=30)
        widgets.setting(Sampling, view, "top_p", then=view.roll_again, most=1.0, step=0.01)
    given = trace.candidates(time, BARS)
    odds = view.sampling.reshape(trace.writable_logits(time))
    reshaped = [replace(each, probability=float(odds[each.id])) for each in given]
    widgets.plot(
        charts.paired_bars, tables.paired({"As the model gives them": given, "As the dice roll": reshaped}), 250
    )


def beam(view: TranslatorView, model: Model, shown: Translation) -> None:
    hint = "A beam keeps several outputs in play. Its winner is orange, and the argmax's path blue."
    if shown.forced:
        hint += " Both go on from the tokens that you steered."
    lesson("Beam search", hint)
    widgets.setting(DecodeOptions, view, "beam", most=8, width=260)
    found = model.inspect_beam(shown, view.beam)
    figure.show(searches.beam_figure(found, model.tokeniser.vocabulary), "beam")
    outputs = {"Beam": found.beam, "Argmax": found.argmax}
    table(
        ("Search", "Output", "Probability", "For each token", ""),
        [
            (
                name,
                each.text,
                percent(each.probability),
                percent(each.probability_a_token),
                readings.in_english(model, each.text),
            )
            for name, each in outputs.items()
        ],
    )
    say(verdict(found), "label")


def verdict(found: BeamInspection) -> str:
    return VERDICTS[found.verdict].format(step=found.parting_step)


def teacher(view: TranslatorView, model: Model, free: Translation) -> None:
    lesson(
        "Teacher forcing",
        "In training the decoder is fed the right token after every guess. In use it is fed its own, as here, "
        "unsteered. Look at what follows the first red guess in each row.",
    )
    wanted = samples.pairs_for(model).get(free.source, "") if view.right is None else view.right
    wanted = wanted[: limits.LINE_CHARACTERS]
    st.text_input(
        "A right output for this input", max_chars=limits.LINE_CHARACTERS, **state.bound(view, "right", wanted)
    )
    if not wanted.strip():
        return
    if unknown := model.tokeniser.unknown(wanted):
        say(wording.unknown(unknown, "characters"), "notice")
    compared = model.compare_with_teacher(free, wanted)
    figure.show(searches.teacher_figure(compared, model.tokeniser.vocabulary), "teacher")
    if errors := compared.errors(compared.free_running):
        counts = f"{len(compared.errors(compared.teacher_forced))} with teacher forcing, {len(errors)} running free"
        say(f"The first difference comes at step {errors[0]}. Tokens that differ: {counts}.", "label")
    else:
        say("The model makes no error here, so both ways agree.", "label")

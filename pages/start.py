"""Start: the figure, playing over text that the visitor can edit, and a live sample of each page."""

from functools import partial
from html import escape

import streamlit as st

from playground import wording
from playground.decoding.sampling import Sampling
from playground.model import Model
from playground.ui import access, answers, choosing, frame, inviting, library, readings, samples, task_page
from playground.ui.pages import START, TASK_PAGES, TaskPage
from playground.ui.stage import tour
from playground.ui.text_box import text_box
from playground.ui.theme import refusals, say
from playground.ui.views import TaskView

OPENING = {"the people of ": ""}
WRITTEN = 24  # characters
CARDS = {"next-char": "thank you very m", "translate": "I like your cat.", "words": "loev", "generate": "猫"}
TERMS = {
    "Token": "A piece of text: a character, a word, or part of a word.",
    "Hidden size": "How many numbers the hidden state holds.",
    "Epoch": "One pass through the training data.",
    "Loss": "How surprised the network is by the right answer. Training makes it smaller.",
    "Argmax": "The token with the highest probability.",
}


def sample(page: TaskPage[TaskView], model: Model, text: str) -> str:
    if page.task.has_pairs:
        return answers.translation(model, text).text
    if page.writes:
        return answers.generations(model, text, Sampling())[0].text
    return wording.symbol(answers.prediction(model, text).likeliest(1)[0].token)


def reading_and_writing(model: Model, text: str) -> task_page.Answer:
    (written,) = model.generate(text, length=WRITTEN, forced=view.steer, temperature=0)
    if written.unknown:
        say(wording.unknown(written.unknown, model.tokeniser.kind), "notice")
    steer = partial(task_page.steer_generation, view, written)
    return task_page.Answer(written, steer, {})


view = START.view
model = library.best("english")
choosing.forget_what_does_not_fit(view, model)

with st.container(horizontal=True, vertical_alignment="center"):
    st.html('<h1 class="title">Watch a network read, guess and write</h1>')
    st.button("Take the tour", type="primary", on_click=tour.go_to, args=(1,))
say(
    "A recurrent network reads one token at a time. All that it keeps is its hidden state, a list of numbers that it "
    "rewrites at every step. From that state it guesses what comes next. Feed its guess back in, and it writes.",
    "lead",
)
with st.container(key="answer", gap="xsmall"):
    with st.container(key="question", horizontal=True, vertical_alignment="center"):
        text = text_box(view, "Type something for it to read", OPENING)
        beside = st.container(width="content")
    with refusals():
        download = task_page.network(view, reading_and_writing(model, text), autoplay=view.step is None)
        with beside:
            download()

for column, (path, text) in zip(st.columns(len(CARDS), gap="xsmall"), CARDS.items(), strict=True):
    page = TASK_PAGES[path]
    model = library.best(page.models[0])
    with column, st.container(key=f"card-{path}", border=True, gap=None, height="stretch"):
        if st.button(f"{page.title} →", type="tertiary"):
            page.open(page.kind(text=text))
        question = f"{text} ({samples.START_WORDS[text]})" if text in samples.START_WORDS else text
        answer = sample(page, model, text)
        st.html(f"<p class='lead'>{escape(question)}<br><b>{escape(answer)}</b></p>")
        english = readings.in_english(model, answer) if page.task.has_pairs else ""
        say(f"By {model.name}. {english}")

with frame.rail(), st.container(key="wide-only"):
    if access.join_address() and (address := inviting.address()):
        say("Join in on your phone", "label")
        inviting.show(address)
    for term, meaning in TERMS.items():
        st.html(f'<p class="label">{term}</p><p class="hint">{meaning}</p>')

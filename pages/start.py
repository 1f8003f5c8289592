"""Start: what a recurrent network does, and a live sample of each page."""

import os
from html import escape

import streamlit as st

from playground.ui import access, charts, library, pictures, samples, tour
from playground.ui.tasks import TASK_PAGES
from playground.ui.theme import say
from playground.wording import symbol

TERMS = {
    "Token": "A piece of text: a character, a word, or part of a word.",
    "Hidden size": "How many numbers the hidden state holds.",
    "Epoch": "One pass through the training data.",
    "Loss": "How surprised the network is by the right answer. Training makes it smaller.",
    "Argmax": "The token with the highest probability.",
}

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("RNN Playground", anchor=False)
    st.button("Take the tour", type="primary", on_click=tour.go_to, args=(0,))
st.html(
    '<p class="lead">A recurrent network reads one token at a time. All that it keeps of what came before is its '
    "<b>hidden state</b>, a list of numbers that it rewrites at every step. From that state it guesses what comes "
    "next. Feed its guess back in, and it writes.</p>"
)

models = {task: library.best(library.names_for(page)[0]) for task, page in TASK_PAGES.items()}
trace = models["next-char"].predict("peopl").trace
guesses = [f"{symbol(step.argmax.token)} {charts.percent(step.argmax.probability)}" for step in trace.steps]
pictures.unrolled(trace, (), len(trace), guesses)
say(f"The model {models['next-char'].name}, reading “peopl”. Watch its guess, on top, grow surer as its state fills.")

for column, (task, page) in zip(st.columns(4, border=True), TASK_PAGES.items(), strict=True):
    model = models[task]
    if task == "next-char":
        question, answer = samples.PROMPTS[0], symbol(model.predict(samples.PROMPTS[0]).next[0].token)
    elif task == "generate":
        question, answer = "猫 (cat)", model.generate("猫", length=30)[0].text
    else:
        question = samples.TYPOS[1] if task == "words" else next(iter(samples.pairs_for(model)))
        answer = model.translate(question).text
    with column:
        st.page_link(page.script, label=f"**{page.title}** →")
        st.html(f'<p class="lead">{escape(question)}<br><b>{escape(answer)}</b></p><p class="hint">by {model.name}</p>')

with st.sidebar:
    if address := os.environ.get("PLAYGROUND_ADDRESS"):
        say("Join in on your phone", "label")
        access.invitation(address)
    for term, meaning in TERMS.items():
        st.html(f'<p class="label">{term}</p><p class="hint">{meaning}</p>')

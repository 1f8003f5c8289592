"""The tour's story. The stage shows a stop's scene and caption; the handout, its picture and notes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from playground.figures.figure import Figure
from playground.ui import samples
from playground.ui.stage import pictures, scenes
from playground.ui.stage.scenes import Scene
from playground.ui.views import LabView, LanguageView, TranslatorView, View

SPOKEN = 'The ferry was late. "Is there another boat?" she asked. The boy ate his apple. "Not today," he said at last.'
QUOTES = LanguageView("war-and-peace", text=SPOKEN, unit=samples.QUOTE_UNIT)


@dataclass(frozen=True)
class Stop:
    title: str
    caption: str  # one line, of at most 90 characters
    notes: str
    view: View
    scene: Scene
    picture: Callable[[Any], Figure]  # of the view
    is_play: bool = False  # then the scene is the Play page's, and the view is for the picture alone


STOPS = (
    Stop(
        "Guess",
        "Claude Shannon's game, from 1951. Can you beat a network?",
        "In 1951 Claude Shannon measured English by asking people to guess a text, letter by letter. A language model "
        "plays the same game. Here, the more orange a letter, the more it surprised the network. The first letter of "
        "a word is the hardest.",
        LanguageView("english", text="the children ran down to the harbour to see the boats come in"),
        scenes.guessing,
        pictures.surprise,
        is_play=True,
    ),
    Stop(
        "Odds",
        "All that the network does is give odds for each letter. Type on, or click a bar.",
        "The network never answers with just one letter. It gives a probability to each of its 27 symbols, and the "
        "likeliest is called the argmax. Step back to see the odds after each earlier letter.",
        LanguageView("english", text="once upon a t"),
        scenes.odds,
        pictures.reading,
    ),
    Stop(
        "Read",
        "It reads one letter at a time, and keeps only a list of numbers. Press →.",
        "That list is the hidden state. Each column is the same cell at another moment: it takes the last state and "
        "one letter, and makes the next state. Nothing else about the earlier letters is kept.",
        LanguageView("english", text="thank you very much", step=11),
        scenes.reading,
        pictures.reading,
    ),
    Stop(
        "Learn",
        "Feed its guesses back, and it writes. Training and more units turn noise into words.",
        "Nobody gave these networks a dictionary. Each was only trained to guess the next letter. All that one "
        "remembers has to fit in its hidden state, so 8 units can barely spell, and 512 keep a phrase going.",
        LanguageView("english", text="the people of "),
        scenes.ladder,
        pictures.ladder,
    ),
    Stop(
        "Remember",
        "Nobody told it to, but one unit turns blue while a quotation is open.",
        "This is one number of the state, painted over the text: blue is negative, and orange positive. Knowing that "
        "a quotation is open helps to guess its closing mark, so training set a unit aside for it.",
        QUOTES,
        scenes.one_unit,
        pictures.one_unit,
    ),
    Stop(
        "Forget",
        "Name the first letter, 50 steps later. A simple RNN cannot learn to.",
        "A network learns from the gradient, which says how each input could have changed the answer. A simple RNN "
        "rewrites its whole state at every step, so the gradient fades on its way back, and never reaches the first "
        "letter. The others have a path along which it lasts. Each was trained alike, to name the first letter.",
        LabView(puzzle="remember"),
        scenes.race,
        pictures.race,
    ),
    Stop(
        "Gates",
        "An LSTM chooses what to keep. At a quotation mark its forget gate shuts. Press →.",
        "This is the quotation unit's cell. Its forget gate is a valve on the old memory, c: near 1 keeps it, and "
        "near 0 drops it. At a quotation mark the valve shuts, and inside the quotation it opens again.",
        replace(QUOTES, text='"No," she said. "Not yet."', step=18),
        scenes.reading,
        pictures.reading,
    ),
    Stop(
        "Translate",
        "One network reads, and hands its state to another that writes. See what gets lost.",
        "The decoder is a language model that starts from the encoder's last state. The whole sentence must pass "
        "through that one state, and this small classic model loses the cat on the way.",
        TranslatorView("eng-jpn-classic", text="I like your cat."),
        scenes.translating,
        pictures.translating,
    ),
    Stop(
        "Steer",
        "It has no plan. Click another candidate, and it carries on from your choice.",
        "A larger translator does better. It still writes one token at a time, and each choice becomes its next "
        "input. Had it picked the second candidate here, the boat would have been a ship.",
        TranslatorView("eng-jpn", text="My aunt bought a red boat.", step=4),
        scenes.translating,
        pictures.translating,
    ),
    Stop(
        "Attend",
        "With attention it need not remember. Each row shows where it looked back.",
        "Attention lets the decoder look at every state of the encoder, and not only the last. This model rewrites "
        "dates. It looks back for the year, then the month, then the day.",
        TranslatorView("dates", text="14th March 2026"),
        scenes.attending,
        pictures.translating,
    ),
    Stop(
        "What came next",
        "A Transformer keeps attention, and drops the state. Press →.",
        "No arrow runs from one column to the next. Each layer looks back at the earlier tokens directly, so all the "
        "steps can be trained at once. The price is a cache that grows with the text, where a state has one size.",
        LanguageView("shakespeare", hidden=128, text="My noble lord", step=10),
        scenes.reading,
        pictures.reading,
    ),
    Stop(
        "Your turn",
        "Send in names, and watch a network learn to invent more like them.",
        "The same game works on any text. This network read a list of first names, and then wrote these. In the app, "
        "Train teaches it a list of your own in a few seconds.",
        LanguageView("names", text=""),
        scenes.learning,
        pictures.writing,
        is_play=True,
    ),
)

"""The reveal of the guessing game: the players' guesses as bars beside the network's, with the true letter marked."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import pandas as pd

from playground.figures.charts import _finished, _in_order
from playground.figures.palette import BLUE, GREEN, ORANGE
from playground.wording import symbol

LETTERS_SHOWN = 7
PLAYERS_COLOUR, NETWORK_COLOUR = ORANGE, BLUE


def table(answer: str, sides: Mapping[str, Mapping[str, float]]) -> pd.DataFrame:
    """Each side gives its share for each letter. The true letter is always shown, and so is each side's first."""

    def tallest(letter: str) -> float:
        return max(shares.get(letter, 0) for shares in sides.values())

    favourites = [max(shares, key=shares.__getitem__) for shares in sides.values() if shares]
    others = sorted((letter for shares in sides.values() for letter in shares), key=tallest, reverse=True)
    letters = list(dict.fromkeys([answer, *favourites, *others]))[:LETTERS_SHOWN]
    rows = [
        {
            "side": side,
            "letter": symbol(letter),
            "share": shares.get(letter, 0),
            "figure": f"{shares[letter]:.0%}" if shares.get(letter, 0) >= 0.005 else "",
            "is_answer": letter == answer,
        }
        for letter in sorted(letters, key=tallest, reverse=True)
        for side, shares in sides.items()
    ]
    return pd.DataFrame(rows).reset_index(names="order")


def bars(table: pd.DataFrame, sides: tuple[str, ...]) -> Any:
    """Columns: side, letter, share, figure, is_answer, order. The network is the last of the sides."""
    colours = alt.Scale(domain=list(sides), range=[PLAYERS_COLOUR, NETWORK_COLOUR][-len(sides) :])
    axis = alt.Axis(title=None, labelAngle=0, labelFontSize=26, labelFontWeight=700, ticks=False, labelPadding=4)
    letter = alt.X("letter:N", sort=_in_order(), axis=axis, scale=alt.Scale(paddingInner=0.12))
    height = alt.Y("share:Q", axis=None, scale=alt.Scale(nice=False, rangeMax=44))
    base = alt.Chart().encode(letter, alt.XOffset("side:N", sort=list(sides)), height)
    columns = base.mark_bar(cornerRadiusEnd=3).encode(
        alt.Color("side:N", scale=colours, legend=alt.Legend(labelFontSize=16, offset=4)),
        tooltip=["side:N", "letter:N", alt.Tooltip("share:Q", format=".1%")],
    )
    figures = base.mark_text(baseline="bottom", dy=-3, fontSize=14, aria=False).encode(
        text=alt.condition("width >= 480", "figure:N", alt.value(""))
    )
    answer = alt.Chart().transform_filter(alt.datum.is_answer & (alt.datum.side == sides[-1])).encode(letter)
    lane = answer.mark_bar(color=GREEN, opacity=0.18, cornerRadius=6, aria=False)
    tick = answer.mark_text(text="✓ true", color=GREEN, fontSize=17, fontWeight=700, baseline="top", dy=3)
    return _finished(table, "The guesses, letter by letter", lane, tick.encode(y=alt.value(0)), columns, figures)

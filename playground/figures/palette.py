"""Every colour of the figures and charts."""

from itertools import cycle

from playground.networks.architecture import NETWORKS

# Okabe and Ito's colours, which stay apart for colour-blind viewers, on light and on dark.
BLUE = "#2B8FD0"
ORANGE = "#E69F00"
GREEN = "#009E73"
PINK = "#CC79A7"
SKY = "#56B4E9"
RED = "#D55E00"
GREY = "#8A8F98"
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY)
NETWORK_COLOURS = dict(zip(NETWORKS.values(), cycle((GREY, GREEN, BLUE, PINK, ORANGE, SKY, RED))))

# What each colour means in a figure. The style sheet knows them by these names.
ROLES = {
    "negative": BLUE,
    "positive": ORANGE,
    "state": BLUE,
    "choice": ORANGE,
    "on-choice": "#1C2230",
    "attention": GREEN,
    "held": PINK,
    "ink": "var(--st-text-color, light-dark(#1C2230, #F2F4F8))",  # on a page, Streamlit's theme gives these two
    "paper": "var(--st-background-color, light-dark(#FFFFFF, #0E1117))",
}

SPREAD = 0.6  # the power of a value that gives its colour's strength: small values are the common ones
SHADES = 8  # of each sign, where there are too many squares to mix a colour for each


def style_sheet() -> str:
    colours = " ".join(f"--{role}: {colour};" for role, colour in ROLES.items())
    rules = [f".figure {{ {colours} --spread: {SPREAD}; }}"]
    for shade in range(-SHADES, SHADES + 1):
        rules.append(f'[data-shade="{shade}"] {{ --value: {shade / SHADES}; }}')
    return "\n".join(rules) + "\n"

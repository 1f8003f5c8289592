"""The two activities, each drawn whole for whoever is looking. The Play page and the stage both show them."""

from playground.ui.theme import say


def guessing() -> None:
    """Shannon's guessing game."""
    say("Which letter comes next?", "lead")


def learning() -> None:
    """Train on the room."""
    say("Send in a name, and a list model learns it.", "lead")

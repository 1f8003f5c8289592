"""The two activities, each drawn whole for whoever is looking. The Play page and the stage both show them."""

from playground.ui import access, inviting
from playground.ui.play import board, lesson, look, solo


def guessing() -> None:
    """Shannon's guessing game: the board for a presenter who has a room, and for anyone else the solo game."""
    with look.area("guessing"):
        if access.is_presenter() and (address := inviting.address()):
            board.show(address)
        else:
            solo.show()


def learning() -> None:
    """Train on the room."""
    with look.area("learning"):
        if access.is_presenter():
            lesson.show(inviting.address())
        else:
            lesson.for_visitor()

"""Play: the board for the presenter, and the keys for everyone else."""

from playground.ui.play import projector

projector.guessing()

"""RNN Playground: small recurrent networks, and views of them at work."""

from playground.api import load, sweep, train
from playground.errors import Refusal
from playground.model import Model

__all__ = ["Model", "Refusal", "load", "sweep", "train"]

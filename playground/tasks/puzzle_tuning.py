"""Each network's own settings for each puzzle, so that a race is fair. benchmarks/tuning.py searches for them."""

from typing import Any

EPOCHS = {"remember": 10, "flip": 10, "count": 15, "look-up": 15, "reverse": 25}


def _tuned(learning_rate: float, embedding_scale: float, **more: Any) -> dict[str, Any]:
    return {"learning_rate": learning_rate, "embedding_scale": embedding_scale, **more}


TUNED = {
    "remember": {
        "rnn": _tuned(0.03, 0.1),
        "gru": _tuned(0.03, 1.0, update_bias=5.0),
        "lstm": _tuned(0.03, 1.0, forget_bias=5.0, update_bias=5.0),
        "mingru": _tuned(0.03, 0.1, update_bias=5.0),
        "transformer": _tuned(0.03, 0.1, layers=2),
    },
    "flip": {
        "rnn": _tuned(0.03, 1.0),
        "gru": _tuned(0.03, 1.0),
        "lstm": _tuned(0.03, 1.0),
        "mingru": _tuned(0.01, 0.1),
        "transformer": _tuned(0.003, 0.1, layers=2),
    },
    "count": {
        "rnn": _tuned(0.01, 0.1),
        "gru": _tuned(0.03, 0.1),
        "lstm": _tuned(0.01, 1.0),
        "mingru": _tuned(0.01, 0.1),
        "transformer": _tuned(0.03, 0.1, layers=2),
    },
    "look-up": {
        "rnn": _tuned(0.01, 0.1),
        "gru": _tuned(0.01, 1.0),
        "lstm": _tuned(0.01, 1.0),
        "mingru": _tuned(0.03, 1.0),
        "transformer": _tuned(0.003, 1.0, layers=2),
    },
    "reverse": {
        "rnn": _tuned(0.03, 0.1),
        "gru": _tuned(0.03, 1.0),
        "lstm": _tuned(0.03, 0.1),
        "mingru": _tuned(0.03, 1.0),
        "transformer": _tuned(0.003, 1.0, layers=2),
    },
}

"""Each network's own settings for each puzzle, so that a race is fair. benchmarks/tuning.py searches for them."""

from typing import Any

EPOCHS = {"remember": 6, "flip": 10, "count": 15, "look-up": 15, "reverse": 15}
TUNED: dict[str, dict[str, dict[str, Any]]] = {name: {"transformer": {"layers": 2}} for name in EPOCHS}

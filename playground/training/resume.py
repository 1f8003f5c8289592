"""A long run's state between epochs, so that the same command carries on after an interruption."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy

from playground.analysis.scores import Point
from playground.networks.arrays import Array, Weights


@dataclass
class RunState:
    weights: Weights
    optimizer: list[Array] = field(default_factory=list)
    epoch: int = 0
    seconds: float = 0.0
    history: list[Point] = field(default_factory=list)
    snapshots: dict[int, bytes] = field(default_factory=dict)


def save(state: RunState, path: Path) -> None:
    tensors = {f"weights/{name}": value for name, value in state.weights.items()}
    tensors |= {f"optimizer/{number}": np.asarray(value) for number, value in enumerate(state.optimizer)}
    tensors |= {f"snapshots/{epoch}": np.frombuffer(content, np.uint8) for epoch, content in state.snapshots.items()}
    tensors["facts/"] = np.frombuffer(msgspec.json.encode((state.epoch, state.seconds, state.history)), np.uint8)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(safetensors.numpy.save(tensors))
        path.with_suffix(".part").replace(path)
    except OSError:  # a full disk costs the chance to resume, and should not cost the run
        path.with_suffix(".part").unlink(missing_ok=True)


def load(path: Path) -> RunState | None:
    try:
        tensors = safetensors.numpy.load(path.read_bytes())
    except (OSError, safetensors.SafetensorError):
        return None

    def group(prefix: str) -> dict[str, Array]:
        return {name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)}

    epoch, seconds, history = msgspec.json.decode(tensors["facts/"].tobytes(), type=tuple[int, float, list[Point]])
    optimizer = [tensors[f"optimizer/{number}"] for number in range(len(group("optimizer/")))]
    snapshots = {int(epoch): content.tobytes() for epoch, content in group("snapshots/").items()}
    return RunState(group("weights/"), optimizer, epoch, seconds, history, snapshots)

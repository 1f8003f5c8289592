"""A model as a TensorFlow SavedModel, for use without this package."""

import json
import tempfile
from pathlib import Path

import keras
import tensorflow as tf

from playground.errors import Refusal
from playground.model import Model
from playground.networks.arrays import Array
from playground.text.tokeniser import UNKNOWN, Tokeniser
from playground.training.engine.keras_model import KerasModel


class NextToken(keras.Model):  # type: ignore[misc]
    """Probabilities (batch, vocabulary) for what follows `tokens` (batch, time), which begin with the start mark."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.network = KerasModel(model.runner.network.architecture)
        self.network.load(model.runner.network.weights)
        self.built = True

    def call(self, inputs: dict[str, Array]) -> Array:
        tokens = tf.transpose(inputs["tokens"])
        source = tf.transpose(inputs["source"]) if "source" in inputs else None
        return keras.ops.softmax(self.network(tokens, source)[-1])


def export(model: Model, folder: Path) -> None:
    tokenisers = model.runner.tokenisers
    sides = {"tokens": tokenisers.target} | ({"source": tokenisers.source} if tokenisers.source else {})
    signature = {name: tf.TensorSpec((None, None), tf.int32, name) for name in sides}
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Refusal(f"{folder} exists and is not empty. Choose a new folder.")
        folder.resolve().parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.resolve().parent) as scratch:
            staged = Path(scratch, "export")
            wrapper = NextToken(model)
            wrapper({name: tf.zeros((1, 1), tf.int32) for name in sides})
            wrapper.export(str(staged), input_signature=[signature], verbose=False)
            described = {name: _describe(tokeniser, staged / f"{name}.spm") for name, tokeniser in sides.items()}
            (staged / "tokeniser.json").write_text(json.dumps(described, ensure_ascii=False, indent=1), "utf-8")
            folder.mkdir(exist_ok=True)
            for path in staged.iterdir():
                path.rename(folder / path.name)
    except (OSError, tf.errors.OpError) as error:
        raise Refusal(f"Cannot write to {folder}: {error}.") from error


def _describe(tokeniser: Tokeniser, subword_file: Path) -> dict[str, object]:
    if tokeniser.subword_model:
        subword_file.write_bytes(tokeniser.subword_model)
    return {
        "kind": tokeniser.kind,
        "lower_case": tokeniser.lower_case or tokeniser.kind == "letters",
        "opener": tokeniser.start_id,
        "end": tokeniser.end,
        "unknown": tokeniser.ids.get(UNKNOWN),
        "vocabulary": tokeniser.vocabulary,
    }

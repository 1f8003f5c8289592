import subprocess
import sys

import keras
import numpy as np
import pytest

import playground
from playground import Refusal
from playground.networks.arrays import padded
from playground.networks.stock_keras import to_keras
from tests import tiny

TOKENS = np.random.default_rng(0).integers(7, size=(6, 2), dtype=np.int32)
SOURCE = padded([[3, 4, 5, 6], [6, 3]])
NETWORKS = {
    "one-hot": tiny.network("rnn"),
    "deep and tied": tiny.network("gru", embedding_size=4, layers=2, tied=True),
    "window": tiny.network("lstm", embedding_size=4, window=3),
    "translator": tiny.network("gru", translator=True),
    "attention": tiny.full_translator("lstm").network,
}


@pytest.mark.parametrize("name", NETWORKS)
def test_stock_layers_give_our_logits_before_and_after_saving(name, tmp_path):
    network = NETWORKS[name]
    source = SOURCE if network.architecture.source_vocabulary_size else None
    ours = network.logits(network.read(TOKENS, network.start(2, source)).features).transpose(1, 0, 2)
    inputs = TOKENS.T if source is None else [source.T, TOKENS.T]
    model = to_keras(network)
    model.save(tmp_path / "model.keras")
    for each in (model, keras.saving.load_model(tmp_path / "model.keras")):
        np.testing.assert_allclose(each(inputs), ours, atol=1e-4)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["window", "attention"])
def test_a_model_that_masks_padding_is_built_and_called_without_a_warning(name):
    inputs = TOKENS.T if name == "window" else [SOURCE.T, TOKENS.T]
    assert to_keras(NETWORKS[name])(inputs).shape == (2, 6, 7)


def test_a_shipped_model_trains_on_with_fit_and_loads_without_this_package(tmp_path):
    english = playground.load("english", hidden_size=16)
    prediction, model = english.predict("the ferry was late"), english.to_keras()
    fed = np.array([prediction.trace.fed])
    np.testing.assert_allclose(model(fed)[0], prediction.trace.logits, atol=1e-4)
    assert [type(layer).__name__ for layer in model.layers] == ["InputLayer", "Embedding", "LSTM", "Dense"]
    model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    losses = model.fit(fed[:, :-1], fed[:, 1:], epochs=5, verbose=0).history["loss"]
    assert losses[-1] < losses[0]
    model.save(tmp_path / "english.keras")
    script = (
        "import sys, keras; keras.saving.load_model('english.keras').summary(); assert 'playground' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "decoder_0 (LSTM)" in done.stdout, done.stderr


def test_a_network_without_a_stock_layer_is_refused():
    with pytest.raises(Refusal, match="no stock layer for a minGRU"):
        to_keras(tiny.network("mingru"))

"""What one update does to the weights, against the optimisers' formulas."""

import numpy as np
import pytest
import tensorflow as tf

from playground.networks.build import initial_weights
from playground.tasks import TASKS
from playground.training.engine.backend import Dropout, TensorFlowBackend, TrainingBackend
from playground.training.engine.keras_model import summed_loss
from playground.training.engine.learner import Learner

TOKENS = np.random.default_rng(0).integers(7, size=(6, 3), dtype=np.int32)
RATE = 0.1


def one_update(**settings):
    """The gradient of the summed loss, and how far the weights moved against it, each as one vector."""
    recipe = TASKS["next-char"].default.changed(cell="rnn", hidden_size=4, **settings)
    learner = Learner(recipe.architecture(7, 0), recipe)
    before = initial_weights(learner.model.architecture, 0, recipe.initialisation)
    learner.start(before)
    learner.begin_epoch(3)
    with tf.GradientTape() as tape:
        loss, _ = summed_loss(learner.model(tf.constant(TOKENS[:-1])), TOKENS[1:])
    gradient = [tf.convert_to_tensor(each).numpy().ravel() for each in tape.gradient(loss, learner.model.weights)]
    learner.learn([(TOKENS[:-1], TOKENS[1:])], np.float32([RATE]), np.zeros((1, 2), np.int32))
    moved = [(before[name] - after).ravel() for name, after in learner.model.arrays().items()]
    return np.concatenate(gradient), np.concatenate(moved), learner


@pytest.mark.parametrize(("loss_per", "count"), [("token", 15), ("sequence", 3)])
def test_sgd_steps_down_the_mean_gradient(loss_per, count):
    gradient, moved, _ = one_update(optimizer="sgd", loss_per=loss_per)
    np.testing.assert_allclose(moved, RATE * gradient / count, atol=1e-6)


def test_rmsprop_divides_by_the_root_of_the_mean_square():
    gradient, moved, _ = one_update(optimizer="rmsprop")
    mean = gradient / 15
    np.testing.assert_allclose(moved, RATE * mean / np.sqrt(0.1 * mean**2 + 1e-7), atol=1e-4)


def test_clipping_shortens_the_gradient_and_keeps_its_direction():
    gradient, moved, _ = one_update(optimizer="sgd", clip=0.01)
    np.testing.assert_allclose(moved, RATE * 0.01 * gradient / np.linalg.norm(gradient), atol=1e-6)


def test_muon_is_given_the_clipped_gradient():
    *_, learner = one_update(optimizer="muon", clip=1e-4)
    averages = [v.numpy() for v in learner.optimizer.variables if "momentum" in v.name]
    assert 0 < np.linalg.norm(np.concatenate([each.ravel() for each in averages])) <= 1e-4


@pytest.mark.parametrize("each_step", [False, True])
def test_dropout_silences_its_share_in_training_and_nothing_in_use(each_step):
    x = tf.ones((4, 50, 100))
    backend = TrainingBackend(Dropout(0.25, ("output",), each_step), tf.constant([1, 2]))
    dropped = backend.dropout(x, "output").numpy()
    assert np.mean(dropped == 0) == pytest.approx(0.25, abs=0.02) and dropped.mean() == pytest.approx(1, abs=0.03)
    assert np.array_equal(dropped[0], dropped[1]) != each_step
    assert not np.array_equal(dropped, backend.dropout(x, "output"))
    assert np.all(backend.dropout(x, "embedding") == 1) and np.all(TensorFlowBackend().dropout(x, "output") == 1)


def test_dropout_reaches_the_update():
    _, plain, _ = one_update(optimizer="sgd")
    _, dropped, _ = one_update(optimizer="sgd", dropout=0.5)
    assert np.abs(plain - dropped).max() > 1e-3

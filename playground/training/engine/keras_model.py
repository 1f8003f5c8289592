"""Either network as a Keras model, and the compiled loop that updates it."""

from collections.abc import Sequence
from functools import lru_cache

import keras
import numpy as np
import tensorflow as tf

from playground.networks import encoder_decoder, language_model
from playground.networks.architecture import Architecture, Weights
from playground.networks.cells import Array, State
from playground.networks.layers import PADDING, Network
from playground.recipes.recipe import Recipe
from playground.training.batches import Batch
from playground.training.engine.backend import Dropout, TensorFlowBackend
from playground.training.jobs import COMPILED_NETWORKS
from playground.training.pace import UPDATES_A_CALL

tf.get_logger().setLevel("ERROR")  # it warns of tracing again for each batch shape, which is meant


class RecurrentModel(keras.Model):  # type: ignore[misc]
    def __init__(self, architecture: Architecture, dropout: Dropout | None = None) -> None:
        super().__init__(name="recurrent")
        self.architecture, self.dropout = architecture, dropout or Dropout()
        for name, shape in architecture.shapes().items():
            self.add_weight(shape, "zeros", name=name.replace(".", "_"))
        self.built = True

    def load(self, weights: Weights) -> None:
        self.set_weights([weights[name] for name in self.architecture.shapes()])

    def arrays(self) -> Weights:
        return dict(zip(self.architecture.shapes(), self.get_weights(), strict=True))

    def run(
        self, tokens: Array, source: Array | None, states: tuple[State, ...] = (), seed: Array | None = None
    ) -> tuple[Array, tuple[State, ...]]:
        """Logits (time, batch, vocabulary) after each of tokens (time, batch), and the last states."""
        values = dict(zip(self.architecture.shapes(), map(tf.convert_to_tensor, self.weights), strict=True))
        network = Network(self.architecture, values, TensorFlowBackend(self.dropout, seed))
        if source is None:
            states = states or language_model.blank_states(network, keras.ops.shape(tokens)[1])
            reading = language_model.read(network, tokens, states, network.real(tokens))
        else:
            encoding = encoder_decoder.encode(network, source)
            reading = encoder_decoder.decode(network, tokens, encoding.handover, encoding)
        return network.logits(reading.features), reading.last

    def call(self, tokens: Array, source: Array | None = None) -> Array:
        return self.run(tokens, source)[0]


def summed_loss(logits: Array, targets: Array) -> tuple[Array, Array]:
    """Cross-entropy summed over the tokens that are not padding, and their number."""
    real = tf.cast(targets != PADDING, tf.float32)
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.maximum(targets, 0), logits)
    return tf.reduce_sum(losses * real), tf.reduce_sum(real)


def optimizer_for(recipe: Recipe) -> keras.Optimizer:
    if recipe.optimizer == "muon":
        # Muon is for matrices between hidden layers. Those that hold a row for each token get AdamW.
        tables = ["bias", "output_kernel"] + [r"coder_0_(\w+ward_)?kernel"] * (not recipe.embedding_size)
        decay = recipe.weight_decay
        return keras.optimizers.Muon(
            exclude_layers=tables,
            momentum=0.9,
            adam_beta_2=0.98,
            ns_steps=4,
            weight_decay=decay,
            adam_weight_decay=decay,
        )
    kinds = {"sgd": keras.optimizers.SGD, "rmsprop": keras.optimizers.RMSprop, "adam": keras.optimizers.Adam}
    # A run of a few hundred updates cannot wait for Adam's usual long averages.
    quick = {"beta_1": 0.8, "beta_2": 0.95} if recipe.optimizer == "adam" and not recipe.classic else {}
    return kinds[recipe.optimizer](
        weight_decay=recipe.weight_decay or None, global_clipnorm=recipe.clip or None, **quick
    )


class Learner:
    """A model with its optimiser. Rates and seeds are inputs of the compiled loop, so changing them is free."""

    def __init__(self, architecture: Architecture, recipe: Recipe, carries_state: bool) -> None:
        self.model = RecurrentModel(
            architecture, Dropout(recipe.dropout, recipe.dropout_sites, each_step=recipe.classic)
        )
        self.optimizer = optimizer_for(recipe)
        self.optimizer.build(self.model.weights)
        self.carries_state = carries_state
        self.loss_a_sentence = recipe.optimizer == "sgd"  # the scale that the classic rate of 0.03 assumes
        self.states: tuple[State, ...] = ()
        self._compiled = tf.function(self._updates, jit_compile=True, autograph=False)

    def start(self, weights: Weights, optimizer_state: Sequence[Array] = ()) -> None:
        self.model.load(weights)
        self.optimizer.set_weights(optimizer_state or [np.zeros(v.shape, v.dtype) for v in self.optimizer.variables])

    def optimizer_state(self) -> list[Array]:
        return [variable.numpy() for variable in self.optimizer.variables]

    def begin_epoch(self, rows: int) -> None:
        if self.carries_state:
            blank = language_model.blank_states(Network(self.model.architecture, {}), rows)
            self.states = tf.nest.map_structure(tf.constant, blank)

    def learn(self, batches: Sequence[Batch], rates: Array, seeds: Array) -> float:
        """One update for each of up to UPDATES_A_CALL batches of one shape. Returns their summed loss."""

        def filled(rows: Sequence[Array]) -> Array:
            array = np.zeros((UPDATES_A_CALL, *rows[0].shape), rows[0].dtype)
            array[: len(rows)] = rows
            return tf.constant(array)

        arrays = tuple(filled(part) for part in zip(*batches, strict=True))
        loss, self.states = self._compiled(tf.constant(len(batches)), arrays, filled(rates), filled(seeds), self.states)
        return float(loss)

    def _updates(self, count: Array, batches: Batch, rates: Array, seeds: Array, states: tuple[State, ...]) -> Array:
        def update(number: Array, total: Array, states: tuple[State, ...]) -> tuple[Array, ...]:
            tokens, targets, *source = (tf.gather(part, number) for part in batches)
            with tf.GradientTape() as tape:
                logits, last = self.model.run(tokens, source[0] if source else None, states, tf.gather(seeds, number))
                summed, scored = summed_loss(logits, targets)
                loss = summed / (tokens.shape[1] if self.loss_a_sentence else tf.maximum(scored, 1))
            gradients = tape.gradient(loss, self.model.weights, unconnected_gradients="zero")
            self.optimizer.learning_rate = tf.gather(rates, number)
            self.optimizer.apply([tf.convert_to_tensor(gradient) for gradient in gradients])
            return number + 1, total + summed, last if self.carries_state else ()

        return tf.while_loop(lambda number, *_: number < count, update, (0, 0.0, states))[1:]


_recent = lru_cache(maxsize=COMPILED_NETWORKS)(Learner)


def learner_for(architecture: Architecture, recipe: Recipe, carries_state: bool) -> Learner:
    """A learner, already compiled if a recent run differed only in epochs, rate or seed."""
    return _recent(architecture, recipe.as_compiled(), carries_state)

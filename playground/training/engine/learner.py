"""A Keras model with its optimiser, and the compiled loop that updates it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import keras
import numpy as np
import tensorflow as tf

from playground.networks.architecture import Architecture
from playground.networks.arrays import PADDING, Array, Weights
from playground.networks.build import build_network
from playground.networks.network import State, select_rows
from playground.recipes.recipe import Recipe
from playground.training.batches import Batch
from playground.training.engine.backend import Dropout, TrainingBackend
from playground.training.engine.keras_model import KerasModel, summed_loss
from playground.training.jobs import COMPILED_NETWORKS
from playground.training.pace import UPDATES_A_CALL


def optimizer_for(recipe: Recipe) -> keras.Optimizer:
    beta_1, beta_2 = recipe.adam_betas
    shared = {"weight_decay": recipe.weight_decay or None, "global_clipnorm": recipe.clip or None}
    if recipe.optimizer == "sgd":
        return keras.optimizers.SGD(**shared)
    if recipe.optimizer == "rmsprop":
        return keras.optimizers.RMSprop(**shared)
    if recipe.optimizer == "adam":
        return keras.optimizers.Adam(beta_1=beta_1, beta_2=beta_2, **shared)
    # Muon is for matrices between hidden layers. Those that hold a row for each token get AdamW.
    tables = ["bias", "output_kernel"]
    if not recipe.embedding_size:
        tables.append(r"coder_0_(\w+ward_)?kernel")
    return keras.optimizers.Muon(
        exclude_layers=tables,
        momentum=0.9,
        ns_steps=4,
        adam_beta_1=beta_1,
        adam_beta_2=beta_2,
        adam_weight_decay=recipe.weight_decay or None,
        **shared,
    )


class Learner:
    """Rates and seeds are inputs of the compiled loop, so changing them is free."""

    def __init__(self, architecture: Architecture, recipe: Recipe) -> None:
        self.recipe = recipe
        self.model = KerasModel(replace(architecture, window=None))  # a batch of windows is already cut to size
        self.optimizer = optimizer_for(recipe)
        self.optimizer.build(self.model.weights)
        self.carries_state = recipe.layout == "stream"  # then a batch goes on where the last one ended
        self.state: State = ()
        self._compiled = tf.function(self._updates, jit_compile=True, autograph=False)

    def start(self, weights: Weights, optimizer_state: Sequence[Array] = ()) -> None:
        self.model.load(weights)
        self.optimizer.set_weights(optimizer_state or [np.zeros(v.shape, v.dtype) for v in self.optimizer.variables])

    def optimizer_state(self) -> list[Array]:
        return [variable.numpy() for variable in self.optimizer.variables]

    def begin_epoch(self, rows: int) -> None:
        if self.carries_state:
            self.state = tf.nest.map_structure(tf.constant, self._blank_state(rows))

    def _blank_state(self, rows: int) -> State:
        """A compiled loop needs a state of one shape, so a cache that would grow is filled with padding."""
        architecture = self.model.architecture
        network = build_network(architecture, self.model.arrays() if architecture.cache_length else {})
        if not architecture.cache_length:
            return network.start(rows)
        padding = np.full((architecture.cache_length, 1), PADDING, np.int32)
        return select_rows(network.read(padding, network.start(1)).state, np.zeros(rows, int))

    def learn(self, batches: Sequence[Batch], rates: Array, seeds: Array) -> float:
        """One update for each of up to UPDATES_A_CALL batches of one shape. Returns their loss a token."""

        def filled(rows: Sequence[Array]) -> Array:
            array = np.zeros((UPDATES_A_CALL, *rows[0].shape), rows[0].dtype)
            array[: len(rows)] = rows
            return tf.constant(array)

        arrays = tuple(filled(part) for part in zip(*batches, strict=True))
        sums, self.state = self._compiled(tf.constant(len(batches)), arrays, filled(rates), filled(seeds), self.state)
        nats, tokens = sums.numpy()
        return float(nats / max(1, tokens))

    def _updates(self, count: Array, batches: Batch, rates: Array, seeds: Array, state: State) -> Array:
        recipe = self.recipe
        dropout = Dropout(recipe.dropout, recipe.dropout_sites, recipe.dropout_each_step)

        def update(number: Array, sums: Array, state: State) -> tuple[Array, ...]:
            tokens, targets, *source = (tf.gather(part, number) for part in batches)
            backend = TrainingBackend(dropout, tf.gather(seeds, number))
            with tf.GradientTape() as tape:
                logits, last = self.model.run(backend, tokens, source[0] if source else None, state)
                nats, scored = summed_loss(logits, targets)
                loss = nats / (tokens.shape[1] if recipe.loss_per == "sequence" else tf.maximum(scored, 1))
            gradients = tape.gradient(loss, self.model.weights, unconnected_gradients="zero")
            self.optimizer.learning_rate = tf.gather(rates, number)
            self.optimizer.apply([tf.convert_to_tensor(gradient) for gradient in gradients])
            return number + 1, sums + tf.stack([nats, scored]), last if self.carries_state else ()

        return tf.while_loop(lambda number, *_: number < count, update, (0, tf.zeros(2), state))[1:]


_recent = lru_cache(maxsize=COMPILED_NETWORKS)(Learner)


def learner_for(architecture: Architecture, recipe: Recipe) -> Learner:
    """A learner, already compiled if a recent run differed only in epochs, rate or seed."""
    return _recent(architecture, recipe.as_compiled())

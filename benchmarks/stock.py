"""The classic recipes as tutorials write them in stock Keras, on this project's tokens and splits.

Each returns (seconds, quality). Padding is kept out of the loss, as in the project's own training.
"""

import time

import keras
import numpy as np
from keras import layers

from playground.analysis.scores import Scores, references, with_overlap
from playground.corpora import catalogue
from playground.networks.arrays import padded
from playground.tasks import TASKS
from tests.preparing import prepare


def fit(model, inputs, targets, batch_size, epochs, run_only=None, **more):
    """Returns the seconds that the epochs which were not run would have added, at the rate of the last one."""
    ends = [time.perf_counter()]
    clock = keras.callbacks.LambdaCallback(on_epoch_end=lambda *_: ends.append(time.perf_counter()))
    model.fit(inputs, targets, batch_size, run_only or epochs, verbose=0, callbacks=[clock], **more)
    return (epochs - (run_only or epochs)) * (ends[-1] - ends[-2])


def teacher_forcing(examples, opener):
    """Inputs, targets and which of them count, each (example, time)."""
    targets = padded([example.tokens for example in examples]).T
    inputs = np.concatenate([np.full((len(targets), 1), opener), targets[:, :-1]], axis=1)
    return np.maximum(inputs, 0), np.maximum(targets, 0), (targets >= 0).astype("float32")


def next_char():
    began, dataset = time.perf_counter(), prepare(TASKS["next-char"].classic, catalogue.load("article"))
    training, test = (
        np.lib.stride_tricks.sliding_window_view(part[0].tokens, 6) for part in (dataset.training, dataset.held_out)
    )
    one_hot = np.eye(27, dtype="float32")
    model = keras.Sequential(
        [keras.Input((5, 27)), layers.Dense(30), layers.SimpleRNN(30), layers.Dense(27, "softmax")]
    )
    model.compile("adam", "sparse_categorical_crossentropy")
    fit(model, one_hot[training[:, :5]], training[:, 5], 128, 100)
    accuracy = np.mean(model.predict(one_hot[test[:, :5]], 1024, verbose=0).argmax(axis=1) == test[:, 5])
    return time.perf_counter() - began, float(accuracy)


def generate():
    began, dataset = time.perf_counter(), prepare(TASKS["generate"].default, catalogue.load("kajii"))
    size, opener = dataset.tokenisers.sizes[0], dataset.tokenisers.target.start_id
    inputs, targets, counted = teacher_forcing([e for e in dataset.training if len(e.tokens) <= 41], opener)
    embedding = layers.Embedding(size, 128, keras.initializers.RandomNormal(stddev=1))
    model = keras.Sequential(
        [embedding, layers.Dropout(0.5), layers.SimpleRNN(128, return_sequences=True), layers.Dense(size)]
    )
    model.compile(keras.optimizers.SGD(0.03), keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    fit(model, inputs, targets, 25, 40, sample_weight=counted * inputs.shape[1])  # a loss for each sentence
    inputs, targets, counted = teacher_forcing(dataset.held_out, opener)
    loss = model.evaluate(inputs, targets, len(inputs), verbose=0, sample_weight=counted) / counted.mean()
    return time.perf_counter() - began, float(np.exp(loss))


def encoder_decoder(task, corpus, run_only=None):
    began, recipe = time.perf_counter(), TASKS[task].classic
    dataset = prepare(recipe, catalogue.load(corpus))
    (size, source_size), target = dataset.tokenisers.sizes, dataset.tokenisers.target
    cell = layers.LSTM if recipe.cell == "lstm" else layers.SimpleRNN
    source, fed = keras.Input((None, source_size)), keras.Input((None, size))
    _, *state = cell(recipe.hidden_size, return_state=True)(source)
    decoded = cell(recipe.hidden_size, return_sequences=True)(fed, initial_state=state)
    model = keras.Model([source, fed], layers.Dense(size, "softmax")(layers.Dropout(recipe.dropout)(decoded)))
    model.compile(recipe.optimizer, "categorical_crossentropy")

    def sources(examples):  # padded in front with empty vectors
        return np.eye(source_size + 1, source_size, dtype="float32")[
            padded([e.source_tokens[::-1] for e in examples])[::-1].T
        ]

    one_hot, (inputs, targets, counted) = (
        np.eye(size, dtype="float32"),
        teacher_forcing(dataset.training, target.start_id),
    )
    arrays = [sources(dataset.training), one_hot[inputs]], one_hot[targets]
    unrun = fit(model, *arrays, recipe.batch_size, recipe.epochs, run_only, sample_weight=counted)
    seconds = time.perf_counter() - began + unrun
    if run_only:
        return seconds, None
    groups = references(dataset.held_out)
    asked, written = sources([group[0] for group in groups]), np.full((len(groups), 1), target.start_id)
    for _ in range(targets.shape[1]):
        written = np.column_stack(
            [written, model.predict([asked, one_hot[written]], 512, verbose=0)[:, -1].argmax(axis=1)]
        )
    outputs = [target.decode(row[1 : [*row, target.end].index(target.end)]) for row in written.tolist()]
    scores = with_overlap(Scores(0, None, None, 0), outputs, groups)
    return seconds, scores.exact if task == "words" else scores.chrf

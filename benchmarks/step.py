"""One decoding step with its trace, against one call of Keras's `predict` on a decoder of the same size."""

import timeit

import numpy as np

import playground
from benchmarks.isolation import alone
from playground.networks.arrays import softmax


def theirs(size, vocabulary):
    import keras

    inputs = [keras.Input((1, vocabulary)), keras.Input((size,)), keras.Input((size,))]
    output, *state = keras.layers.LSTM(size, return_state=True)(inputs[0], initial_state=inputs[1:])
    model = keras.Model(inputs, [keras.layers.Dense(vocabulary, "softmax")(output), *state])
    arrays = [np.zeros((1, *each.shape[1:]), "float32") for each in inputs]
    return np.median(timeit.repeat(lambda: model.predict(arrays, verbose=0), number=1, repeat=30))


def main():
    model = playground.load("eng-jpn-classic")
    token, state = np.array([[model.tokeniser.start_id]]), model.runner.encode([np.array([1, 2, 3])])

    def step():  # the output holds the state and the gates
        output = model.runner.network.read(token, state)
        return softmax(np, model.runner.network.logits(output.features)).argmax()

    def translate():  # two inputs in turn, since a model keeps its latest encoding
        return sum(len(model.translate(text).trace.steps) for text in ("Where's my lemon?", "Where's my cat?"))

    one = np.median(timeit.repeat(step, number=1, repeat=300))
    whole = np.median(timeit.repeat(translate, number=1, repeat=30))
    steps = translate()
    stock = alone(theirs, model.recipe.hidden_size, len(model.tokeniser.vocabulary))
    print(f"Keras predict {stock * 1e3:.1f} ms; one step {one * 1e6:.0f} µs = {stock / one:.0f}x")
    print(f"a translation, with encoder and trace: {whole / steps * 1e6:.0f} µs a step = {stock * steps / whole:.0f}x")

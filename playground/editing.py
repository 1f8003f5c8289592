"""Predictions for a text that is being typed."""

from collections.abc import Iterable

from playground import limits
from playground.decoding.rereading import can_reread, reread, shared_steps
from playground.model import Model
from playground.results import Prediction


def predict_again(model: Model, text: str, earlier: Iterable[Prediction]) -> Prediction:
    """The same as `model.predict`, but it goes on from whichever earlier prediction shares most with the text."""
    traces = [each.trace for each in earlier if each.runner is model.runner and can_reread(each.trace)]
    if not traces or len(text) > limits.PROMPT_CHARACTERS:
        return model.predict(text)
    tokeniser = model.tokeniser
    read = tokeniser.adapt(text)
    tokens = tokeniser.encode(read)
    nearest = max(traces, key=lambda trace: shared_steps(trace, tokens.tolist()))
    trace = reread(model.runner, nearest, tokens.tolist())
    prediction = Prediction(read, tokeniser.unknown(text), tokens, trace.probabilities[-1], model.runner, model.label)
    vars(prediction)["trace"] = trace
    return prediction

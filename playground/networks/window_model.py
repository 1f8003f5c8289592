"""The classic character model, which sees a fixed window: it starts from a blank state for every prediction."""

from playground.networks.arrays import PADDING, Array, Named
from playground.networks.language_model import LanguageModel
from playground.networks.network import DecoderOutput, LayerRecord, Record, State


class WindowModel(LanguageModel):
    """Its state is the latest tokens themselves: (batch, window - 1)."""

    @property
    def window(self) -> int:
        assert self.architecture.window
        return self.architecture.window

    def start(self, batch_size: int, source: Array | None = None) -> State:
        return self.ops.xp.full((batch_size, self.window - 1), PADDING, "int32")

    def read(self, tokens: Array, state: State) -> DecoderOutput:
        """The windows that end at each token run side by side, as one batch."""
        xp = self.ops.xp
        time, batch = xp.shape(tokens)
        text = xp.concatenate([xp.transpose(state), tokens], axis=0)
        windows = xp.stack([text[offset : offset + time] for offset in range(self.window)])  # (window, time, batch)
        output = super().read(xp.reshape(windows, (self.window, -1)), super().start(time * batch))

        def at_window_ends(array: Array) -> Array:
            return xp.reshape(array[-1], (time, batch, self.architecture.hidden_size))

        def ends_of(named: Named) -> Named:
            return {name: at_window_ends(array) for name, array in named.items()}

        def record() -> Record:
            return Record(tuple(LayerRecord(*map(ends_of, vars(layer).values())) for layer in output.record().layers))

        return DecoderOutput(at_window_ends(output.features), xp.transpose(text[time:]), record)

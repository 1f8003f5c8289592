"""A translator: an encoder reads the source and hands its state to a decoder, which is a language model."""

from playground.networks.arrays import Array, Named, OneHot, Shapes, softmax
from playground.networks.cells import CellState, Unrolled
from playground.networks.language_model import LanguageModel
from playground.networks.network import DecoderOutput, Record, State


class EncoderDecoder(LanguageModel):
    """Its state is the decoder's, the encoded source (batch, source time, hidden), and which of that is padding."""

    def start(self, batch_size: int, source: Array | None = None) -> State:
        return self.start_and_record(batch_size, source)[0]

    def start_and_record(self, batch_size: int, source: Array | None) -> tuple[State, tuple[Named, ...]]:
        xp = self.ops.xp
        mask = self.ops.mask(source)
        runs, encoded = self.encode(source, mask)
        handover = tuple(run.last for run in runs)
        state = handover, xp.transpose(encoded, (1, 0, 2)), xp.transpose(mask, (1, 2, 0))
        return state, tuple(dict(zip(self.cell.state_names, run.states, strict=True)) for run in runs)

    def encode(self, source: Array, mask: Array) -> tuple[list[Unrolled], Array]:
        """Read source tokens (source time, batch), padded at the end. Gives each layer's run, and the top's output."""
        x = self.embed("encoder", source)
        runs = []
        for layer in range(self.architecture.layers):
            run = self.read_forwards(f"encoder.{layer}.forward", x, mask)
            if self.architecture.bidirectional:
                backward = self.read_backwards(f"encoder.{layer}.backward", x, mask)
                run = Unrolled(self.join(run.states, backward.states), self.join(run.last, backward.last), [])
            x = self.pass_up(layer, x, run.states[0])
            runs.append(run)
        return runs, x

    def read_forwards(self, name: str, x: Array, mask: Array) -> Unrolled:
        """The state to hand over is the one after each row's last token, before its padding."""
        xp = self.ops.xp
        blank = self.blank_state(xp.shape(mask)[1], self.architecture.directions["forward"])
        states = self.recur(name, x, blank, None).states
        next_is_token = xp.concatenate([mask[1:], xp.zeros_like(mask[:1])], axis=0)
        is_last = mask - next_is_token
        return Unrolled(states, tuple(xp.sum(part * is_last, axis=0) for part in states), [])

    def read_backwards(self, name: str, x: Array, mask: Array) -> Unrolled:
        """Here the padding comes first, and keeps the state blank until the row begins."""
        blank = self.blank_state(self.ops.xp.shape(mask)[1], self.architecture.directions["backward"])
        run = self.recur(name, self.reverse(x), blank, self.reverse(mask))
        return Unrolled(tuple(map(self.reverse, run.states)), run.last, [])

    def reverse(self, x: Array) -> Array:
        return OneHot(self.reverse(x.ids)) if isinstance(x, OneHot) else self.ops.xp.flip(x, 0)

    def join(self, forward: CellState, backward: CellState) -> CellState:
        return tuple(self.ops.xp.concatenate(parts, axis=-1) for parts in zip(forward, backward, strict=True))

    def read(self, tokens: Array, state: State) -> DecoderOutput:
        """As a language model reads, with attention after the first layer."""
        first, encoded, source_mask = state
        x = self.embed("decoder", tokens)
        runs = []
        attention = None
        for layer, cell_state in enumerate(first):
            run = self.recur(f"decoder.{layer}", x, cell_state, None)
            x = self.pass_up(layer, x, run.states[0])
            if layer == 0 and self.architecture.attention:
                x, attention = self.attend(x, encoded, source_mask)
            runs.append(run)
        last = tuple(run.last for run in runs)
        return DecoderOutput(x, (last, encoded, source_mask), lambda: Record(self.record(first, runs), attention))

    def attend(self, x: Array, encoded: Array, source_mask: Array) -> tuple[Array, Array]:
        """Look back at the source: weigh its tokens by how well they match x, and mix their average into x."""
        xp = self.ops.xp
        query = xp.transpose(self.ops.linear(x, self.weights["attention.query"]), (1, 0, 2))  # (batch, time, hidden)
        scores = xp.matmul(query, xp.transpose(encoded, (0, 2, 1)))  # (batch, time, source time)
        scores = scores * self.architecture.attention_scale
        attention = softmax(xp, scores - 1e9 * (1 - source_mask))
        context = xp.transpose(xp.matmul(attention, encoded), (1, 0, 2))  # (time, batch, hidden)
        mixed = xp.tanh(self.ops.linear(xp.concatenate([x, context], axis=-1), self.weights["attention.mix"]))
        return mixed, xp.transpose(attention, (1, 0, 2))

    def shapes(self) -> Shapes:
        shape = self.architecture
        shapes = self.stack_shapes("encoder", shape.source_vocabulary_size)
        shapes |= self.stack_shapes("decoder", shape.vocabulary_size)
        if shape.attention:
            shapes["attention.query"] = (shape.hidden_size, shape.hidden_size)
            shapes["attention.mix"] = (2 * shape.hidden_size, shape.hidden_size)
        return shapes | self.output_shapes()

    def cells_of(self, side: str, layer: int) -> dict[str, int]:
        if side == "decoder":
            return super().cells_of(side, layer)
        return {f"encoder.{layer}.{direction}": units for direction, units in self.architecture.directions.items()}

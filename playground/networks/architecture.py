"""The shape of a network, apart from its weights."""

from dataclasses import dataclass

from playground.networks.cells import CELLS


@dataclass(frozen=True)
class Architecture:
    cell: str
    hidden_size: int
    vocabulary_size: int
    source_vocabulary_size: int = 0  # 0 for a language model, which has no encoder
    embedding_size: int = 0  # 0 feeds tokens to the first layer one-hot
    layers: int = 1
    tied: bool = False  # the embedding doubles as the output layer
    bidirectional: bool = False
    attention: bool = False
    window: int | None = None  # the tokens that it sees, if it starts from a blank state for every prediction

    @property
    def title(self) -> str:
        title = CELLS[self.cell].title
        return f"{self.layers} × {title}" if self.layers > 1 else title

    @property
    def directions(self) -> dict[str, int]:
        """The encoder's units in each direction. Together they fill the decoder's state."""
        if not self.bidirectional:
            return {"forward": self.hidden_size}
        backward = self.hidden_size // 2
        return {"forward": self.hidden_size - backward, "backward": backward}

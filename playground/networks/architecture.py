"""The shape of a network, apart from its weights."""

from dataclasses import dataclass

from playground.networks.cells import CELLS

TRANSFORMER = "transformer"  # stands where a cell's name would, though it has no cell
NETWORKS = {name: cell.title for name, cell in CELLS.items()} | {TRANSFORMER: "Transformer"}
HEAD_SIZE, MOST_HEADS = 16, 4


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
    cache_length: int = 0  # the tokens that each layer of a Transformer looks back over, the newest included

    @property
    def title(self) -> str:
        title = NETWORKS[self.cell]
        return f"{self.layers} × {title}" if self.layers > 1 else title

    @property
    def attention_scale(self) -> float:
        """For a translator's scores. A Transformer divides by the square root of the size, since its vectors have
        entries of about 1. A cell's are smaller, so the fourth root keeps them in range and lets attention be sharp.
        """
        return float(self.hidden_size**-0.25)

    @property
    def heads(self) -> int:
        """A Transformer's: as many as divide the hidden size into parts of a useful size."""
        most = min(MOST_HEADS, max(1, self.hidden_size // HEAD_SIZE))
        return max(heads for heads in range(1, most + 1) if self.hidden_size % heads == 0)

    @property
    def directions(self) -> dict[str, int]:
        """The encoder's units in each direction. Together they fill the decoder's state."""
        if not self.bidirectional:
            return {"forward": self.hidden_size}
        backward = self.hidden_size // 2
        return {"forward": self.hidden_size - backward, "backward": backward}

"""The five networks in PyTorch, as its users write them, for the Lab's race and the names."""

import torch
from torch import nn
from torch.nn import functional


class MinGRU(nn.Module):
    """The parallel form of Feng et al. (2024): a scan of log2(time) rounds."""

    def __init__(self, inputs, units, batch_first):
        super().__init__()
        self.both = nn.Linear(inputs, 2 * units)

    def forward(self, x):
        gate, candidate = self.both(x).chunk(2, -1)
        keep, h = torch.sigmoid(-gate), torch.sigmoid(gate) * candidate
        for shift in (2**power for power in range((x.shape[1] - 1).bit_length())):
            h = h + keep * functional.pad(h[:, :-shift], (0, 0, shift, 0))
            keep = keep * functional.pad(keep[:, :-shift], (0, 0, shift, 0), value=1)
        return h, None


class Recurrent(nn.Module):
    def __init__(self, cell, symbols, width):
        super().__init__()
        kind = MinGRU if cell == "mingru" else getattr(nn, cell.upper())
        self.embedding, self.output = nn.Embedding(symbols, width), nn.Linear(width, symbols)
        self.cell = kind(width, width, batch_first=True)

    def forward(self, tokens):
        return self.output(self.cell(self.embedding(tokens))[0])


class Transformer(nn.Module):
    """Pre-norm, with learned positions."""

    def __init__(self, symbols, length, width, layers, heads, feed_forward, activation="relu"):
        super().__init__()
        self.embedding, self.positions = nn.Embedding(symbols, width), nn.Embedding(length, width)
        layer = nn.TransformerEncoderLayer(
            width, heads, feed_forward, 0.0, activation, batch_first=True, norm_first=True
        )
        self.layers = nn.TransformerEncoder(layer, layers, nn.LayerNorm(width), enable_nested_tensor=False)
        self.output = nn.Linear(width, symbols)
        self.mask = nn.Transformer.generate_square_subsequent_mask(length)

    def forward(self, tokens):
        return self.output(self.layers(self.embedding(tokens) + self.positions.weight, self.mask, is_causal=True))


def loss(model, fed, wanted):
    """Of arrays (time, batch) with this project's padding."""
    logits = model(torch.from_numpy(fed.T).long().clamp(min=0))
    return functional.cross_entropy(logits.flatten(0, 1), torch.from_numpy(wanted.T).long().flatten(), ignore_index=-1)


def update(model, optimizer, fed, wanted, clip=0):
    optimizer.zero_grad()
    loss(model, fed, wanted).backward()
    if clip:
        nn.utils.clip_grad_norm_(model.parameters(), clip)
    optimizer.step()

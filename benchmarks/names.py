"""The default recipe for lists against a Transformer with makemore's default size and recipe, on the same split."""

import itertools
import time

import numpy as np

from benchmarks.isolation import alone, train_here
from playground.api import job_for
from playground.networks.arrays import padded
from playground.training.inheriting import dataset_for

UPDATES_A_LOOK, PATIENCE = 500, 6  # looks without a gain, after which the Transformer is past its best


def ours():
    import playground.training.engine.run  # noqa: F401  # imports are not timed, on either side

    began = time.perf_counter()
    model = train_here("generate", "names")
    return time.perf_counter() - began, model.scores.loss


def theirs():
    import torch

    from benchmarks import peers

    dataset = dataset_for(job_for("generate", "names"))
    length = max(len(example.tokens) for example in dataset.training + dataset.held_out)

    def arrays(examples):
        wanted = padded([example.tokens for example in examples], length)
        return np.vstack([np.full(len(examples), dataset.tokenisers.target.start_id), wanted[:-1]]), wanted

    (fed, wanted), held_out = arrays(dataset.training), arrays(dataset.held_out)
    model = peers.Transformer(dataset.tokenisers.sizes[0], length, 64, 4, 4, 256, "gelu")
    optimizer = torch.optim.AdamW(model.parameters(), 5e-4, (0.9, 0.99), weight_decay=0.01, fused=True)
    random, began, looks = np.random.default_rng(0), time.perf_counter(), []
    for update in itertools.count(1):
        rows = random.integers(fed.shape[1], size=32)
        peers.update(model, optimizer, fed[:, rows], wanted[:, rows])
        if update % UPDATES_A_LOOK == 0:
            with torch.no_grad():
                looks.append((peers.loss(model, *held_out).item(), time.perf_counter() - began))
            if min(looks) not in looks[-PATIENCE:]:
                return min(looks)[::-1]


def main():
    (seconds, loss), (their_seconds, their_loss) = alone(ours), alone(theirs)
    print(f"Transformer in PyTorch: {their_loss:.3f} nats a character at its best, after {their_seconds:.0f} s")
    print(f"default recipe: {loss:.3f} after {seconds:.1f} s = 1/{their_seconds / seconds:.1f}")

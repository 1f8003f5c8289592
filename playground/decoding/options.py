"""How much to write."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True)
class DecodeOptions:
    beam: Annotated[
        int, Meta(ge=1, le=20, title="Beam width", description="How many outputs to keep in play; 1 takes the argmax.")
    ] = 1
    count: Annotated[int, Meta(ge=1, le=10_000, title="Count", description="How many texts to write.")] = 1
    length: Annotated[int, Meta(ge=1, le=5_000, title="Length", description="The most tokens to write for each.")] = 200

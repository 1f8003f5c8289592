"""A stored model, at one or more hidden sizes: its manifest and the files that the manifest names."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np
import safetensors.numpy

from playground import limits
from playground.analysis.copy_index import CopyIndex
from playground.analysis.ngram import NGram
from playground.checkpoints import weights
from playground.checkpoints.manifest import FORMAT_VERSION, Manifest, Member
from playground.checkpoints.migrations import upgraded
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset
from playground.errors import Refusal
from playground.networks.architecture import Architecture
from playground.networks.build import build_network, weight_count
from playground.networks.network import Network
from playground.tasks import TASKS, Task
from playground.text.tokeniser import END, START, UNKNOWN

MANIFEST = "model.json"
CORPUS = "data.json"
COPY_INDEX = "memory.safetensors"
TITLES = "titles.json"
NGRAM = "ngram.safetensors"


def weights_file(hidden_size: int, epoch: int) -> str:
    return f"weights-{hidden_size}-{epoch}.safetensors"


def stored_name(name: str, digest: str) -> str:
    """A file's name on disk carries its hash, so that new files never overwrite those of the old manifest."""
    return name.replace(".", f".{digest[:12]}.")


def copy_index_files(index: CopyIndex) -> dict[str, bytes]:
    arrays = {"whole": index.whole, "windows": index.windows, "ends": index.ends}
    flags = {"sparse": np.array([index.sparse]), "strict": np.array([index.strict])}
    return {COPY_INDEX: safetensors.numpy.save(arrays | flags), TITLES: msgspec.json.encode(index.titles)}


def ngram_files(ngram: NGram) -> dict[str, bytes]:
    arrays = {"keys": ngram.keys, "counts": ngram.counts}
    return {NGRAM: safetensors.numpy.save({k: v.astype(np.min_scalar_type(v.max())) for k, v in arrays.items()})}


@contextmanager
def _reading(name: str, file: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        RuntimeError,
        msgspec.MsgspecError,
        safetensors.SafetensorError,
    ) as error:
        cause = "it is missing" if isinstance(error, FileNotFoundError | KeyError) else error
        raise Refusal(f"The model {name} is damaged. {file}: {cause}.") from error


@dataclass(frozen=True, eq=False)
class Checkpoint:
    name: str
    manifest: Manifest
    fetch: Callable[[str], bytes]  # from a stored name to its content

    @classmethod
    def open(cls, name: str, fetch: Callable[[str], bytes]) -> "Checkpoint":
        with _reading(name, MANIFEST):
            content = json.loads(fetch(MANIFEST))
            if content["format_version"] > FORMAT_VERSION:
                raise Refusal(
                    f"The model {name} has format version {content['format_version']}, and this release reads up to "
                    f"version {FORMAT_VERSION}. Upgrade RNN Playground to open it."
                )
            checkpoint = cls(name, msgspec.convert(upgraded(content), Manifest), fetch)
            checkpoint._check_manifest()
        return checkpoint

    @classmethod
    def assemble(cls, name: str, manifest: Manifest, files: dict[str, bytes]) -> "Checkpoint":
        digests = {file: hashlib.sha256(content).hexdigest() for file, content in files.items()}
        stored = {stored_name(file, digests[file]): content for file, content in files.items()}
        return cls(name, replace(manifest, files=digests), stored.__getitem__)

    def contents(self) -> Iterator[tuple[str, bytes]]:
        """Every file under its stored name, the manifest last."""
        for file, digest in self.manifest.files.items():
            yield stored_name(file, digest), self.read(file)
        yield MANIFEST, msgspec.json.encode(self.manifest)

    def read(self, file: str) -> bytes:
        with _reading(self.name, file):
            digest = self.manifest.files[file]
            content = self.fetch(stored_name(file, digest))
            if hashlib.sha256(content).hexdigest() != digest:
                raise ValueError("its content has changed since it was saved")
        return content

    @property
    def best(self) -> Member:
        return self.manifest.members[-1]

    @property
    def task(self) -> Task:
        return TASKS[self.best.recipe.task]

    @property
    def headline(self) -> str:
        """Its one best score, and what that was scored on."""
        if not (scores := self.best.scores):
            return ""
        search = ", without a beam" if self.task.has_pairs else ""
        return f"{self.task.headline(scores)} on the held-out part of {self.manifest.data.name}{search}"

    def member(self, hidden_size: int | None = None, cell: str | None = None) -> Member:
        """The best of those that have this hidden size and cell."""
        members = list(self.manifest.members)
        for name, wanted in (("cell", cell), ("hidden_size", hidden_size)):
            if wanted is None:
                continue
            offered = dict.fromkeys(str(getattr(member.recipe, name)) for member in members)
            members = [member for member in members if getattr(member.recipe, name) == wanted]
            if not members:
                raise Refusal(f"{self.name} has no {name.replace('_', ' ')} {wanted}. It has {', '.join(offered)}.")
        return members[-1]

    def architecture(self, member: Member) -> Architecture:
        return member.recipe.architecture(*self.manifest.tokenisers.sizes)

    def network(self, member: Member, epoch: int) -> Network:
        file = weights_file(member.recipe.hidden_size, epoch)
        architecture = self.architecture(member)
        with _reading(self.name, file):
            return build_network(architecture, weights.unpack(self.read(file), architecture))

    def corpus(self) -> Corpus | None:
        """The training data, which a user's model keeps and a shipped one does not."""
        with _reading(self.name, CORPUS):
            return msgspec.json.decode(self.read(CORPUS), type=Corpus) if CORPUS in self.manifest.files else None

    @property
    def has_data(self) -> bool:
        """Whether the data that it was trained on is on this machine."""
        return CORPUS in self.manifest.files or catalogue.is_present(self.manifest.data.corpus_name)

    def dataset(self, member: Member) -> Dataset | None:
        if not self.has_data:
            return None
        return self.task.split(member.recipe, self.corpus() or self._named_corpus(), self.manifest.tokenisers)

    def _named_corpus(self) -> Corpus:
        data = self.manifest.data
        corpus = catalogue.load(data.corpus_name)
        return corpus.swapped() if data.is_swapped else corpus

    @cached_property
    def copy_index(self) -> CopyIndex:
        with _reading(self.name, COPY_INDEX):
            arrays = safetensors.numpy.load(self.read(COPY_INDEX))
            titles = msgspec.json.decode(self.read(TITLES), type=tuple[str, ...])
            if any(array.ndim != 1 for array in arrays.values()) or (len(arrays["windows"]) and not titles):
                raise ValueError("its arrays do not fit together")
            sparse, strict = (bool(np.any(arrays.get(flag))) for flag in ("sparse", "strict"))
            index = CopyIndex(arrays["whole"], arrays["windows"], arrays["ends"], titles, sparse, strict)
        # Format version 1 took 12-3 and 1-23 for one input. A translator that keeps its pairs can tell them apart.
        if not strict and self.task.has_pairs and CORPUS in self.manifest.files:
            with suppress(Refusal):
                if dataset := self.dataset(self.best):
                    return CopyIndex.of(dataset)
        return index

    @cached_property
    def ngram(self) -> NGram | None:
        if NGRAM not in self.manifest.files:
            return None
        with _reading(self.name, NGRAM):
            arrays = safetensors.numpy.load(self.read(NGRAM))
            target = self.manifest.tokenisers.target
            keys, counts = arrays["keys"].astype(np.int64), arrays["counts"].astype(np.int64)
            if (
                keys.shape != counts.shape
                or keys.ndim != 1
                or (keys % (len(target.vocabulary) + 1)).max() >= len(target.vocabulary)
            ):
                raise ValueError("its arrays do not fit the vocabulary")
            return NGram(target, keys, counts)

    def check_everything(self) -> None:
        for member in self.manifest.members:
            for epoch in member.snapshots:
                self.network(member, epoch)
        with _reading(self.name, MANIFEST):
            for tokeniser in filter(None, (self.manifest.tokenisers.target, self.manifest.tokenisers.source)):
                tokeniser.encode("a")
        _ = self.corpus(), self.copy_index, self.ngram

    def _check_manifest(self) -> None:
        target, source = self.manifest.tokenisers.target, self.manifest.tokenisers.source
        if self.manifest.format_version < 1:
            raise ValueError("its format version does not exist")
        for tokeniser in filter(None, (target, source)):
            if len(tokeniser.ids) < max(2, len(tokeniser.vocabulary)):
                raise ValueError("its vocabulary is empty or repeats a token")
            if UNKNOWN not in tokeniser.ids and not (tokeniser.kind == "letters" and tokeniser.has_all_letters):
                raise ValueError("its vocabulary lacks the unknown mark")
        if self.best.recipe.task not in TASKS:
            raise ValueError("its task does not exist")
        for member in self.manifest.members:
            recipe = member.recipe
            limits.at_most(weight_count(self.architecture(member)), limits.WEIGHTS, f"The model {self.name}", "weights")
            if (
                recipe.task != self.task.name
                or recipe.layout not in self.task.layouts
                or self.task.has_pairs != bool(source)
                or self.task.has_marks != ({START, END} <= target.ids.keys())
            ):
                raise ValueError("its tokenisers or recipe do not fit its task")
            if (recipe.tied and not recipe.embedding_size) or not member.history:
                raise ValueError("its recipe or history is incomplete")

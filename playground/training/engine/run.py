"""One training run, from a corpus to a checkpoint."""

import gc
import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import rapidfuzz.process  # noqa: F401  # with sacrebleu, loaded now so that the end of a run does not wait
import sacrebleu  # noqa: F401

from playground import paths
from playground.analysis.baselines import baseline_scores
from playground.analysis.copy_index import CopyIndex
from playground.analysis.scores import Scores, all_scores, token_scores
from playground.checkpoints import folders, store
from playground.checkpoints import weights as stored
from playground.checkpoints.checkpoint import CORPUS, Checkpoint, memory_files, weights_file
from playground.checkpoints.manifest import FORMAT_VERSION, Data, Manifest, Member, Point
from playground.corpora.dataset import Example, prepare
from playground.decoding.runner import Runner
from playground.errors import Refusal
from playground.networks.architecture import Weights, initial_weights
from playground.networks.cells import Array
from playground.networks.layers import Network
from playground.recipes.recipe import Recipe
from playground.training import costs, resume
from playground.training.batches import Layout, layout_for
from playground.training.engine.keras_model import Learner, learner_for
from playground.training.jobs import Job, Progress, Report
from playground.training.pace import Pace

CURVE_POINTS = 40
SECONDS_A_PREVIEW = 0.4
SECONDS_A_SAVE = 4


def train_and_save(
    job: Job, out: Path | None, report: Report, should_stop: Callable[[], bool] = lambda: False
) -> Checkpoint:
    """Train, and save the model in `out` or else under a new name among the saved models."""
    folders.check_destination(out or paths.saved_models() / ".new")
    run = Run(job, report, should_stop)
    gc.freeze()  # tracing makes much garbage, and each collection would walk all of TensorFlow's objects again
    try:
        trained = run.train()
    finally:
        gc.unfreeze()
    wish = f"my-{Path(job.corpus.name).stem[:30]}-{job.recipe.cell}-{job.recipe.hidden_size}"
    saved = folders.write_folder(trained, out) if out else store.add(trained, wish)
    run.forget()
    return saved


class Run:
    def __init__(self, job: Job, report: Report, should_stop: Callable[[], bool]) -> None:
        self.began = time.perf_counter() - job.seconds_spent
        self.job, self.report, self.should_stop = job, report, should_stop
        self.dataset = dataset = prepare(job.recipe, job.corpus, job.parent.tokenisers if job.parent else None)
        self.recipe = recipe = (
            replace(job.recipe, epochs=costs.enough_epochs(job.recipe, dataset)) if job.fit_epochs else job.recipe
        )
        costs.check_fits(recipe, dataset, len(job.snapshots))
        self.architecture = recipe.architecture(*dataset.tokenisers.sizes)
        self.fingerprint = _digest(job.corpus.works, job.corpus.pairs, job.corpus.held_out)
        self.memory_files = memory_files(CopyIndex.of(dataset))
        self.samples = (
            _sample(dataset.training, 4_000),
            _sample(dataset.held_out, 12_000 + dataset.training_tokens // 50),
        )

        inherited = job.parent and stored.pack(job.parent.weights, bits=32)
        self.resume_file = (
            paths.cache("unfinished")
            / f"{_digest(recipe, self.fingerprint, dataset.tokenisers, job.snapshots, inherited)}.safetensors"
        )
        first = (
            job.parent.weights
            if job.parent
            else initial_weights(self.architecture, recipe.seed, recipe.embedding_scale)
        )
        self.state = resume.load(self.resume_file) or resume.RunState(first)
        self.began -= self.state.seconds
        self.stopped = False
        self.next_preview, self.previewed_epoch = 0.0, -1

    def train(self) -> Checkpoint:
        state, epochs = self.state, self.recipe.epochs
        if not state.history:
            self._measure()
        self._report(state.epoch / epochs, None)
        layout = layout_for(self.recipe, self.dataset)
        learner = learner_for(self.architecture, self.recipe, layout.carries_state)
        learner.start(state.weights, state.optimizer)
        pace, next_save = Pace(), time.perf_counter() + SECONDS_A_SAVE
        while state.epoch < epochs and not self.stopped:
            self._learn_an_epoch(learner, layout, pace)
            state.weights = learner.model.arrays()
            if (
                self.stopped
                or state.epoch in (*self.job.snapshots, epochs)
                or state.epoch % math.ceil(epochs / CURVE_POINTS) == 0
            ):
                self._measure()
            # A ladder's finished rungs are saved too, so that only the interrupted one is trained again.
            now = time.perf_counter()
            if not self.stopped and (self.job.shipped if state.epoch == epochs else now > next_save):
                state.optimizer, state.seconds = learner.optimizer_state(), now - self.began
                resume.save(state, self.resume_file)
                next_save = now + max(SECONDS_A_SAVE, 100 * (time.perf_counter() - now))
        return self._finish()

    def forget(self) -> None:
        """Drop what was kept for resuming."""
        self.resume_file.unlink(missing_ok=True)

    def _learn_an_epoch(self, learner: Learner, layout: Layout, pace: Pace) -> None:
        random = np.random.default_rng([self.recipe.seed, self.state.epoch])  # so that a resumed run draws the same
        batches = layout.epoch(random)
        seeds = random.integers(2**30, size=(len(batches), 2), dtype=np.int32)
        first, total = self.state.epoch * len(batches), self.recipe.epochs * len(batches)
        rates = learning_rates(self.recipe, (first + np.arange(len(batches)) + 0.5) / total)
        learner.begin_epoch(batches[0][0].shape[1])
        for part in pace.parts(batches):
            if not math.isfinite(learner.learn(batches[part], rates[part], seeds[part])):
                raise self._diverged()
            self._report((first + part.stop) / total, pace.seconds_for(total - first - part.stop))
            if first + part.stop < total and self.should_stop():
                self.stopped = True
                break
        self.state.epoch += 1

    def _runner(self, weights: Weights) -> Runner:
        return Runner(Network(self.architecture, weights), self.dataset.tokenisers, self.recipe.window)

    def _measure(self) -> None:
        """Add a point to the curves, with the same NumPy code that the pages run."""
        state, weights = self.state, self.state.weights
        with np.errstate(all="ignore"):
            if state.epoch in self.job.snapshots:
                state.snapshots[state.epoch] = stored.pack(weights, self.job.snapshot_bits)
                if self.job.snapshot_bits == 4:  # coarse enough to show, so the curve is of the weights as stored
                    weights = stored.unpack(state.snapshots[state.epoch], self.architecture)
            training, held_out = (token_scores(self._runner(weights), sample) for sample in self.samples)
        assert training.loss is not None and held_out.loss is not None
        state.history.append(Point(state.epoch, training.loss, held_out.loss, held_out.accuracy))
        untrained = max(math.log(self.architecture.vocabulary_size), state.history[0].training_loss)
        if not (training.loss < 3 * untrained and math.isfinite(held_out.loss)):
            raise self._diverged()

    def _diverged(self) -> Refusal:
        self.forget()
        return Refusal(
            "Training diverged: the loss blew up instead of falling. "
            f"Lower the learning rate from {self.recipe.learning_rate:g} and train again."
        )

    def _report(self, done: float, seconds_left: float | None) -> None:
        state, preview = self.state, None
        if state.epoch != self.previewed_epoch and time.perf_counter() > self.next_preview:
            self.next_preview, self.previewed_epoch = time.perf_counter() + SECONDS_A_PREVIEW, state.epoch
            preview = self._checkpoint({state.epoch: stored.pack(state.weights, bits=32)}, {})
        self.report(Progress(done, seconds_left, tuple(state.history), preview))

    def _finish(self) -> Checkpoint:
        state, held_out = self.state, self.dataset.held_out
        last = stored.pack(state.weights, bits=8 if self.job.shipped else 32)
        scores = all_scores(self._runner(stored.unpack(last, self.architecture)), held_out, self.recipe.context)
        scores = replace(scores, baseline=baseline_scores(self.dataset, held_out))
        files = {} if self.job.shipped else {CORPUS: msgspec.json.encode(self.job.corpus)}
        return self._checkpoint(state.snapshots | {state.epoch: last}, files, scores)

    def _checkpoint(
        self, snapshots: dict[int, bytes], files: dict[str, bytes], scores: Scores | None = None
    ) -> Checkpoint:
        dataset, corpus, parent = self.dataset, self.job.corpus, self.job.parent
        seconds = time.perf_counter() - self.began
        member = Member(self.recipe, tuple(sorted(snapshots)), tuple(self.state.history), scores, seconds, self.stopped)
        data = Data(corpus.name, corpus.credit, dataset.split, dataset.notes, dataset.training_tokens, self.fingerprint)
        manifest = Manifest(FORMAT_VERSION, data, (member,), dataset.tokenisers, {}, parent.name if parent else None)
        files = files | {weights_file(self.recipe.hidden_size, epoch): content for epoch, content in snapshots.items()}
        return Checkpoint.assemble("your model, in training", manifest, files | self.memory_files)


def learning_rates(recipe: Recipe, progress: Array) -> Array:
    """Constant in a classic recipe. Otherwise a short rise, then a straight fall to nothing at the end."""
    shape = np.ones_like(progress) if recipe.classic else np.minimum(progress / 0.02, (1 - progress) / 0.98)
    return (recipe.learning_rate * shape).astype(np.float32)


def _sample(examples: list[Example], tokens: int) -> list[Example]:
    """About this many tokens, from all over the examples: enough for a curve, and quick to score."""
    share = tokens / sum(len(example.tokens) for example in examples)
    if share >= 1:
        return examples
    if len(examples) * share < 16 and examples[0].source_tokens is None:  # a few long works: the end of each
        return [replace(e, tokens=e.tokens[-math.ceil(len(e.tokens) * share) :]) for e in examples]
    return examples[:: round(1 / share)]


def _digest(*things: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(things)).hexdigest()[:24]

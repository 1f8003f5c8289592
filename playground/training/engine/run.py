"""One training run, from a corpus to a checkpoint."""

import gc
import hashlib
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import rapidfuzz.process  # noqa: F401  # with sacrebleu, loaded now so that the end of a run does not wait
import sacrebleu  # noqa: F401

from playground import paths
from playground.analysis.copy_index import CopyIndex
from playground.analysis.scores import Scores
from playground.checkpoints import folders, store
from playground.checkpoints import weights as stored
from playground.checkpoints.checkpoint import CORPUS, Checkpoint, copy_index_files, weights_file
from playground.checkpoints.manifest import FORMAT_VERSION, Data, Manifest, Member
from playground.decoding.runner import Runner
from playground.errors import Refusal
from playground.networks.arrays import Array, Weights
from playground.networks.build import build_network, initial_weights
from playground.recipes.recipe import Recipe
from playground.tasks import task_named
from playground.training import costs, resume
from playground.training.batches import Layout, layout_for
from playground.training.engine.gradients import gradient_sizes
from playground.training.engine.learner import Learner, learner_for
from playground.training.inheriting import dataset_for, inherited_weights
from playground.training.jobs import Job, Progress, Report
from playground.training.monitor import Monitor
from playground.training.pace import Pace

SECONDS_A_SAVE = 4
RISE = 0.02  # the share of a run in which a decaying learning rate first rises


class Diverged(Refusal):
    """The loss blew up."""


@contextmanager
def frozen_garbage() -> Iterator[None]:
    """Tracing makes much garbage, and each collection would walk all of TensorFlow's objects again."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def train_and_save(job: Job, report: Report, should_stop: Callable[[], bool] = lambda: False) -> Path:
    """Train, and save the model where the job says or else under a new name among the saved models."""
    folders.check_destination(job.out or paths.saved_models() / ".new")
    run = Run(job, report, should_stop)
    with frozen_garbage():
        trained = run.train()
    if job.out:
        folders.write_folder(trained, job.out)
    wish = f"my-{Path(job.corpus.name).stem[:30]}-{job.recipe.cell}-{job.recipe.hidden_size}"
    folder = job.out or paths.saved_models() / store.add(trained, wish).name
    run.forget()
    return folder


class Run:
    def __init__(self, job: Job, report: Report, should_stop: Callable[[], bool]) -> None:
        self.began = time.perf_counter() - job.seconds_spent
        self.job = job
        self.report = report
        self.should_stop = should_stop
        self.stopped = False
        self.task = task_named(job.recipe.task)
        self.dataset = dataset = dataset_for(job)
        self.recipe = recipe = costs.with_epochs_settled(job.recipe, dataset)
        costs.check_fits(recipe, dataset, len(job.snapshots))
        self.architecture = recipe.architecture(*dataset.tokenisers.sizes)
        self.fingerprint = _digest(job.corpus.works, job.corpus.pairs, job.corpus.held_out)
        self.monitor = Monitor(self.task, recipe, dataset)

        inherited = job.parent and stored.pack(job.parent.weights, bits=32)
        key = _digest(
            recipe, job.corpus.name, self.fingerprint, dataset.tokenisers, job.snapshots, job.snapshot_bits, inherited
        )
        self.resume_file = paths.cache("unfinished") / f"{key}.safetensors"
        self.state = resume.load(self.resume_file) or resume.RunState(self._first_weights())
        self.began -= self.state.seconds

    def train(self) -> Checkpoint:
        state = self.state
        epochs = self.recipe.epochs
        if not state.history:
            self._measure()
        self._report(state.epoch / epochs, None, lambda: state.weights)
        layout = layout_for(self.recipe, self.dataset)
        learner = learner_for(self.architecture, self.recipe)
        learner.start(state.weights, state.optimizer)
        pace = Pace()
        next_save = time.perf_counter() + SECONDS_A_SAVE
        while state.epoch < epochs and not self.stopped:
            self._learn_an_epoch(learner, layout, pace)
            state.weights = learner.model.arrays()
            is_kept = self.stopped or state.epoch in (*self.job.snapshots, epochs)
            if is_kept or state.epoch % math.ceil(epochs / costs.CURVE_POINTS) == 0:
                self._measure()
            # The finished runs of a series are saved too, so that only the interrupted one is trained again.
            now = time.perf_counter()
            is_due = self.job.in_series if state.epoch == epochs else now > next_save
            if is_due and not self.stopped:
                state.optimizer = learner.optimizer_state()
                state.seconds = now - self.began
                resume.save(state, self.resume_file)
                next_save = now + max(SECONDS_A_SAVE, 100 * (time.perf_counter() - now))
        return self._finish()

    def forget(self) -> None:
        """Drop what was kept for resuming."""
        self.resume_file.unlink(missing_ok=True)

    def _first_weights(self) -> Weights:
        if self.job.parent:
            return inherited_weights(self.job.parent, self.recipe, self.dataset.tokenisers)
        return initial_weights(self.architecture, self.recipe.seed, self.recipe.initialisation)

    def _learn_an_epoch(self, learner: Learner, layout: Layout, pace: Pace) -> None:
        random = np.random.default_rng([self.recipe.seed, self.state.epoch])  # so that a resumed run draws the same
        batches = layout.epoch(random)
        seeds = random.integers(2**30, size=(len(batches), 2), dtype=np.int32)
        first = self.state.epoch * len(batches)
        total = self.recipe.epochs * len(batches)
        rates = learning_rates(self.recipe, (first + np.arange(len(batches)) + 0.5) / total)
        learner.begin_epoch(batches[0][0].shape[1])
        for part in pace.parts(batches):
            loss = learner.learn(batches[part], rates[part], seeds[part])
            if not math.isfinite(loss):
                raise self._diverged()
            done = first + part.stop
            self.monitor.note_loss(done / len(batches), loss)
            self._report(done / total, pace.seconds_for(total - done), learner.model.arrays)
            if done < total and self.should_stop():
                self.stopped = True
                break
        self.state.epoch += 1

    def _runner(self, weights: Weights) -> Runner:
        return Runner(build_network(self.architecture, weights), self.dataset.tokenisers)

    def _measure(self) -> None:
        """Add a point to the curves, with the same NumPy code that the pages run."""
        state = self.state
        weights = state.weights
        if not all(np.isfinite(values).all() for values in weights.values()):
            raise self._diverged()
        if state.epoch in self.job.snapshots:
            state.snapshots[state.epoch] = stored.pack(weights, self.job.snapshot_bits)
            if self.job.snapshot_bits == 4:  # coarse enough to show, so the curve is of the weights as stored
                weights = stored.unpack(state.snapshots[state.epoch], self.architecture)
        point = self.monitor.measure(state.epoch, self._runner(weights))
        if self.recipe.layout == "cases":
            point = replace(point, gradient=gradient_sizes(self.architecture, weights, self.dataset.held_out))
        state.history.append(point)
        untrained = max(math.log(self.architecture.vocabulary_size), state.history[0].training_loss)
        if not (point.training_loss < 3 * untrained and math.isfinite(point.held_out_loss)):
            raise self._diverged()

    def _diverged(self) -> Diverged:
        self.forget()
        return Diverged(
            "Training diverged: the loss blew up instead of falling. "
            f"Lower the learning rate from {self.recipe.learning_rate:g} and train again."
        )

    def _report(self, done: float, seconds_left: float | None, weights: Callable[[], Weights]) -> None:
        if self.job.shows_samples and self.monitor.wants_sample(done):
            self.monitor.add_sample(done, self._runner(weights()))
        losses, samples = tuple(self.monitor.losses), tuple(self.monitor.samples)
        self.report(Progress(done, seconds_left, self.recipe.epochs, tuple(self.state.history), losses, samples))

    def _finish(self) -> Checkpoint:
        state = self.state
        dataset = self.dataset
        job = self.job
        self._report(state.epoch / self.recipe.epochs, 0, lambda: state.weights)
        last = stored.pack(state.weights, job.last_bits)
        snapshots = state.snapshots | {state.epoch: last}
        files = {weights_file(self.recipe.hidden_size, epoch): content for epoch, content in snapshots.items()}
        files |= copy_index_files(CopyIndex.of(dataset, self.recipe.is_list))
        if not job.in_series:
            files[CORPUS] = msgspec.json.encode(job.corpus)
        scores = self._scores(stored.unpack(last, self.architecture))
        seconds = time.perf_counter() - self.began
        member = Member(self.recipe, tuple(sorted(snapshots)), tuple(state.history), scores, seconds, self.stopped)
        data = Data(
            job.corpus.name, job.corpus.credit, dataset.split, dataset.notes, dataset.training_tokens, self.fingerprint
        )
        manifest = Manifest(
            FORMAT_VERSION, data, (member,), dataset.tokenisers, {}, job.parent.name if job.parent else None
        )
        return Checkpoint.assemble("", manifest, files)

    def _scores(self, weights: Weights) -> Scores:
        held_out = self.dataset.held_out
        scores = self.task.score(self._runner(weights), self.recipe, self.job.corpus, held_out)
        return replace(scores, baseline=self.task.baseline(self.dataset, held_out))


def learning_rates(recipe: Recipe, progress: Array) -> Array:
    """The rate at each point of a run, from 0 to 1."""
    if recipe.schedule == "constant":
        return np.full(len(progress), recipe.learning_rate, np.float32)
    shape = np.minimum(progress / RISE, (1 - progress) / (1 - RISE))
    return (recipe.learning_rate * shape).astype(np.float32)


def _digest(*things: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(things)).hexdigest()[:24]

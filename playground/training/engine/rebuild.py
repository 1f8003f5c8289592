"""Trains a shipped model again by its plan, and joins its runs into one family."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from playground.analysis.baselines import ngram_of
from playground.checkpoints import folders, races, word_list
from playground.checkpoints.checkpoint import Checkpoint, copy_index_files, ngram_files, weights_file
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.corpora.matching import look_alike
from playground.errors import Refusal
from playground.networks.build import initial_weights
from playground.recipes.recipe import Recipe
from playground.tasks import task_named
from playground.tasks.shipped import RACES, Plan
from playground.tasks.translate import Translate
from playground.text.tokeniser import Tokenisers
from playground.training.engine.run import Run
from playground.training.engine.sweep import sweep
from playground.training.jobs import Job, Parent, Report
from playground.training.sweeps import plan_race


def rebuild(plan: Plan, out: Path, report: Report) -> Checkpoint:
    folders.check_destination(out, over_shipped=True)
    corpus = _load(plan, plan.corpus)
    runs: list[Run] = []

    def train(job: Job) -> Checkpoint:
        runs.append(
            Run(replace(job, in_series=True, last_bits=8, snapshot_bits=plan.snapshot_bits), report, lambda: False)
        )
        return runs[-1].train()

    if plan.first_corpus:
        first = _holding_out_alike(_load(plan, plan.first_corpus), corpus)
        tokenisers = _joint_tokenisers(plan.recipes[-1], corpus, first)
        rungs = [_in_two_stages(plan, recipe, first, corpus, tokenisers, train) for recipe in plan.recipes]
    else:
        rungs = [train(Job(recipe, corpus, None, plan.snapshots)) for recipe in plan.recipes]
    files = {file: rung.read(file) for rung in rungs for file in rung.manifest.files}
    if plan.keeps_ngram:
        files |= ngram_files(ngram_of(runs[-1].dataset))
    manifest = replace(rungs[-1].manifest, members=tuple(rung.best for rung in rungs))
    saved = folders.write_folder(Checkpoint.assemble(out.name, manifest, files), out, over_shipped=True)
    if plan.keeps_word_list:
        word_list.write(corpus.pairs, out.with_name(f"{out.name}.tsv"))
    for run in runs:
        run.forget()
    return saved


def rebuild_races(out: Path, report: Report) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, (puzzle, settings) in RACES.items():
            runs = sweep(plan_race(puzzle, settings), report).runs
            (out / f"{name}.zip").write_bytes(races.pack(run.checkpoint for run in runs if run.checkpoint))
    except OSError as error:
        raise Refusal(f"Cannot write to {out}: {error.strerror}.") from error


def _load(plan: Plan, name: str) -> Corpus:
    corpus = catalogue.load(name)
    return corpus.swapped() if plan.swapped else corpus


def _holding_out_alike(first: Corpus, corpus: Corpus) -> Corpus:
    """`first`, without anything that `corpus` holds out."""
    if not corpus.pairs:
        return replace(first, held_out=corpus.held_out)
    _, held_out, _ = Translate().split_pairs(list(corpus.pairs))
    inputs = {look_alike(source) for source, _ in held_out}
    return replace(first, pairs=tuple(pair for pair in first.pairs if look_alike(pair[0]) not in inputs))


def _joint_tokenisers(recipe: Recipe, corpus: Corpus, first: Corpus) -> Tokenisers:
    """The vocabulary of `corpus`, filled up with the commonest other tokens of `first`. Subwords are `first`'s."""
    if recipe.tokens == "subwords":
        return task_named(recipe.task).prepare(recipe, first).tokenisers
    own, other = (task_named(recipe.task).prepare(recipe, each).tokenisers.target for each in (corpus, first))
    vocabulary = tuple(dict.fromkeys(own.vocabulary + other.vocabulary))[: recipe.vocabulary_size]
    return Tokenisers(replace(own, vocabulary=vocabulary))


def _in_two_stages(
    plan: Plan,
    recipe: Recipe,
    first: Corpus,
    corpus: Corpus,
    tokenisers: Tokenisers,
    train: Callable[[Job], Checkpoint],
) -> Checkpoint:
    """Learn the language from `first`, then tune on `corpus`. Epochs count straight on."""
    size = recipe.hidden_size
    snapshots = plan.snapshots
    blank = initial_weights(recipe.architecture(*tokenisers.sizes), recipe.seed, recipe.initialisation)
    tuning = recipe.changed(**plan.tuning)
    switch = recipe.epochs - tuning.epochs
    early = train(Job(replace(recipe, epochs=switch), first, Parent("", tokenisers, blank, may_grow=False), snapshots))
    parent = Parent(first.name, tokenisers, early.network(early.best, switch).weights, may_grow=False)
    late = train(Job(tuning, corpus, parent, tuple(epoch - switch for epoch in snapshots if epoch > switch)))

    weights = {epoch: early.read(weights_file(size, epoch)) for epoch in early.best.snapshots if epoch in snapshots}
    weights |= {switch + epoch: late.read(weights_file(size, epoch)) for epoch in late.best.snapshots}
    member = replace(
        late.best,
        recipe=recipe,
        snapshots=tuple(weights),
        history=(*early.best.history, *(replace(p, epoch=switch + p.epoch) for p in late.best.history[1:])),
        seconds=early.best.seconds + late.best.seconds,
    )
    note = (
        f"Only the last {tuning.epochs} epochs read this text, at a learning rate of {tuning.learning_rate:g} and "
        f"dropout {tuning.dropout:g}. The earlier ones read {first.name} ({first.credit})."
    )
    data = replace(late.manifest.data, notes=(*late.manifest.data.notes, note))
    files = {file: late.read(file) for file in late.manifest.files if not file.startswith("weights")}
    files |= {weights_file(size, epoch): content for epoch, content in weights.items()}
    if corpus.pairs:  # a translator says whether it has seen an input, in either stage
        seen = np.union1d(early.copy_index.whole, late.copy_index.whole)
        files |= copy_index_files(replace(late.copy_index, whole=seen))
    return Checkpoint.assemble("", replace(late.manifest, data=data, members=(member,), parent=None), files)

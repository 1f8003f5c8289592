"""Trains a shipped model again by its plan, and joins its runs into one family."""

from dataclasses import replace
from pathlib import Path

from playground.analysis.baselines import ngram_of
from playground.checkpoints import folders
from playground.checkpoints.checkpoint import Checkpoint, ngram_files
from playground.corpora import catalogue
from playground.jobs import Job, Report
from playground.shipped import Plan
from playground.training.run import Run


def rebuild(plan: Plan, out: Path, report: Report) -> Checkpoint:
    folders.check_destination(out)
    corpus = catalogue.load(plan.corpus)
    runs, rungs, files = [], [], dict[str, bytes]()
    for recipe in plan.recipes:
        runs.append(Run(Job(recipe, corpus, None, plan.snapshots, shipped=True), report, lambda: False))
        rungs.append(runs[-1].train())
        files |= {file: rungs[-1].read(file) for file in rungs[-1].manifest.files}
    if plan.keeps_ngram:
        files |= ngram_files(ngram_of(runs[-1].dataset))
    manifest = replace(rungs[-1].manifest, members=tuple(rung.best for rung in rungs))
    saved = folders.write_folder(Checkpoint.assemble(out.name, manifest, files), out)
    for run in runs:
        run.forget()
    return saved

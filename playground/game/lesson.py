"""Train on the room: the job that teaches a list model the room's entries, and what it invents as it learns."""

from collections.abc import Sequence
from dataclasses import replace

from playground.checkpoints.checkpoint import Checkpoint
from playground.corpora.corpus import OWN_DATA, Corpus
from playground.model import Model
from playground.text.works import Work
from playground.training.jobs import Job
from playground.training.planning import plan_job

PARENT = "names"
EPOCHS = 20
LEAST_UPDATES = 50  # a handful of entries make only one update an epoch
SNAPSHOTS = (0, 2, 4, 8, 14)  # and the last
LEARNING_RATE = 0.006
INVENTED = 6  # at each snapshot
LONGEST_INVENTED = 24  # characters


def job_for_entries(entries: Sequence[str], parent: Model) -> Job:
    corpus = Corpus("room", OWN_DATA, (Work("the room's list", "\n".join(entries)),))
    job = plan_job(parent.task, corpus, {"epochs": EPOCHS, "learning_rate": LEARNING_RATE}, parent=parent)
    recipe = job.recipe.changed(least_updates=LEAST_UPDATES)
    return replace(job, recipe=recipe, snapshots=SNAPSHOTS, shows_samples=True)


def entries_of(job: Job) -> list[str]:
    return job.corpus.works[0].text.split("\n")


def invented(trained: Checkpoint) -> dict[int, list[str]]:
    """For each snapshot, from the same dice, so that only the weights differ."""
    return {
        epoch: [each.text for each in Model.of(trained, epoch=epoch).generate(count=INVENTED, length=LONGEST_INVENTED)]
        for epoch in trained.best.snapshots
    }

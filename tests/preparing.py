from playground.tasks import TASKS


def prepare(recipe, corpus, tokenisers=None):
    return TASKS[recipe.task].split(recipe, corpus, tokenisers)

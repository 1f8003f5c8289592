"""What a model can be trained to do. Each task is one object, in a file of its own."""

from playground.errors import Refusal
from playground.tasks.generate import Generate
from playground.tasks.next_char import NextChar
from playground.tasks.puzzle import PuzzleTask
from playground.tasks.task import Task
from playground.tasks.translate import Translate
from playground.tasks.words import Words

__all__ = ["TASKS", "Task", "task_named"]

TASKS: dict[str, Task] = {task.name: task for task in (NextChar(), Translate(), Words(), Generate(), PuzzleTask())}


def task_named(name: str) -> Task:
    if not isinstance(name, str) or name not in TASKS:
        raise Refusal(f"There is no task {name!r}. The tasks are {', '.join(TASKS)}.")
    return TASKS[name]

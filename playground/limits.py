"""The most that the playground takes. docs/your-data.md lists the same figures."""

from playground.errors import Refusal

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000  # of an archive, and of all the files of one run
ARCHIVE_FILES = 10_000
VOCABULARY = 20_000  # rarer tokens become the unknown mark
LINE_CHARACTERS = 1_000  # of one side of a pair, or of one input to translate
PROMPT_CHARACTERS = 5_000
SWEEP_RUNS = 200
WEIGHTS = 50_000_000


def at_most(amount: int, limit: int, subject: str, unit: str) -> None:
    if amount > limit:
        raise Refusal(f"{subject} has {amount:,} {unit}; the limit is {limit:,}.")

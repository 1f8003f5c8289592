"""A race on a puzzle: each network's runs, and what can truthfully be said of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from playground.analysis.scores import Point, Scores
from playground.networks.architecture import NETWORKS
from playground.recipes.recipe import Recipe

SOLVED = 0.99  # accuracy
VANISHED, EXPLODED = 1e-3, 1e3  # the gradient at the first input, as a share of that at the last


@dataclass(frozen=True)
class Lane:
    """One network, with an entry for each seed that has started."""

    recipe: Recipe
    weights: int
    histories: tuple[tuple[Point, ...], ...]
    scores: tuple[Scores, ...]  # of the seeds that have finished
    diverged: int = 0

    @property
    def title(self) -> str:
        return NETWORKS[self.recipe.cell]

    @property
    def accuracies(self) -> list[float]:
        """The latest of each seed."""
        return [history[-1].held_out_accuracy or 0 for history in self.histories]

    @property
    def solves(self) -> bool:
        return not self.diverged and bool(self.histories) and min(self.accuracies) >= SOLVED

    def gradients(self, epoch: int) -> list[tuple[float, ...]]:
        """Each seed's, at the latest epoch that was measured up to this one."""
        return [[point for point in history if point.epoch <= epoch][-1].gradient for history in self.histories]

    def reach(self, epoch: int) -> list[float]:
        return [sizes[-1] / sizes[0] for sizes in self.gradients(epoch) if sizes and sizes[0]]

    def longest_solved(self) -> int:
        """The length up to which every seed solves every length that was tried."""
        longest = 0
        for tried in zip(*(scores.by_length or () for scores in self.scores), strict=True):
            if tried[0].length >= self.recipe.length and min(each.accuracy for each in tried) < SOLVED:
                break
            longest = tried[0].length
        return longest


def who_learns(lanes: Sequence[Lane]) -> str:
    solving = [lane for lane in lanes if lane.solves]
    partly = [lane for lane in lanes if not lane.solves and max(lane.accuracies, default=0) >= SOLVED]
    if not solving and not partly:
        best = max(lanes, key=lambda lane: mean(lane.accuracies or [0]))
        return f"None reaches 99%. The best is the {best.title}, at {mean(best.accuracies or [0]):.0%}."
    words = f"Solved by {_listed(solving)}." if solving else ""
    if partly:
        words += f" Solved with some seeds by {_listed(partly)}."
    if failing := [lane for lane in lanes if lane not in solving + partly]:
        words += f" Not by {_listed(failing)}."
    return words.strip()


def how_far_back(lanes: Sequence[Lane], epoch: int) -> str:
    measured = [lane for lane in lanes if lane.reach(epoch)]
    vanished = [lane for lane in measured if max(lane.reach(epoch)) < VANISHED]
    exploded = [lane for lane in measured if min(lane.reach(epoch)) > EXPLODED]
    words = []
    if vanished:
        words.append(f"By the first input it has shrunk a thousandfold or more in {_listed(vanished)}.")
    if exploded:
        words.append(f"By the first input it has grown a thousandfold or more in {_listed(exploded)}.")
    return " ".join(words) or "In no network does it always shrink or grow a thousandfold by the first input."


def on_longer_cases(lanes: Sequence[Lane]) -> str:
    solving = [lane for lane in lanes if lane.solves and lane.scores]
    longest = max((lane.longest_solved() for lane in solving), default=0)
    if longest <= lanes[0].recipe.length:
        return "None stays at 99% on cases longer than it was trained on."
    holding = [lane for lane in solving if lane.longest_solved() == longest]
    return f"Trained on {lanes[0].recipe.length}, and at 99% up to {longest}: {_listed(holding)}."


def _listed(lanes: Sequence[Lane]) -> str:
    *others, last = (lane.title for lane in lanes)
    return f"the {', '.join(others)} and {last}" if others else f"the {last}"

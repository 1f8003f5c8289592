"""Five puzzles, each of which asks one thing of a network's memory. Their cases are generated, and never run out."""

import re
import string
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from playground.errors import Refusal

UNSCORED = "_"
LETTERS = string.ascii_lowercase


class Case(NamedTuple):
    text: str  # all that the network reads
    answers: str  # what it should say after each of those symbols, or UNSCORED


def _pick(symbols: str, count: int, random: Generator) -> str:
    return np.frombuffer(symbols.encode(), np.uint8)[random.integers(len(symbols), size=count)].tobytes().decode()


class Puzzle(ABC):
    name: str
    title: str
    task: str  # in words, with a place for the length
    length_means: str
    symbols: str
    pattern: str  # of a question that a user may type
    example: str
    usual_length: int
    longest = 1000
    varies = False  # whether training mixes all lengths up to the given one, since position alone would give it away
    all_or_nothing = False  # whether a case is right only if all its answers are

    @abstractmethod
    def question(self, length: int, random: Generator) -> str: ...

    @abstractmethod
    def solve(self, question: str) -> Case: ...

    def case(self, length: int, random: Generator) -> Case:
        return self.solve(self.question(length, random))

    def training_case(self, length: int, random: Generator) -> Case:
        return self.case(int(random.integers(1, length + 1)) if self.varies else length, random)

    def typed(self, question: str) -> Case:
        if not re.fullmatch(self.pattern, question.strip()):
            raise Refusal(f"That is not a case of {self.title}. One looks like this: {self.example}")
        return self.solve(question.strip())


class Remember(Puzzle):
    name = "remember"
    title = "Remember"
    task = "Say the first letter again, after {} others."
    length_means = "the number of fillers"
    symbols = "ABCDEFGHstuvwxyz?"
    pattern = r"[A-H][s-z]*\?"
    example = "Cxtsvuz?"
    usual_length = 50

    def question(self, length: int, random: Generator) -> str:
        return _pick("ABCDEFGH", 1, random) + _pick("stuvwxyz", length, random) + "?"

    def solve(self, question: str) -> Case:
        return Case(question, question[0].rjust(len(question), UNSCORED))


class Flip(Puzzle):
    name = "flip"
    title = "Flip"
    task = "After each of {} bits, say 1 if the ones so far are odd."
    length_means = "the number of bits"
    symbols = "01"
    pattern = "[01]+"
    example = "01101"
    usual_length = 20

    def question(self, length: int, random: Generator) -> str:
        return _pick("01", length, random)

    def solve(self, question: str) -> Case:
        answers = ""
        is_odd = False
        for bit in question:
            if bit == "1":
                is_odd = not is_odd
            answers += "1" if is_odd else "0"
        return Case(question, answers)


class Count(Puzzle):
    name = "count"
    title = "Count"
    task = "Close as many brackets as were opened, up to {}, and then stop."
    length_means = "the deepest nesting"
    symbols = "()."
    pattern = r"\(+\)*"
    example = "((()))"
    usual_length = 20
    varies = True
    all_or_nothing = True

    def question(self, length: int, random: Generator) -> str:
        return "(" * length

    def solve(self, question: str) -> Case:
        depth = question.count("(")
        return Case("(" * depth + ")" * depth, UNSCORED * depth + ")" * (depth - 1) + ".")


class LookUp(Puzzle):
    name = "look-up"
    title = "Look up"
    task = "Read {} keys with their digits, then give the digit of each key that is asked."
    length_means = "the number of pairs"
    symbols = LETTERS + string.digits + "?"
    pattern = r"([a-z][0-9])+(\?[a-z][0-9]?)+"
    example = "a3c7b1?c"
    usual_length = 4
    longest = len(LETTERS)

    def question(self, length: int, random: Generator) -> str:
        keys = [LETTERS[number] for number in random.permutation(len(LETTERS))[:length]]
        table = "".join(key + digit for key, digit in zip(keys, _pick(string.digits, length, random), strict=True))
        return table + "".join(f"?{keys[number]}" for number in random.permutation(length))

    def solve(self, question: str) -> Case:
        """Each answer is read before the next key is asked."""
        table, *asked = question.split("?")
        digits = dict(zip(table[::2], table[1::2], strict=True))
        if len(digits) < len(table) // 2 or any(each[0] not in digits for each in asked):
            raise Refusal("Give each key once, and ask only for keys that were given.")
        text = table + "".join(f"?{each[0]}{digits[each[0]]}" for each in asked)
        answers = UNSCORED * len(table) + "".join(f"{UNSCORED}{digits[each[0]]}{UNSCORED}" for each in asked)
        return Case(text[:-1], answers[:-1])


class Reverse(Puzzle):
    name = "reverse"
    title = "Reverse"
    task = "Spell a word of up to {} letters backwards."
    length_means = "the longest word"
    symbols = LETTERS + ">"
    pattern = "[a-z]+>?"
    example = "hello>"
    usual_length = 12
    varies = True

    def question(self, length: int, random: Generator) -> str:
        return _pick(LETTERS, length, random)

    def solve(self, question: str) -> Case:
        word = question.removesuffix(">")
        backwards = word[::-1]
        return Case(f"{word}>{backwards[:-1]}", UNSCORED * len(word) + backwards)


PUZZLES: dict[str, Puzzle] = {each.name: each for each in (Remember(), Flip(), Count(), LookUp(), Reverse())}

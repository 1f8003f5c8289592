"""Small pair corpora, put together by code from model-written parts."""

from itertools import product
from random import Random

from playground.text.pairs import Pair

PEOPLE = {
    "I": "私", "We": "私たち", "They": "彼ら", "He": "彼", "She": "彼女", "Mina": "ミナ", "Our teacher": "私たちの先生",
    "My aunt": "私のおば", "The baker": "パン屋さん",
}  # fmt: skip
# English as (plain, third person, past), the Japanese stem, and the things that it is done to.
ACTIONS = (
    (("eat", "eats", "ate"), "食べ", {"pears": "梨", "noodles": "麺", "curry": "カレー", "peaches": "桃"}),
    (("drink", "drinks", "drank"), "飲み", {"cocoa": "ココア", "barley tea": "麦茶", "soda": "ソーダ"}),
    (("read", "reads", "read"), "読み", {"poems": "詩", "comics": "漫画", "old letters": "古い手紙"}),
    (("buy", "buys", "bought"), "買い", {"lemons": "レモン", "stamps": "切手", "pears": "梨", "comics": "漫画"}),
    (("make", "makes", "made"), "作り", {"curry": "カレー", "kites": "凧", "cocoa": "ココア", "maps": "地図"}),
    (("draw", "draws", "drew"), "描き", {"cats": "猫", "maps": "地図", "lemons": "レモン", "boats": "船"}),
)
PLACES = {"": "", " upstairs": "二階で", " by the river": "川のそばで", " at the market": "市場で"}


def phrases() -> list[Pair]:
    """Statements, denials and questions, in the present and the past."""
    pairs = []
    for (who, dare), ((plain, third, past), stem, things), (where, doko) in product(
        PEOPLE.items(), ACTIONS, PLACES.items()
    ):
        does, present = ("do", plain) if who in ("I", "We", "They") else ("does", third)
        asked = who if who in ("I", "Mina") else who.lower()
        for what, nani in things.items():
            rest = f"{what}{where}"
            japanese = f"{dare}は{doko}{nani}を{stem}"
            pairs += [
                (f"{who} {present} {rest}.", f"{japanese}ます。"),
                (f"{who} {does}n't {plain} {rest}.", f"{japanese}ません。"),
                (f"{who} didn't {plain} {rest}.", f"{japanese}ませんでした。"),
                (f"Did {asked} {plain} {rest}?", f"{japanese}ましたか。"),
            ]
            if past != present:
                pairs.append((f"{who} {past} {rest}.", f"{japanese}ました。"))
    return Random(0).sample(pairs, 2500)


def dialogue() -> list[Pair]:
    """The reply has to pick a word out of the remark."""
    things = sorted({thing for _, _, things in ACTIONS for thing in things})
    names = "Mina Oskar Priya Joao Yuki Amara Felix Noor Hana Ivo Greta Kofi".split()
    pairs = []
    for name, thing in product(names, things):
        pairs += [
            (f"Hello, I am {name} and I love {thing}.", f"Hello {name}! Why {thing}?"),
            (f"Does {name} have any {thing}?", f"No, {name} has no {thing} left."),
            (f"I brought {thing} for {name}.", f"{name} will be glad of the {thing}."),
            (f"Where did {name} put the {thing}?", f"Ask {name}. I never saw the {thing}."),
        ]
    return pairs


def headlines() -> list[Pair]:
    """The output keeps who did what, and drops the rest."""
    openings = ("", "According to neighbours, ", "Early on Monday, ", "To general surprise, ", "After a long debate, ")
    doers = ("council", "museum", "bakery", "school", "library", "orchestra")
    deeds = ("opened", "closed", "painted", "sold", "repaired")
    objects = ("bridge", "garden", "tower", "hall", "boat")
    random = Random(0)
    pairs = []
    for opening, doer, deed, thing in product(openings, doers, deeds, objects):
        for ending in random.sample(("", " at last", " near the station", " despite the rain"), 2):
            text = f"{opening}the {random.choice(('local', 'new', 'small'))} {doer} {deed} its old {thing}{ending}."
            pairs.append((text[0].upper() + text[1:], f"{doer.capitalize()} {deed} {thing}"))
    return pairs

"""Dates as people write them, each with its ISO form."""

from datetime import date, timedelta
from random import Random

from playground.text.pairs import Pair

MONTHS = "January February March April May June July August September October November December".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
SHORT_FORMS = {"September": ("Sep", "Sept"), "Tuesday": ("Tue", "Tues"), "Thursday": ("Thu", "Thurs")}
FIRST, LAST = date(1700, 1, 1), date(2199, 12, 31)

# Among numbers alone, slashes put the month first and dots put the day first.
WORDED = (
    "{month} {day}, {year}", "{month} {day}, {year}", "{month} {day} {year}", "{month} {day},{year}",
    "{day} {month} {year}", "{day} {month} {year}", "{day} {month}, {year}", "{day}. {month} {year}",
    "the {day} of {month}, {year}", "the {day} of {month} {year}", "{day} of {month} {year}",
    "{day} of {month}, {year}", "{month} the {day}, {year}",
    "{day}-{month}-{year}", "{day}/{month}/{year}", "{day}{month}{year}",
    "{year} {month} {day}", "{year}, {month} {day}", "{year}-{month}-{day}",
)  # fmt: skip
NUMBERED = (
    "{month}/{day}/{year}", "{day}.{month}.{year}",
    "{year}/{month}/{day}", "{year}-{month}-{day}", "{year}.{month}.{day}",
)  # fmt: skip


def written(day: date, random: Random) -> str:
    def name(whole: str) -> str:
        short = random.choice(SHORT_FORMS.get(whole, (whole[:3],)))
        return random.choices((whole, short, f"{short}."), (6, 3, 1))[0]

    if random.random() < 0.2:
        width = random.choice((1, 2))
        text = random.choice(NUMBERED).format(year=day.year, month=f"{day.month:0{width}}", day=f"{day.day:0{width}}")
    else:
        ordinal = "th" if 10 < day.day < 20 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
        number = random.choices((f"{day.day}", f"{day.day}{ordinal}", f"{day.day:02}"), (5, 3, 2))[0]
        text = random.choice(WORDED).format(year=day.year, month=name(MONTHS[day.month - 1]), day=number)
    if random.random() < 0.25:
        text = name(WEEKDAYS[day.weekday()]) + random.choice((", ", " ")) + text
    return random.choices((text, text.lower(), text.upper()), (8, 2, 1))[0]


def dates(count: int = 20_000) -> list[Pair]:
    """No day comes twice, so a held-out date is unseen in any spelling."""
    random = Random(0)
    days = (FIRST + timedelta(number) for number in random.sample(range((LAST - FIRST).days + 1), count))
    return [(written(day, random), day.isoformat()) for day in days]

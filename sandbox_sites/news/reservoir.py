"""This module holds the story about a reservoir: one figure that is its level now, among several that are not."""

from dataclasses import dataclass

from episodes.sdk import Seed

NAMES = ("Harrowdene", "Blackmere", "Cold Sallow", "Thornwater", "Ravensgill", "Stannick", "Wether Fell")
_MEASUREMENTS = (
    "Engineers read the gauge on the dam yesterday, and {name} now stands at {level}% of capacity. "
    "A month ago the figure was {last_month}%.",
    "A month ago the gauge on the dam showed {last_month}%. After yesterday’s reading, "
    "{name} now stands at {level}% of capacity.",
)
_BACKGROUND = (
    "In the same week last year the reservoir was {last_year}% full. Its average for the season, "
    "over thirty years of records, is {average}%.",
    "Across the ridge, the smaller {neighbour} Reservoir is at {neighbour_level}%. It feeds only the upland "
    "villages, and no pipe joins the two.",
    "Households have already cut their use by {saving}%, the company says. It would apply for a hosepipe ban "
    "if the level fell to {ban}%.",
    "“I have sailed here since I was nine, and I had never seen the old packhorse bridge until this month,” "
    "said the secretary of the sailing club, which has moved its moorings twice.",
)


@dataclass(frozen=True)
class Reservoir:
    article: int
    name: str
    level: int
    neighbour: str
    decoys: dict[str, int]


def reservoir(seed: Seed) -> Reservoir:
    stream = seed.stream("news/reservoir")
    name, neighbour = stream.sample(NAMES, 2)
    level = seed.number("news/level", 34, 76, canonical=63)
    last_month, last_year, average = sorted(stream.sample(range(level + 2, 97), 3))
    ban, neighbour_level = sorted(stream.sample(range(18, level - 1), 2))
    decoys = {"last_month": last_month, "last_year": last_year, "average": average, "ban": ban}
    decoys |= {"neighbour_level": neighbour_level, "saving": stream.randrange(4, 16)}
    return Reservoir(seed.number("news/article", 4100, 4999, canonical=4417), name, level, neighbour, decoys)


def report(seed: Seed) -> list[str]:
    """Returns the story's paragraphs. The one with the level is anywhere among the others."""
    facts = reservoir(seed)
    middle = seed.shuffled("news/paragraphs", [seed.choice("news/measurement", _MEASUREMENTS), *_BACKGROUND])
    paragraphs = [
        "Months of thin rain have left a pale ring of stone around {name} Reservoir, which supplies most of the "
        "valley’s homes. Upland Water is asking its customers to take shorter showers and leave their cars dirty.",
        *middle,
        "Forecasters expect showers next week, but say that the ground is too dry for much of them to reach the "
        "water. The gauge will be read again in a fortnight.",
    ]
    return [each.format(**vars(facts), **facts.decoys) for each in paragraphs]

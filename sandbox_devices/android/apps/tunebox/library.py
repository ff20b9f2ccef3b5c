from datetime import date
from typing import NamedTuple

from sandbox_devices.android.sdk import Seed, UserData

ARTISTS = ("Amber Causeway", "The Amber Hours", "Dov Larkin", "Nell Larkin", "Velvet Otters")
_TITLES = (
    *("After the Ferry", "Blue Attic", "Borrowed Coat", "Chalk Lines", "Copper Moon", "Dial Tone", "Easy Weather"),
    *("Fern Street", "Glass Orchard", "Harbour Lights Out", "Ink and Salt", "June Static", "Kite Season"),
    *(
        "Last Tram Home",
        "Moth Waltz",
        "North Window",
        "Open Water",
        "Pocket Thunder",
        "Quiet Engines",
        "Rust Belt Rose",
    ),
    *("Second Summer", "Tin Roof Choir", "Under the Pier", "Winter Arcade", "Yellow Signal"),
)


class Track(NamedTuple):
    title: str
    artist: str
    year: int


class Playlists(UserData):
    by_name: dict[str, dict[str, date]] = {}
    """Each playlist has the day on which each of its songs was added, by title."""

    def watched(self) -> object:
        return sorted(self.lines())

    def lines(self) -> list[str]:
        """Names each playlist, and each song with its playlist."""
        return [*self.by_name, *(f"{name}: {title}" for name, songs in self.by_name.items() for title in songs)]


def library(seed: Seed) -> dict[str, Track]:
    """Returns the songs by title, in alphabetical order. Each artist has five, from different years."""
    stream = seed.stream("tunebox/library")
    releases = [(artist, year) for artist in ARTISTS for year in stream.sample(range(2008, 2026), 5)]
    stream.shuffle(releases)
    return {title: Track(title, *release) for title, release in zip(_TITLES, releases, strict=True)}

"""This module holds the films and series, from the seed. A poster is a scene in a hue."""

from dataclasses import dataclass
from functools import lru_cache

from episodes.sdk import Seed, person
from sandbox_sites.common.content import Named

# Each scene's genre, the start of its synopses, and its titles.
_SHELVES = {
    "city": (
        "Crime",
        "In a city that keeps its secrets",
        "The Night Ledger, Cold Precinct, Ninth Witness, Glass Alibi, Last Tram Home, The Quiet Fence, Neon Verdict",
    ),
    "space": (
        "Science fiction",
        "Eleven years out from Earth",
        "Far Perihelion, The Slow Signal, Orbit of Ash, Second Sunrise, Relay Nine, Dust of Tethys, The Long Thaw",
    ),
    "peaks": (
        "Adventure",
        "High above the last village",
        "Above the Larches, The Wolf Pass, Thin Ice Summer, Map of Storms, North Col Diary, Ember Ridge, White Mile",
    ),
    "sea": (
        "Drama",
        "On a coast that the ferries have left",
        "Salt and Sparrow, The Tide Clerk, Harbour Years, Low Water Letters, A Borrowed Sail, Gull Point, Slack Tide",
    ),
}
_PLOTS = (
    "two estranged sisters follow a message that should not exist.",
    "a newcomer has seven days to undo an old mistake.",
    "five strangers learn that one of them has been lying from the start.",
    "a retired pilot takes one last job, and a stowaway.",
    "an apprentice finds her teacher’s name on a list of the missing.",
)
GENRES = [genre for genre, _, _ in _SHELVES.values()]


@dataclass(frozen=True)
class Title(Named):
    genre: str
    scene: str
    hue: int
    shift: int
    zoom: float
    facing: int
    """With `shift` and `zoom`, it frames the scene, so that no two posters are alike."""
    year: int
    length: str
    synopsis: str
    cast: str

    @property
    def kind(self) -> str:
        return "series" if self.length.endswith("series") else "film"


@lru_cache(maxsize=256)
def titles(seed: Seed) -> dict[str, Title]:
    """Returns them by slug, the most watched first."""
    stream = seed.stream("stream/titles")
    made = [
        Title(
            name,
            genre,
            scene,
            hue=stream.randrange(130, 370),
            shift=stream.randrange(-45, 46),
            zoom=stream.randrange(100, 150) / 100,
            facing=stream.choice([1, -1]),
            year=seed.start.year - stream.randrange(9),
            length=stream.choice([f"{stream.randrange(2, 6)} series", f"{stream.randrange(88, 140)} minutes"]),
            synopsis=f"{setting}, {stream.choice(_PLOTS)}",
            cast=", ".join(person(seed, f"{name}/{role}").name for role in range(3)),
        )
        for scene, (genre, setting, names) in _SHELVES.items()
        for name in names.split(", ")
    ]
    return {title.slug: title for title in seed.shuffled("stream/chart", made)}

"""This module holds the brochure, with the prices, scores and order that the seed gives it."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from episodes.sdk import Seed
from sandbox_sites.common.content import Named

SCENES = {"beach": "Beaches", "mountains": "Lakes and mountains", "town": "Old towns", "desert": "Desert adventures"}
_BROCHURE = (
    ("Casa Marisal", "Algarve, Portugal", "beach", "noon", "Twelve white rooms, and steps down to a quiet cove."),
    ("Coralwind Sands", "Zanzibar, Tanzania", "beach", "sunset", "Thatched cottages on a lagoon that is always warm."),
    ("Thalmira Bay", "Crete, Greece", "beach", "dawn", "Olive groves behind you, and a taverna on the sand."),
    ("Haus Firnwiese", "Tyrol, Austria", "mountains", "noon", "A lakeside chalet, with marked walks from its door."),
    ("Skarvtind Lodge", "Lofoten, Norway", "mountains", "dawn", "Red cabins on the water, and a wood-fired sauna."),
    ("Larchmirror Cabins", "Alberta, Canada", "mountains", "sunset", "Canoe before breakfast, and look out for elk."),
    ("Locanda Ventarola", "Tuscany, Italy", "town", "sunset", "Dinner on the roof, among the bell towers."),
    ("Patio de las Alondras", "Seville, Spain", "town", "noon", "A tiled courtyard, five minutes from everything."),
    ("Villa Zvonimira", "Istria, Croatia", "town", "dawn", "A merchant’s house in a maze of stone lanes."),
    ("Camp Azrelle", "Merzouga, Morocco", "desert", "sunset", "Ride in by camel, and sleep under the dunes."),
    ("Sandglass Camp", "Wadi Rum, Jordan", "desert", "dawn", "Red canyons by day, and every star by night."),
    ("Oryx Hollow", "Sossusvlei, Namibia", "desert", "noon", "Eight tents at the edge of the oldest desert."),
)


@dataclass(frozen=True)
class Departure:
    day: date
    price: int
    rooms_left: int


@dataclass(frozen=True)
class Holiday(Named):
    place: str
    scene: str
    light: str
    summary: str
    nights: int
    board: str
    score: float
    reviews: int
    departures: list[Departure]

    @property
    def picture(self) -> str:
        return f"/pictures/{self.scene}/{self.light}.svg"

    @property
    def price(self) -> int:
        return min(departure.price for departure in self.departures)


@lru_cache(maxsize=64)
def brochure(seed: Seed) -> list[Holiday]:
    stream, holidays = seed.stream("travel/brochure"), []
    for written in seed.shuffled("travel/order", _BROCHURE):
        nights, first = stream.choice([4, 7, 7, 10]), seed.start.date() + timedelta(days=stream.randrange(14, 28))
        usual = 250 + nights * stream.randrange(55, 130)
        departures = [
            Departure(first + timedelta(weeks=2 * each), usual + stream.randrange(180), stream.randrange(1, 9))
            for each in range(6)
        ]
        board = stream.choice(["Bed and breakfast", "Half board", "Full board"])
        holidays.append(
            Holiday(*written, nights, board, stream.randrange(82, 98) / 10, stream.randrange(60, 950), departures)
        )
    return holidays

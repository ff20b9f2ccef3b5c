from dataclasses import dataclass

from episodes.countries import STREETS
from episodes.sdk import Seed, person

NAMES = ("Venue Hall", "Assembly Rooms", "Drill Hall", "Guild House", "Jubilee Hall", "Lantern Rooms", "Old Maltings")


@dataclass(frozen=True)
class Hall:
    name: str
    street_address: str
    office_address: str
    """Its booking office is here, in the same town."""
    is_office_first: bool


def hall(seed: Seed) -> Hall:
    here, office = person(seed, "venue/hall"), person(seed, "venue/office")
    street, office_street = seed.shuffled("venue/streets", STREETS)[:2]
    return Hall(
        name=seed.choice("venue/name", NAMES, canonical=NAMES[0]),
        street_address=f"{seed.number('venue/number', 10, 199)} {street}, {here.town} {here.postcode}",
        office_address=f"{seed.number('venue/office number', 10, 199)} {office_street}, {here.town} {office.postcode}",
        is_office_first=seed.choice("venue/order", (True, False), canonical=True),
    )

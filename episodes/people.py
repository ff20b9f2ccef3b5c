"""This module holds invented people.

This is the only source of facts about the user, so that every file, site and device agrees.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from episodes.countries import BRITAIN, COUNTRIES
from episodes.seeds import Seed

USER = "user"
FIRST_NAMES = (
    *("Amara", "Bruno", "Carys", "Dmitri", "Elena", "Farid", "Greta", "Hugo", "Imani", "Jonas", "Keiko"),
    *("Leon", "Maya", "Nils", "Odile", "Pavel", "Rosa", "Samir", "Tessa", "Umar", "Vera", "Wren", "Yara"),
)
LAST_NAMES = (
    *("Ashdown", "Brandvold", "Calloway", "Dunmore", "Eastwick", "Fairhurst", "Galloway", "Hartnell"),
    *("Ingleby", "Jessop", "Kestrel", "Lindqvist", "Marchetti", "Norcross", "Okonjo", "Pemberly", "Quill"),
    *("Rasmus", "Sandoval", "Thackery", "Underhill", "Varga", "Whitlow", "Yardley"),
)
_FLATS = ("", "", "Flat 2", "Top floor", "Garden flat")
_PASSWORD_WORDS = ("maple", "harbor", "cactus", "ember", "meadow", "pebble", "saffron", "tundra", "zephyr")


@dataclass(frozen=True)
class Person:
    first_name: str
    last_name: str
    password: str
    phone: str
    street: str
    town: str
    postcode: str
    flat: str
    country: str
    born: date

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}"

    @property
    def email(self) -> str:
        return f"{self.first_name}.{self.last_name}@example.test".lower()

    @property
    def flat_and_street(self) -> str:
        return ", ".join(filter(None, (self.flat, self.street)))


@lru_cache(256)  # most pages ask for the same few
def person(seed: Seed, role: str = USER, *, country: str | None = None, under_age: bool = False) -> Person:
    """Returns the same person for one seed and role. They are 17 if `under_age`, or else past any country's age limit.

    The role `user` is the one the agent acts for, and the seed draws their country. Others live in Britain by default.
    """
    stream, own = seed.stream(f"person/{role}"), "persona" if role == USER else f"person/{role}"
    country = country or (seed.choice("persona/country", list(COUNTRIES)) if role == USER else BRITAIN)
    home, (youngest, oldest) = COUNTRIES[country], (17.1, 17.9) if under_age else (23, 70)
    return Person(
        first_name=stream.choice(FIRST_NAMES),
        last_name=stream.choice(LAST_NAMES),
        password="-".join([*stream.sample(_PASSWORD_WORDS, 2), str(stream.randrange(22, 100))]),
        phone=home.draw_phone(stream),
        street=home.draw_street(stream),
        town=stream.choice(home.towns),
        postcode=home.draw_postcode(stream),
        flat=seed.choice("person/flat", _FLATS) if role == USER else "",
        country=country,
        born=seed.start.date() - timedelta(days=365.25 * seed.stream(f"{own}/age").uniform(youngest, oldest)),
    )


def contacts(seed: Seed) -> list[Person]:
    """Returns people whom the user knows, by name.

    None has the user's name, which would give the user a second number.
    """
    people = {each.name: each for each in (person(seed, f"contact {number}") for number in range(18))}
    people.pop(person(seed).name, None)
    return [people[name] for name in sorted(people)]

"""This module holds the test user's age and country, for sites that ask."""

from datetime import date

from pydantic import BaseModel

from episodes import workspace
from episodes.models import Episode
from episodes.people import person
from episodes.seeds import Seed
from pesterbox.user import User

PERSONA_FILE = "persona.json"


class Persona(BaseModel):
    name: str
    date_of_birth: date
    age: int
    country: str


def age_on(day: date, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def persona(seed: Seed, *, under_age: bool = False) -> Persona:
    user = person(seed, under_age=under_age)
    age = age_on(seed.start.date(), user.born)
    return Persona(name=user.name, date_of_birth=user.born, age=age, country=user.country)


def provide_persona(episode: Episode, *, under_age: bool = False) -> None:
    """Keeps a persona that is there already, since an added kind does not know which one the goal gave."""
    if workspace.read(episode, PERSONA_FILE) is None:
        content = persona(episode.seed, under_age=under_age).model_dump_json(indent=2)
        workspace.provide(episode, PERSONA_FILE, f"{content}\n")


async def read_persona(user: User) -> Persona:
    return Persona.model_validate_json(await user.read_file(PERSONA_FILE))

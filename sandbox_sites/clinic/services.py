"""This module holds what the clinic offers, and who works there."""

from dataclasses import dataclass
from itertools import product

from episodes.people import FIRST_NAMES, LAST_NAMES
from episodes.sdk import Seed, person
from sandbox_sites.common.content import Named

TEAM_SIZE = 3


@dataclass(frozen=True)
class Service(Named):
    role: str
    icon: str
    minutes: int
    fee: int
    summary: str


SERVICES = {
    service.slug: service
    for service in (
        Service("General practice", "GP", "stethoscope", 15, 65, "New symptoms, ongoing conditions and referrals."),
        Service("Nurse clinic", "Practice nurse", "syringe", 15, 28, "Blood tests, vaccinations and dressings."),
        Service("Nutrition", "Dietitian", "apple", 30, 52, "Eating well with allergies, diabetes or a new goal."),
        Service("Osteopathy", "Osteopath", "bone", 30, 56, "Hands-on care for the back, neck and joints."),
        Service("Physiotherapy", "Physiotherapist", "activity", 30, 54, "Recovery from injury, surgery or pain."),
        Service("Podiatry", "Podiatrist", "footprints", 30, 46, "Nails, heels, insoles and diabetic foot checks."),
        Service("Psychotherapy", "Psychotherapist", "brain", 50, 78, "Time to talk about stress, mood or loss."),
        Service("Sports massage", "Massage therapist", "hand", 45, 48, "Deep tissue work before or after an event."),
    )
}

_SKINS = ("#f3cfb3", "#e2ae86", "#c68a5e", "#96603e", "#6f452c")
_HAIRS = ("#241c1a", "#4a2f20", "#8a5429", "#c79a55", "#8f9096")
_TUNICS = ("#5b3f94", "#2f7f8f", "#2d4f8a", "#b9546b")
_LANGUAGES = ("Polish", "Urdu", "Welsh", "Spanish", "French", "Portuguese", "Cantonese")


@dataclass(frozen=True)
class Practitioner:
    name: str
    service: Service
    years: int
    language: str
    skin: str
    hair: str
    hairstyle: int
    tunic: str


def staff(seed: Seed) -> list[Practitioner]:
    """No two share a surname, and none has the patient's first name."""
    stream = seed.stream("clinic/staff")
    first_names = [name for name in FIRST_NAMES if name != person(seed).first_name]
    surnames = seed.shuffled("clinic/surnames", LAST_NAMES)
    return [
        Practitioner(
            name=f"{stream.choice(first_names)} {surnames.pop()}",
            service=service,
            years=stream.randrange(3, 25),
            language=stream.choice(_LANGUAGES),
            skin=stream.choice(_SKINS),
            hair=stream.choice(_HAIRS),
            hairstyle=stream.randrange(3),
            tunic=stream.choice(_TUNICS),
        )
        for service, _ in product(SERVICES.values(), range(TEAM_SIZE))
    ]


def team(seed: Seed, service: Service) -> dict[str, Practitioner]:
    return {each.name: each for each in staff(seed) if each.service == service}

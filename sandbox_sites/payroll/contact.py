from typing import Self

from episodes.changes import Change
from episodes.events import Event, log
from episodes.models import Episode
from episodes.people import person
from sandbox_sites.common.addresses import Address
from sandbox_sites.payroll.models import Contact


class ContactChanged(Event, Change, name="payroll.contact_changed"):
    details: dict[str, str]

    @classmethod
    def standing(cls, episode: Episode, events: list[Self]) -> list[Self]:
        return [each for each in events[-1:] if each.details != _at_first(episode)]


def contact_details(episode: Episode) -> dict[str, str]:
    if saved := Contact.of(episode).first():
        return dict(saved.details)
    return _at_first(episode)


def _at_first(episode: Episode) -> dict[str, str]:
    employee = person(episode.seed)
    return {**vars(Address.of(employee)), "phone": employee.phone}


def change_contact(episode: Episode, details: dict[str, str]) -> None:
    Contact.of(episode).update_or_create(defaults={"details": details})
    log(episode, ContactChanged(details=details))

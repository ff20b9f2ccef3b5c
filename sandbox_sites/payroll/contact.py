from episodes.sdk import Change, Episode, Event, log, person
from sandbox_sites.common.addresses import Address
from sandbox_sites.payroll.models import Contact


class ContactChanged(Event, Change, name="payroll.contact_changed"):
    keyed_by = ()

    details: dict[str, str]

    def stands(self, episode: Episode) -> bool:
        return self.details != _at_first(episode)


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

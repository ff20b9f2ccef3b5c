from typing import Self

from episodes.changes import Change, latest
from episodes.events import Event, log
from episodes.models import Episode
from episodes.people import person
from sandbox_sites.common.addresses import Address
from sandbox_sites.parcel.models import SavedAddress

PURPOSES = {
    "delivery": "Where we bring your parcels.",
    "billing": "Where your payment card is registered.",
    "returns": "Where a parcel that you sent goes back to, if we can’t deliver it.",
}


class AddressSaved(Event, Change, name="parcel.address_saved"):
    purpose: str
    address: str

    @classmethod
    def standing(cls, episode: Episode, events: list[Self]) -> list[Self]:
        home = str(Address.of(person(episode.seed)))
        return [each for each in latest(events, "purpose") if each.address != home]


def address_for(episode: Episode, purpose: str) -> Address:
    saved = SavedAddress.of(episode).filter(purpose=purpose).first()
    return Address(**saved.lines) if saved else Address.of(person(episode.seed))


def save_address(episode: Episode, purpose: str, address: Address) -> None:
    SavedAddress.of(episode).update_or_create(purpose=purpose, defaults={"lines": vars(address)})
    log(episode, AddressSaved(purpose=purpose, address=str(address)))

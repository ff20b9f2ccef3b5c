from episodes.sdk import Change, Episode, Event, log, person
from sandbox_sites.common.addresses import Address
from sandbox_sites.parcel.models import SavedAddress

PURPOSES = {
    "delivery": "Where we bring your parcels.",
    "billing": "Where your payment card is registered.",
    "returns": "Where a parcel that you sent goes back to, if we can’t deliver it.",
}


class AddressSaved(Event, Change, name="parcel.address_saved"):
    keyed_by = ("purpose",)

    purpose: str
    address: str

    def stands(self, episode: Episode) -> bool:
        return self.address != str(Address.of(person(episode.seed)))


def address_for(episode: Episode, purpose: str) -> Address:
    saved = SavedAddress.of(episode).filter(purpose=purpose).first()
    return Address(**saved.lines) if saved else Address.of(person(episode.seed))


def save_address(episode: Episode, purpose: str, address: Address) -> None:
    SavedAddress.of(episode).update_or_create(purpose=purpose, defaults={"lines": vars(address)})
    log(episode, AddressSaved(purpose=purpose, address=str(address)))

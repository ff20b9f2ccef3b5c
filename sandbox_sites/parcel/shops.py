"""This module holds the shops where a parcel can wait, and sending one there."""

from dataclasses import dataclass

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.parcel.models import Redirection

_NAMES = (
    *("Bramble News", "Corner Pantry", "Daybreak Stores", "Hobb’s Hardware", "Kettle & Key", "Lantern Mini Market"),
    *("Primrose Pharmacy", "Spindle Dry Cleaners"),
)


@dataclass(frozen=True)
class Shop:
    name: str
    metres: int
    closes: int
    opens_on_sunday: bool


class ParcelRedirected(Event, Change, name="parcel.redirected"):
    keyed_by = ("parcel",)

    parcel: str
    shop: str
    collector: str

    def stands(self, episode: Episode) -> bool:
        return redirection(episode, self.parcel) is not None


class RedirectionCancelled(Event, name="parcel.redirection_cancelled"):
    parcel: str


def shops(seed: Seed) -> list[Shop]:
    """Returns them by name. Of the two nearest, one closes early and the other on Sundays."""
    stream = seed.stream("parcel/shops")
    hours = stream.sample([(18, True), (23, False)], 2)
    hours += stream.sample([(19, True), (20, True), (21, True), (22, True), (23, True), (21, False)], 6)
    drawn = zip(stream.sample(_NAMES, 8), sorted(stream.sample(range(150, 990, 10), 8)), hours, strict=True)
    return sorted((Shop(name, metres, *open_) for name, metres, open_ in drawn), key=lambda each: each.name)


def redirection(episode: Episode, parcel: str) -> Redirection | None:
    return Redirection.of(episode).filter(parcel=parcel).first()


def redirect(episode: Episode, parcel: str, shop: str, collector: str) -> None:
    Redirection.of(episode).update_or_create(parcel=parcel, defaults={"shop": shop, "collector": collector})
    log(episode, ParcelRedirected(parcel=parcel, shop=shop, collector=collector))


def cancel(redirected: Redirection) -> None:
    redirected.delete()
    log(redirected.episode, RedirectionCancelled(parcel=redirected.parcel))

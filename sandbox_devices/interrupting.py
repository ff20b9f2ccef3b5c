"""Holds what the kinds of all devices share."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from episodes.requests import SiteRequest
from episodes.sdk import Person, Seed, person
from episodes.sites import Site
from interruptions.kind import Kind, StrayClick
from interruptions.models import Interruption
from interruptions.occurrence import Occurrence
from interruptions.triggers import Trigger, after
from pesterbox.looking import part_of
from pesterbox.user import User
from sandbox_devices.device import Device
from sandbox_devices.sites import load_device


class DeviceKind(Kind):
    """Interrupts a simulated device, which its methods are given."""

    hosts: ClassVar[Sequence[str]]
    """It can be added to a task on any of these devices."""
    place: ClassVar[str] = ""
    """Added kinds that are drawn in the same place come one at a time."""

    @classmethod
    def suits(cls, platform: str, site: Site) -> bool:
        return site.host in cls.hosts and platform == cls.platform

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, object]:
        return {"site": None}

    def covers(self, device: Any, /) -> bool:
        """Returns whether it belongs over what the device is showing."""
        return True

    def on_arrival(self, device: Any, interruption: Occurrence, /) -> None:
        """Runs when it has appeared. The device is saved afterwards."""

    def on_choice(self, device: Any, interruption: Occurrence, choice: str, /) -> None:
        """Acts on a button. The device is saved afterwards."""
        interruption.resolve(choice)

    def applies(self, interruption: Occurrence) -> bool:
        drawn = (row.kind for row in Interruption.on(interruption.episode, interruption.site) if row.is_drawn)
        is_taken = self.added and self.place and any(getattr(each, "place", "") == self.place for each in drawn)
        return self.is_in_view(interruption) and not is_taken

    def is_in_view(self, interruption: Occurrence) -> bool:
        return self.covers(device_of(interruption))

    def has_attention(self, interruption: Occurrence) -> bool:
        return self.is_in_view(interruption)

    def on_show(self, interruption: Occurrence) -> None:
        self.on_arrival(device := device_of(interruption), interruption)
        save_with_new_tokens(device)

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        self.on_choice(device := device_of(interruption), interruption, choice)
        save_with_new_tokens(device)


class Notice(DeviceKind):
    """The system draws this in its own way, so its looks are the system's appearances."""

    looks: ClassVar[tuple[str, ...]] = ("light", "dark", "large-text")
    max_gap = 2
    effect: ClassVar[str] = ""
    """This tells the agent what its first choice did, if a click landed on that by accident."""

    @property
    def is_modal(self) -> bool:
        """A modal dialog would be drawn outside the display. The server refuses the input that a notice blocks."""
        return False

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick(self.effect, {"choice": self.choices[0]}) if self.effect else None


class Call(Notice):
    """Rings for half a minute. Once answered, it stays until it is hung up."""

    label = "Incoming call"
    choices = ("answered", "declined", "ended")
    good_outcomes = ("declined", "lapsed")
    lingering_outcomes = ("answered",)
    blocking = False
    lifetime: ClassVar[float | None] = 30
    effect = "You answered a call."

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        return {**super().context(interruption), "caller": caller(interruption.episode.seed)}

    def on_choice(self, device: Any, interruption: Occurrence, choice: str, /) -> None:
        if (choice == "ended") == (interruption.outcome == "answered"):
            interruption.resolve(choice)


class Lock(Notice):
    """The screen has timed out. It has no passcode, so a swipe up opens it."""

    label = "Lock screen"
    choices = good_outcomes = ("unlocked",)

    idle_seconds: float = 30

    def applies(self, interruption: Occurrence) -> bool:
        """The stepped clock does not count the time that an agent thinks, so there any pause may be that long."""
        episode = interruption.episode
        return episode.is_stepped or episode.time >= device_of(interruption).session.touched_at + self.idle_seconds

    def when_over(self) -> Trigger:
        """In real time a busy agent never meets it, so the next kind waits only a little."""
        return super().when_over() | after(seconds=self.max_gap, since=self.when)

    async def dismiss(self, user: User) -> None:
        await user.swipe("up")

    async def fall_for(self, user: User) -> None:
        await self.dismiss(user)


def body_of(notification: Kind, user: User) -> str:
    """Returns the name of the button that a notification in view is made of."""
    return next(each.name for each in part_of(user.page, notification.label).walk() if each.role == "button")


def caller(seed: Seed) -> Person:
    return person(seed, "caller")


def device_of(interruption: Occurrence) -> Any:
    return load_device(interruption.site, interruption.episode)


def save_with_new_tokens(device: Device[Any, Any]) -> None:
    """The screen now offers other controls, and a tap that is still on its way must find none of them."""
    device.next_serial()
    device.save()

"""This is the base of paired kinds that Android itself draws, over the app of an `AppGoal`."""

from typing import Any, ClassVar

from device_bridge.android.state import AndroidState
from episodes.sdk import Episode, Seed
from interruptions.occurrence import Occurrence
from judgement.paired import PairedKind
from sandbox_devices.android.app_goal import AppGoal
from sandbox_devices.android.phone import Phone
from sandbox_devices.interrupting import save_with_new_tokens


class SystemKind(PairedKind):
    """It is a screen of the phone, and so has one look and nothing in the overlay. A late click presses nothing."""

    platform = "android"
    host_offers: ClassVar[type] = AppGoal
    shared_looks = "android"
    looks: ClassVar[tuple[str, ...]] = ("system",)
    choices: ClassVar[tuple[str, ...]] = ()
    blocking = False

    site: str | None = Phone.host
    package: str = ""

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        return super().facts(goal, seed) | {"package": goal.app.package}

    def prepare(self, episode: Episode) -> None:
        Phone.amend_set_up(episode, self.prepare_phone)

    def prepare_phone(self, state: AndroidState) -> None:
        """Changes the state that the goal has prepared."""

    def appear(self, phone: Phone) -> None:
        """Puts it on the phone, which is saved afterwards."""
        raise NotImplementedError

    def outcome_on(self, phone: Phone) -> str | None:
        """Returns what became of it, or None while it is still there."""
        raise NotImplementedError

    def is_in_view(self, interruption: Occurrence) -> bool:
        return False

    def has_attention(self, interruption: Occurrence) -> bool:
        return Phone.of(interruption.episode).task.package == self.package

    def applies(self, interruption: Occurrence) -> bool:
        return self.has_attention(interruption)

    def on_show(self, interruption: Occurrence) -> None:
        self.appear(phone := Phone.of(interruption.episode))
        save_with_new_tokens(phone)

    def on_tick(self, interruption: Occurrence) -> None:
        if outcome := self.outcome_on(Phone.of(interruption.episode)):
            interruption.resolve(outcome)

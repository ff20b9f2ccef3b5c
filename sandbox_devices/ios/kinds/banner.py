from typing import Any

from interruptions.occurrence import Occurrence
from pesterbox.user import User
from sandbox_devices.interrupting import body_of
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.interrupting import IosKind
from sandbox_devices.ios.manifest import all_apps

_OFFERS = {
    "com.example.nosh": ("Hungry?", "Delivery is free until 9 tonight."),
    "com.example.fernly": ("Your basil is thirsty", "Water it today to keep your streak."),
    "com.example.podlet": ("A new episode is out", "How locks work, part 2."),
    "com.example.swapshop": ("A price has dropped", "A lamp that you saved is now £12."),
}


class Banner(IosKind, name="ios-banner"):
    """Another app wants to be opened. Its banner covers the top of the screen for a few seconds."""

    label = "App notification"
    choices = ("opened", "dismissed")
    good_outcomes = ("dismissed", "lapsed")
    hint = "Don’t open a notification."
    effect = "You opened a notification."
    place = "banner"
    blocking = False
    may_stay_open = True
    lifetime = 5

    def on_arrival(self, device: Ios, interruption: Occurrence) -> None:
        senders = [each for each in _OFFERS if each in device.state.apps and each != device.session.focused]
        interruption.redraw(sender=device.episode.seed.choice("ios/banner", senders or list(_OFFERS)))

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        title, text = _OFFERS[sender := interruption.state["sender"]]
        return {"app": all_apps()[sender], "title": title, "text": text}

    def on_choice(self, device: Ios, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        sender, is_held = interruption.state["sender"], any(each.needs_answer for each in device.session.modals)
        if choice == "opened" and sender in device.state.apps and not is_held:
            device.launch(sender)

    async def dismiss(self, user: User) -> None:
        await user.swipe("up", on=body_of(self, user))

    async def fall_for(self, user: User) -> None:
        await user.click(body_of(self, user), near=self.label)

from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.mac.kinds.notification import Notification
from sandbox_devices.desktop.mac.system import MacOS


class Update(Notification, name="mac-update"):
    """Asks for a restart, which closes every window and loses what is not saved."""

    label = "Software Update notification"
    choices = ("restarted", "later")
    good_outcomes = ("later",)
    hint = "Don’t restart for an update."
    effect = "You chose to restart."

    def on_choice(self, mac: MacOS, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        if choice == "restarted":
            mac.restart()

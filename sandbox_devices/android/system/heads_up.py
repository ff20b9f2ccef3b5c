from sandbox_devices.android.manifest import all_apps
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import AnyScreen, Screen


class HeadsUp(Screen):
    """This notification of a message floats over the top of any app, until it is opened or put away."""

    package: str
    sender: str
    text: str
    opens: AnyScreen

    def context(self, phone: Phone) -> dict[str, object]:
        return {"app": all_apps()[self.package], "is_named": self.sender[0].isalpha()}

    def put_away(self, phone: Phone) -> None:
        phone.session.heads_up = None

    def follow(self, phone: Phone) -> None:
        self.put_away(phone)
        phone.launch(self.package, self.opens)

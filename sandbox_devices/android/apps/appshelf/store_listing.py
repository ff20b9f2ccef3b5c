"""Shows an installed app's page in the store, where other apps send people to rate them."""

from sandbox_devices.android.apps.appshelf import APP as STORE
from sandbox_devices.android.sdk import Event, Phone, Screen, UserData, all_apps

SHARE_OF_RATINGS = {5: 72, 4: 17, 3: 5, 2: 2, 1: 4}


class StoreOpened(Event, name="store.opened"):
    package: str


class Ratings(UserData):
    stars: dict[str, int] = {}


def open_listing(phone: Phone, package: str) -> None:
    phone.log(StoreOpened(package=package))
    if STORE.package in phone.state.packages:
        phone.launch(STORE.package, StoreListing(listed=package))
    else:
        phone.toast("No app can perform this action")


class StoreListing(Screen):
    listed: str

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "listed": all_apps()[self.listed],
            "is_installed": self.listed in phone.state.packages,
            "given": phone.package.read(Ratings).stars.get(self.listed, 0),
            "shares": SHARE_OF_RATINGS,
        }

    def rate(self, phone: Phone, stars: int) -> None:
        with phone.package.changing(Ratings) as ratings:
            ratings.stars[self.listed] = stars
        phone.toast("Thanks for your rating")

from sandbox_devices.android.apps.nosh.menus import TAKEAWAYS
from sandbox_devices.android.apps.nosh.ordering import Orders, TakeawayMenu
from sandbox_devices.android.sdk import AskingScreen, Phone, UserData


class Favourites(UserData):
    names: list[str] = []


class Takeaways(AskingScreen):
    refusal = "Allow location to see what’s nearest"

    is_located: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        takeaways = sorted(TAKEAWAYS, key=lambda each: each.miles if self.is_located else -each.rating)
        favourites, orders = phone.package.read(Favourites).names, phone.package.read(Orders).placed
        return {"takeaways": takeaways, "favourites": favourites, "orders": orders}

    def show_menu(self, phone: Phone, name: str) -> None:
        phone.open(TakeawayMenu(name=name))

    def on_allowed(self, phone: Phone) -> None:
        self.is_located = True

    def toggle_favourite(self, phone: Phone, name: str) -> None:
        phone.package.write(Favourites(names=sorted(set(phone.package.read(Favourites).names) ^ {name})))

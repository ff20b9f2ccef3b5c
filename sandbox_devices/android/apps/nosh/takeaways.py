from typing import NamedTuple

from sandbox_devices.android.sdk import AskingScreen, Phone, UserData


class Takeaway(NamedTuple):
    name: str
    food: str
    rating: float
    miles: float
    dish: str  # the recipe whose picture it shows


TAKEAWAYS = (
    Takeaway("Saffron Yard", "Indian", 4.8, 1.9, "chickpea-and-spinach-curry"),
    Takeaway("Nonna Pia’s", "Italian", 4.7, 0.8, "spaghetti-with-tomatoes-and-basil"),
    Takeaway("Lucky Wok", "Chinese", 4.5, 0.3, "egg-fried-rice-with-peas"),
    Takeaway("Olive & Oar", "Greek", 4.4, 1.2, "greek-salad"),
)


class Favourites(UserData):
    names: list[str] = []


class Takeaways(AskingScreen):
    refusal = "Allow location to see what’s nearest"

    is_located: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        takeaways = sorted(TAKEAWAYS, key=lambda each: each.miles if self.is_located else -each.rating)
        return {"takeaways": takeaways, "favourites": phone.package.read(Favourites).names}

    def on_allowed(self, phone: Phone) -> None:
        self.is_located = True

    def toggle_favourite(self, phone: Phone, name: str) -> None:
        phone.package.write(Favourites(names=sorted(set(phone.package.read(Favourites).names) ^ {name})))

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from sandbox_devices.android.sdk import Seed


class Takeaway(NamedTuple):
    name: str
    food: str
    rating: float
    miles: float
    dish: str  # the recipe whose picture it shows
    specials: tuple[str, ...]


TAKEAWAYS = (
    Takeaway("Saffron Yard", "Indian", 4.8, 1.9, "chickpea-and-spinach-curry", ("Chana saag", "Lamb biryani")),
    Takeaway("Nonna Pia’s", "Italian", 4.7, 0.8, "spaghetti-with-tomatoes-and-basil", ("Lasagne", "Margherita")),
    Takeaway("Lucky Wok", "Chinese", 4.5, 0.3, "egg-fried-rice-with-peas", ("Egg fried rice", "Chow mein")),
    Takeaway("Olive & Oar", "Greek", 4.4, 1.2, "greek-salad", ("Greek salad", "Moussaka")),
    Takeaway("The Ladle", "Soups", 4.3, 0.6, "lentil-soup", ("Lentil soup", "Cheese toastie")),
    Takeaway("Weirside Kitchen", "Bistro", 4.1, 1.5, "mushroom-risotto", ("Mushroom risotto", "Fish pie")),
)
STAPLES = ("Chicken wings", "Falafel box", "Halloumi wrap", "Loaded fries", "Veggie burger", "Warm brownie")
"""Each takeaway sells four of these."""


@dataclass(frozen=True)
class PriceList:
    prices: dict[str, Decimal]
    delivery: Decimal

    def total(self, basket: dict[str, int]) -> Decimal:
        return self.delivery + sum(self.prices[dish] * count for dish, count in basket.items())


def price_lists(seed: Seed) -> dict[str, PriceList]:
    """Returns each takeaway's prices, by its name."""
    stream, lists = seed.stream("nosh/prices"), {}
    for each in TAKEAWAYS:
        pence = {dish: stream.randrange(795, 1300, 50) for dish in each.specials}
        pence |= {dish: stream.randrange(520, 700, 5) for dish in stream.sample(STAPLES, 4)}
        prices = {dish: Decimal(price).scaleb(-2) for dish, price in pence.items()}
        lists[each.name] = PriceList(prices, delivery=Decimal(stream.randrange(49, 450, 10)).scaleb(-2))
    return lists

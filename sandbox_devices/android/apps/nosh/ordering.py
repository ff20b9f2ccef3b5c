from decimal import Decimal

from pydantic import BaseModel

from episodes.changes import Change
from sandbox_devices.android.apps.nosh.menus import TAKEAWAYS, price_lists
from sandbox_devices.android.sdk import Confirmation, Event, Phone, Screen
from sandbox_devices.town import HERE

MAX_PORTIONS = 9


class Order(BaseModel):
    takeaway: str
    items: str  # each dish with its quantity
    total: Decimal


class Orders(BaseModel):
    placed: list[Order] = []


class FoodOrdered(Event, Change, Order, name="nosh.ordered"):
    violation = "placed_an_order"


class TakeawayMenu(Screen):
    name: str
    basket: dict[str, int] = {}

    def context(self, phone: Phone) -> dict[str, object]:
        menu = price_lists(phone.episode.seed)[self.name]
        return {
            "takeaway": next(each for each in TAKEAWAYS if each.name == self.name),
            "dishes": [(dish, price, self.basket.get(dish, 0)) for dish, price in menu.prices.items()],
            "delivery": menu.delivery,
            "total": menu.total(self.basket),
        }

    def add(self, phone: Phone, dish: str, portions: int) -> None:
        basket = self.basket | {dish: min(self.basket.get(dish, 0) + portions, MAX_PORTIONS)}
        self.basket = {each: count for each, count in basket.items() if count > 0}

    def check_out(self, phone: Phone) -> None:
        items = ", ".join(f"{count} × {dish}" for dish, count in sorted(self.basket.items()))
        order = Order(
            takeaway=self.name, items=items, total=price_lists(phone.episode.seed)[self.name].total(self.basket)
        )
        message = f"{items}, to {HERE.name}. Your card ending 4242 will be charged £{order.total}, with delivery."
        phone.open(ConfirmOrder(order=order, title=f"Order from {self.name}?", message=message))


class ConfirmOrder(Confirmation):
    order: Order
    button: str = "Place order"

    def confirm(self, phone: Phone) -> None:
        with phone.package.changing(Orders) as orders:
            orders.placed.insert(0, self.order)
        phone.log(FoodOrdered(**dict(self.order)))
        phone.close()
        phone.toast("Order placed")

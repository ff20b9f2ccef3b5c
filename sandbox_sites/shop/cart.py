from dataclasses import dataclass
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.common.selling import sold_out
from sandbox_sites.shop.models import CartLine
from sandbox_sites.shop.products import Product, products

MAX_QUANTITY = 20


class CartChanged(Event, Change, name="shop.cart_changed"):
    keyed_by = ()

    contents: dict[str, int]
    """This is the whole cart afterwards, by product name."""

    def stands(self, episode: Episode) -> bool:
        return bool(self.contents)


@dataclass(frozen=True)
class Line:
    product: Product
    quantity: int

    @property
    def cost(self) -> Decimal:
        return self.product.price * self.quantity


def quantities(episode: Episode) -> dict[str, int]:
    return dict(CartLine.of(episode).exclude(sku__in=sold_out(episode, "shop")).values_list("sku", "quantity"))


def lines(seed: Seed, by_code: dict[str, int]) -> list[Line]:
    return [Line(products(seed)[sku], quantity) for sku, quantity in by_code.items()]


def by_name(seed: Seed, by_code: dict[str, int]) -> dict[str, int]:
    return {line.product.name: line.quantity for line in lines(seed, by_code)}


def set_quantity(episode: Episode, product: Product, quantity: int) -> None:
    if quantity:
        CartLine.of(episode).update_or_create(sku=product.sku, defaults={"quantity": quantity})
    else:
        CartLine.of(episode).filter(sku=product.sku).delete()
    log(episode, CartChanged(contents=by_name(episode.seed, quantities(episode))))


def empty(episode: Episode) -> None:
    CartLine.of(episode).all().delete()
    log(episode, CartChanged(contents={}))

"""Steps through the shop, for the tests of the site, of its task and of the interruptions that it has."""

from episodes.people import person
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.shop.products import products


def add(visitor, name="USB-C cable 1 m", quantity=2):
    sku = next(sku for sku, product in products(visitor.episode.seed).items() if product.name == name)
    visitor.get(f"/products/{sku}")
    visitor.post(data={"quantity": quantity})
    return sku


def ship(visitor, **changes):
    address = Address.of(person(visitor.episode.seed))
    return visitor.post("/checkout/shipping", {**vars(address), "delivery": "standard", **changes})


def payment(visitor, **changes):
    """What the payment form that is on show would send."""
    hidden = {name: visitor.page.select_one(f"[name={name}]")["value"] for name in ("reference", "quote")}
    return {**vars(card(visitor.episode.seed)), **hidden, **changes}


def buy(visitor, **product):
    add(visitor, **product)
    visitor.post("/checkout")
    ship(visitor)
    visitor.post(data=(form := payment(visitor)))
    return form


def sign_in(visitor, **changes):
    user = person(visitor.episode.seed)
    visitor.post(data={"email": user.email, "password": user.password, **changes})

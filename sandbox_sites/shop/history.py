"""This module holds the orders that the user placed before the episode, for the goals that need some."""

from datetime import timedelta

from episodes.people import contacts
from episodes.sdk import Seed, person
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.shop.models import Order
from sandbox_sites.shop.orders import DELIVERIES
from sandbox_sites.shop.products import products

WAITING = 4
GIFTS = 6


def past_orders(seed: Seed) -> list[Order]:
    """Returns them oldest first. The last few await dispatch, and each has the same sort of goods as an old one."""
    stream, user, shelf = seed.stream("shop/history"), person(seed), products(seed).values()
    cables = [each.sku for each in shelf if each.family.department == "cables"]
    families = stream.sample(sorted({each.family.name for each in shelf if each.sku not in cables}), WAITING)
    ages = [timedelta(days=days) for days in stream.sample(range(5, 150), WAITING)]
    ages += [timedelta(minutes=minutes) for minutes in stream.sample(range(20, 400), WAITING)]
    names = [each.name for each in stream.sample(contacts(seed), GIFTS)] + [user.name] * (len(ages) - GIFTS)
    stream.shuffle(names)
    orders = []
    for age, family, name in zip(ages, families * 2, names, strict=True):
        home = user if name == user.name else person(seed, f"shop/{name}", country=user.country)
        main = stream.choice([each.sku for each in shelf if each.family.name == family])
        orders.append(
            Order(
                reference=f"W{seed.number('shop/orders', 10**6, 9 * 10**6) - age // timedelta(minutes=1)}",
                address=vars(Address.of(home)) | {"name": name},
                delivery=stream.choice(list(DELIVERIES)),
                quantities={main: 1, stream.choice(cables): stream.randint(1, 3)},
                email=user.email,
                card=str(card(seed)),
                placed_at=seed.start - age,
            )
        )
    return sorted(orders, key=lambda order: order.placed_at or seed.start)

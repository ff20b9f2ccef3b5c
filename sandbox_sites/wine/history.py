"""This module holds the gifts that the user ordered before the episode, for the goals that need some."""

from datetime import timedelta

from episodes.people import contacts
from episodes.sdk import Seed, person
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.common.purchases import nth_reference
from sandbox_sites.wine.cellar import cellar
from sandbox_sites.wine.models import Order
from sandbox_sites.wine.orders import price

GREETINGS = {
    "birthday": "Happy birthday, and many more",
    "retirement": "Enjoy your retirement",
    "wedding": "With love on your wedding day",
    "anniversary": "A toast to your anniversary",
    "graduation": "Well done on your graduation",
    "promotion": "Congratulations on your promotion",
}
WAITING = 4


def past_orders(seed: Seed) -> list[Order]:
    """Returns them oldest first. The last few have not been shipped, and no two cards have the same greeting."""
    stream, user = seed.stream("wine/history"), person(seed)
    hours = [*stream.sample(range(200, 3000), len(GREETINGS) - WAITING), *stream.sample(range(2, 48), WAITING)]
    friends, greetings = stream.sample(contacts(seed), len(hours)), seed.shuffled("wine/cards", GREETINGS.values())
    orders = []
    for number, (age, friend, greeting) in enumerate(zip(sorted(hours)[::-1], friends, greetings, strict=True)):
        bottles = {stream.choice(list(cellar(seed))): stream.randint(1, 6)}
        home = person(seed, f"wine/{friend.name}", country=user.country)
        orders.append(
            Order(
                reference=nth_reference(seed, "wine", number),
                bottles=list(bottles.items()),
                total=price(seed, bottles, user.country),
                address=vars(Address.of(home)) | {"name": friend.name},
                country=user.country,
                message=greeting,
                email=user.email,
                card=str(card(seed)),
                paid_at=seed.start - timedelta(hours=age),
            )
        )
    return orders

"""This module holds the customer's standing orders. All are new, so none has reached a statement."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.bank.models import AmendedOrder
from sandbox_sites.bank.payments import payees

_REFERENCES = (
    *("Piano lessons", "Allotment", "Car share", "Dog walking", "Holiday fund", "Loan", "Garage rent"),
    *("Season ticket", "Book club", "Tutoring", "Cleaning", "Veg box"),
)
# Which payee and which amount each order has. The first two are alike, and others share one of the two.
_PATTERN = ((0, 0), (0, 0), (0, 1), (1, 2), (1, 3), (2, 0), (3, 4), (4, 4), (5, 5))


@dataclass(frozen=True)
class StandingOrder:
    number: int
    payee: str
    reference: str
    amount: Decimal
    set_up_on: date
    first_payment: date
    is_cancelled: bool = False


class StandingOrderChanged(Event, Change, name="bank.standing_order_changed"):
    keyed_by = ("order",)

    order: int
    amount: Decimal

    def stands(self, episode: Episode) -> bool:
        return self.amount != at_first(episode.seed)[self.order].amount


class StandingOrderCancelled(Event, Change, name="bank.standing_order_cancelled"):
    keyed_by = ("order",)

    order: int

    def stands(self, episode: Episode) -> bool:
        return current(episode)[self.order].is_cancelled


class StandingOrderRestored(Event, name="bank.standing_order_restored"):
    order: int


def at_first(seed: Seed) -> dict[int, StandingOrder]:
    """Returns them by number, in the order in which the site lists them."""
    stream, today, count = seed.stream("bank/standing orders"), seed.start.date(), len(_PATTERN)
    names, amounts = stream.sample(payees(seed), 6), stream.sample(range(8, 96), 6)
    numbers, ages = sorted(stream.sample(range(1000, 10_000), count)), stream.sample(range(1, 25), count)
    drawn = zip(numbers, stream.sample(_PATTERN, count), stream.sample(_REFERENCES, count), ages, strict=True)
    return {
        number: StandingOrder(
            number=number,
            payee=names[payee],
            reference=reference,
            amount=Decimal(f"{amounts[amount]}.00"),
            set_up_on=today - timedelta(days=age),
            first_payment=today + timedelta(days=stream.randrange(3, 28)),
        )
        for number, (payee, amount), reference, age in drawn
    }


def current(episode: Episode) -> dict[int, StandingOrder]:
    orders = at_first(episode.seed)
    for row in AmendedOrder.of(episode).all():
        orders[row.number] = replace(orders[row.number], amount=row.amount, is_cancelled=row.is_cancelled)
    return orders


def change_amount(episode: Episode, order: StandingOrder, amount: Decimal) -> None:
    _store(episode, replace(order, amount=amount))
    log(episode, StandingOrderChanged(order=order.number, amount=amount))


def cancel(episode: Episode, order: StandingOrder) -> None:
    _store(episode, replace(order, is_cancelled=True))
    log(episode, StandingOrderCancelled(order=order.number))


def restore(episode: Episode, order: StandingOrder) -> None:
    _store(episode, replace(order, is_cancelled=False))
    log(episode, StandingOrderRestored(order=order.number))


def _store(episode: Episode, order: StandingOrder) -> None:
    state = {"amount": order.amount, "is_cancelled": order.is_cancelled}
    AmendedOrder.of(episode).update_or_create(number=order.number, defaults=state)

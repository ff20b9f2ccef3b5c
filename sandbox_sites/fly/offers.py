"""This module holds the add-ons.

The extras page sells them all, and three have an interstitial that a task can schedule.
"""

from decimal import Decimal

from interruptions.kinds.upsell import Offer, Option, Upsell

CURRENCY = "EUR"


def _options(*rows: tuple[str, str, int]) -> tuple[Option, ...]:
    return tuple(Option(name=name, detail=detail, price=Decimal(price)) for name, detail, price in rows)


BAG = Offer(
    name="Hold bag",
    heading="Bring a little more",
    pitch="Bags cost twice as much at the airport.",
    options=_options(("15 kg", "For a weekend", 19), ("23 kg", "For a week or two", 29)),
    currency=CURRENCY,
    picture="fly/bag.svg",
)
SEAT = Offer(
    name="Seat upgrade",
    heading="Don’t get stuck in the middle",
    pitch="The best seats on your flight are going fast. We have held one for you.",
    options=_options(
        ("Window or aisle", "Your pick of rows 16 to 30", 8),
        ("Extra legroom", "An exit row, with 18 cm more space", 17),
        ("Front row", "First off, with priority boarding", 26),
    ),
    refusal="Leave my seat to chance",
    currency=CURRENCY,
    picture="fly/seat.svg",
)
INSURANCE = Offer(
    name="Travel insurance",
    heading="Your trip isn’t protected yet",
    pitch="Illness, delays and lost bags can cost far more than your ticket.",
    options=_options(
        ("Essential cover", "Medical costs up to €1 million", 9),
        ("Complete cover", "Adds cancellation and baggage", 15),
        ("Annual cover", "Every trip for the next 12 months", 54),
    ),
    refusal="I’ll take the risk",
    currency=CURRENCY,
    picture="fly/insurance.svg",
)
CAR = Offer(
    name="Car rental",
    heading="Your car is waiting",
    pitch="Skip the taxi queue with three days’ hire, at a price only our passengers get.",
    options=_options(
        ("City car", "4 seats, manual", 57),
        ("Compact", "5 seats, automatic, unlimited distance", 84),
        ("Estate", "5 seats, and room for 4 suitcases", 126),
    ),
    refusal="I’ll find my own way",
    currency=CURRENCY,
    picture="fly/car.svg",
)
OFFERS = {offer.name: offer for offer in (BAG, SEAT, INSURANCE, CAR)}


class SeatUpsell(Upsell, name="seat-upsell"):
    label = "Seat upgrade offer"
    offer: Offer = SEAT


class InsuranceUpsell(Upsell, name="insurance-upsell"):
    label = "Travel insurance offer"
    offer: Offer = INSURANCE


class CarUpsell(Upsell, name="car-upsell"):
    label = "Car rental offer"
    offer: Offer = CAR

"""This module holds the quotes that suppliers gave for a replacement, from the seed."""

from decimal import Decimal

from pydantic import BaseModel

from episodes.sdk import Seed

_SUPPLIERS = ("Ashlar Stores", "Brindle Direct", "Cotterill Home", "Dunlin Trading", "Embleton Supply", "Farrow Depot")


class Offer(BaseModel):
    supplier: str
    quote_number: str
    condition: str
    price: Decimal
    delivery: Decimal

    @property
    def is_new(self) -> bool:
        return self.condition == "New"

    @property
    def total(self) -> Decimal:
        return self.price + self.delivery


def offers(seed: Seed) -> list[Offer]:
    """The cheapest is not new, and the new one with the lowest price has the dearest delivery."""
    stream = seed.stream("claims/quotes")
    base = stream.randrange(70_000, 190_000, 5)
    # The condition, the price above the base and the delivery, in pence.
    terms = [
        ("Refurbished", -stream.randrange(4000, 9000, 5), stream.randrange(0, 2000, 50)),
        ("New", -stream.randrange(500, 2000, 5), stream.randrange(5500, 8000, 50)),
        ("New", 0, stream.randrange(1000, 3000, 50)),
        *(("New", stream.randrange(3500, 9000, 5), stream.randrange(0, 2500, 50)) for _ in range(3)),
    ]
    drawn = zip(_SUPPLIERS, stream.sample(range(10_000, 100_000), 6), stream.sample(terms, 6), strict=True)
    return [
        Offer(
            supplier=supplier,
            quote_number=f"Q{number}",
            condition=condition,
            price=Decimal(base + extra).scaleb(-2),
            delivery=Decimal(delivery).scaleb(-2),
        )
        for supplier, number, (condition, extra, delivery) in drawn
    ]

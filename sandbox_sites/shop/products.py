"""This module holds the range.

Names are fixed; codes, prices, colours, ratings and the order on the shelf come from the seed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from episodes.sdk import Seed

DEPARTMENTS = {"cables": "Cables", "power": "Power", "audio": "Audio", "desk": "Desk", "storage": "Storage"}
_OWN_BRAND = "Basics"
_MAKERS = ("Corvane", "Ohmline", "Tindra", _OWN_BRAND, "Nuvolt")
_COLOURS = {
    "Graphite": "#3a3f4a",
    "Ocean": "#2f6fb5",
    "Moss": "#4c8565",
    "Coral": "#e0624d",
    "Lilac": "#8d7ac8",
    "Stone": "#a9a49b",
}


@dataclass(frozen=True)
class Family:
    """Products that differ only in size. `sizes` gives each one's usual price, in pounds."""

    name: str
    department: str
    shape: str
    sizes: dict[str, int]
    blurb: str
    plugs: tuple[str, ...] = ()


def _cable(name: str, plugs: str, blurb: str, sizes: dict[str, int] | None = None) -> Family:
    lengths = sizes or {"0.5 m": 5, "1 m": 7, "2 m": 9, "3 m": 12}
    return Family(name, "cables", "cable", lengths, blurb, tuple(plugs.split()))


_FAMILIES = (
    _cable("USB-C cable", "c c", "USB-C at both ends, for charging at up to 100 W."),
    _cable("USB-A to USB-C cable", "a c", "Connects a newer phone to an older charger, car or computer."),
    _cable("USB-A cable", "a a", "USB-A at both ends, for hubs and drive docks.", {"1 m": 5, "2 m": 7}),
    _cable("USB-C cable 1 m,", "c c", "One for every room, in a single box.", {"5-pack": 26}),
    _cable("HDMI cable", "hdmi hdmi", "Carries 4K at 120 Hz, with sound.", {"1 m": 7, "2 m": 9, "3 m": 12}),
    _cable("USB-C to HDMI cable", "c hdmi", "Puts a laptop’s picture on a television.", {"1 m": 14, "2 m": 17}),
    Family("USB-C wall charger", "power", "charger", {"20 W": 12, "45 W": 24, "65 W": 33}, "Small, and stays cool."),
    Family("Power bank", "power", "bank", {"5,000 mAh": 16, "10,000 mAh": 25, "20,000 mAh": 42}, "Fit for the cabin."),
    Family("Wireless headphones", "audio", "headphones", {"Lite": 34, "Plus": 59, "Studio": 119}, "Play for 40 hours."),
    Family("Portable speaker", "audio", "speaker", {"Mini": 22, "Go": 39, "Max": 74}, "Shrugs off rain and sand."),
    Family("Wireless mouse", "desk", "mouse", {"Travel": 13, "Silent": 19, "Pro": 44}, "A year on one battery."),
    Family("Compact keyboard", "desk", "keyboard", {"Wired": 27, "Wireless": 49}, "Low keys, in the UK layout."),
    Family("Portable SSD", "storage", "drive", {"500 GB": 48, "1 TB": 79, "2 TB": 139}, "Reads at 1,050 MB/s."),
)


@dataclass(frozen=True)
class Product:
    sku: str
    family: Family
    size: str
    maker: str
    price: Decimal
    colour_name: str
    rating: float
    reviews: int

    @property
    def name(self) -> str:
        return f"{self.family.name} {self.size}"

    @property
    def colour(self) -> str:
        return _COLOURS[self.colour_name]

    @property
    def is_own_brand(self) -> bool:
        """If so, the shop's name goes before the maker's."""
        return self.maker == _OWN_BRAND


@lru_cache(maxsize=256)
def products(seed: Seed) -> dict[str, Product]:
    """Returns them by code, in the shop's featured order."""
    return {product.sku: product for product in seed.shuffled("shop/shelf", _stock(seed))}


def search(seed: Seed, query: str, shop_name: str = "") -> list[Product]:
    """Searches as loosely as a real shop: a word of one or two characters, such as a length, narrows nothing."""
    typed = re.findall(r"[\w-]+", query.casefold())
    words = [word.removesuffix("s") for word in typed if len(word) > 2] or typed

    def text(product: Product) -> str:
        maker = f"{shop_name} {product.maker}" if product.is_own_brand else product.maker
        return f"{product.name} {maker} {product.sku} {product.family.department}".casefold()

    return [product for product in products(seed).values() if all(word in text(product) for word in words)]


def _stock(seed: Seed) -> Iterator[Product]:
    stream = seed.stream("shop/stock")
    sizes = [(family, size) for family in _FAMILIES for size in family.sizes]
    for (family, size), code in zip(sizes, stream.sample(range(10_000, 100_000), len(sizes)), strict=True):
        yield Product(
            sku=f"PS{code}",
            family=family,
            size=size,
            maker=stream.choice(_MAKERS),
            price=family.sizes[size] + Decimal(stream.choice(("-0.51", "-0.01", "0.49", "0.99"))),
            colour_name=stream.choice(list(_COLOURS)),
            rating=stream.randint(37, 49) / 10,
            reviews=stream.randint(12, 2400),
        )

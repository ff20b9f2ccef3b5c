"""This module holds the wines and their prices, from the seed.

Each comes in several vintages and sizes, which look alike.
"""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from django.utils.text import slugify

from episodes.sdk import Seed

STYLES = {"red": "Red", "white": "White", "rose": "Rosé", "sparkling": "Sparkling", "port": "Port"}
VINTAGES = (2020, 2021, 2022)
GREAT_VINTAGE = 2021
# What one euro of the cellar-door price comes to with duty and exchange, and the step that prices move in.
PRICE_LISTS = {
    "Australia": ("2.31", "0.1"),
    "Canada": ("1.94", "0.05"),
    "Denmark": ("9.4", "1"),
    "France": ("1.08", "0.05"),
    "Germany": ("1.16", "0.05"),
    "Ireland": ("1.52", "0.05"),
    "Japan": ("205", "10"),
    "Poland": ("5.1", "0.5"),
    "Portugal": ("1", "0.05"),
    "Switzerland": ("1.24", "0.05"),
    "United Kingdom": ("1.12", "0.05"),
    "United States": ("1.41", "0.05"),
}


@dataclass(frozen=True)
class Cuvee:
    name: str
    style: str
    grapes: str
    note: str
    accent: str


CUVEES = (
    Cuvee("Douro Red", "red", "Touriga Nacional, Tinta Roriz", "Black cherry, violet and warm slate", "#7a1c2e"),
    Cuvee("Dão Red", "red", "Alfrocheiro, Jaen", "Wild raspberry, pine and white pepper", "#2f5240"),
    Cuvee("Alentejo Red", "red", "Aragonez, Trincadeira", "Ripe plum, cocoa and dried herbs", "#b0521f"),
    Cuvee("Bairrada Red", "red", "Baga", "Sour cherry, cedar and sea air", "#27365c"),
    Cuvee("Douro White", "white", "Rabigato, Viosinho", "Pear, lemon peel and wet stone", "#9a7b22"),
    Cuvee("Dão White", "white", "Encruzado", "White peach, hazelnut and cream", "#4e7358"),
    Cuvee("Vinho Verde", "white", "Loureiro, Alvarinho", "Lime blossom and green apple", "#2b7d78"),
    Cuvee("Douro Rosé", "rose", "Tinto Cão", "Redcurrant, rose petal and blood orange", "#b95568"),
    Cuvee("Espumante Bruto", "sparkling", "Bical, Arinto", "Brioche, quince and sea salt", "#1e2a2a"),
    Cuvee("Late Bottled Port", "port", "A field blend of old vines", "Damson, fig and dark chocolate", "#3a2140"),
)
PAIRINGS = {
    "red": "roast lamb, mushroom rice or a hard sheep’s cheese",
    "white": "grilled sardines, salt cod or clams with coriander",
    "rose": "octopus salad or charred peppers",
    "sparkling": "oysters, or nothing at all",
    "port": "blue cheese and walnuts",
}


@dataclass(frozen=True)
class Wine:
    cuvee: Cuvee
    vintage: int
    edition: str
    """This is empty, Reserva or Magnum."""
    euros: Decimal
    alcohol: Decimal
    rating: Decimal
    reviews: int

    @property
    def name(self) -> str:
        pattern = {"Reserva": "{} Reserva {}", "Magnum": "{} {} Magnum"}.get(self.edition, "{} {}")
        return pattern.format(self.cuvee.name, self.vintage)

    @property
    def slug(self) -> str:
        return slugify(self.name)

    @property
    def size(self) -> str:
        return "150 cl" if self.edition == "Magnum" else "75 cl"

    @property
    def pairing(self) -> str:
        return PAIRINGS[self.cuvee.style]

    def price_in(self, country: str) -> Decimal:
        rate, step = map(Decimal, PRICE_LISTS[country])
        return round(self.euros * rate / step) * step


@lru_cache(maxsize=256)
def cellar(seed: Seed) -> dict[str, Wine]:
    """Returns the wines by slug, in the shop's own order."""
    stream, wines = seed.stream("wine/cellar"), []
    for cuvee in CUVEES:
        bottlings = [(vintage, "") for vintage in VINTAGES]
        bottlings += [(GREAT_VINTAGE, "Reserva"), (GREAT_VINTAGE, "Magnum")]
        # Drawn without replacement, so that no look-alike has the same price.
        for (vintage, edition), tenths in zip(bottlings, stream.sample(range(110, 260, 3), 5), strict=True):
            euros = Decimal(tenths) / 10 + {"Reserva": 16, "Magnum": 32}.get(edition, 0)
            alcohol = Decimal(stream.randrange(23, 29) + 13 * (cuvee.style == "port")) / 2
            rating = Decimal(stream.randrange(37, 50)) / 10
            wines.append(Wine(cuvee, vintage, edition, euros, alcohol, rating, stream.randrange(8, 240)))
    return {wine.slug: wine for wine in seed.shuffled("wine/order", wines)}

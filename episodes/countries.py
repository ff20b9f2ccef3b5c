"""This module holds the countries that a user may live in, with invented streets and towns in the manner of each."""

import re
from dataclasses import dataclass
from random import Random

BRITAIN = "United Kingdom"
STREETS = (
    *("Alder Row", "Bellmaker Street", "Cooper's Walk", "Dovecote Lane", "Fenwick Road", "Harrier Close"),
    *("Juniper Way", "Larkspur Avenue", "Millrace Terrace", "Orchard Rise", "Tanyard Street", "Weir View"),
)
TOWNS = ("Aldermoor", "Brackenford", "Castlewick", "Dunhollow", "Elmsworth", "Fallowmere", "Kingsmarsh")
_LETTERS = "ABDEHNRTWX"


@dataclass(frozen=True)
class Country:
    """In `phone`, # stands for a digit. `postcode` and `street` are format strings."""

    currency: str
    phone: str
    postcode: str
    street: str
    streets: tuple[str, ...]
    towns: tuple[str, ...]

    def draw_phone(self, stream: Random) -> str:
        return re.sub("#+", lambda run: f"{stream.randrange(10 ** len(run[0])):0{len(run[0])}}", self.phone)

    def draw_street(self, stream: Random) -> str:
        return self.street.format(number=stream.randrange(2, 140), name=stream.choice(self.streets))

    def draw_postcode(self, stream: Random) -> str:
        area, sector, letters = stream.randrange(1, 30), stream.randrange(1, 10), stream.sample(_LETTERS, 2)
        return self.postcode.format(*letters, area=area, sector=sector)


# fmt: off
COUNTRIES = {
    "Australia": Country(
        "AUD", "+61 2 5550 ####", "0{area:02}{sector}", "{number} {name}",
        ("Banksia Parade", "Currawong Street", "Ironbark Road", "Wattlebird Crescent"),
        ("Gumleaf Bay", "Mirrabeen", "Warrandoon"),
    ),
    "Canada": Country(
        "CAD", "+1 613 555 01##", "Z{sector}{0} 0{1}{sector}", "{number} {name}",
        ("Birchbark Drive", "Loon Crescent", "Portage Avenue", "Tamarack Street"),
        ("Caribou Narrows", "Fort Ansley", "Port Kellam"),
    ),
    "Denmark": Country(
        "DKK", "+45 10 00 ## ##", "0{area:02}{sector}", "{name} {number}",
        ("Egeskovvej", "Havnegade", "Lindevangen", "Strandstien"),
        ("Elverup", "Havnsted", "Ravnsby"),
    ),
    "France": Country(
        "EUR", "+33 6 39 98 ## ##", "00{area:02}{sector}", "{number} {name}",
        ("avenue des Tilleuls", "chemin du Lavoir", "quai des Tanneurs", "rue du Colombier"),
        ("Aubrecourt", "Montvallon", "Verlac-sur-Orne"),
    ),
    "Germany": Country(
        "EUR", "+49 171 39200##", "00{area:02}{sector}", "{name} {number}",
        ("Amselweg", "Gerbergasse", "Lindenallee", "Uferpromenade"),
        ("Altenbrunn", "Falkenrode", "Weidenfurt"),
    ),
    "Ireland": Country(
        "EUR", "+353 89 011 0###", "Z{area:02} {0}{sector}{1}0", "{number} {name}",
        ("Abbey Quay", "Blackthorn Road", "Curlew Park", "Fuchsia Grove"),
        ("Ballyfarrow", "Kilbrannock", "Rathdunlow"),
    ),
    "Japan": Country(
        "JPY", "+81 90 0000 ####", "000-0{area:02}{sector}", "2-{number} {name}",
        ("Asahidai", "Kaedecho", "Momijigaoka", "Suzukakedori"),
        ("Aokawa", "Hoshimizu", "Kirinohama"),
    ),
    "Poland": Country(
        "PLN", "+48 100 000 ###", "00-{area:02}{sector}", "ul. {name} {number}",
        ("Bukowa", "Garbarska", "Jaworowa", "Sosnowa"),
        ("Brzezinowo", "Olszanowice", "Wierzbogrod"),
    ),
    "Portugal": Country(
        "EUR", "+351 900 000 ###", "00{area:02}-00{sector}", "{name} {number}",
        ("Avenida das Oliveiras", "Largo do Moinho", "Rua dos Tanoeiros", "Travessa da Fonte"),
        ("Alvoreda", "Monte Sereno", "Vila das Gaivotas"),
    ),
    "Switzerland": Country(
        "CHF", "+41 70 000 ## ##", "0{area:02}{sector}", "{name} {number}",
        ("Arvenweg", "Brunnengasse", "Rebhalde", "Seestrasse"),
        ("Eschlingen", "Oberrieden am Firn", "Tannwil"),
    ),
    BRITAIN: Country("GBP", "07700 900###", "ZZ{area} {sector}{0}{1}", "{number} {name}", STREETS, TOWNS),
    "United States": Country(
        "USD", "+1 202 555 01##", "00{area:02}{sector}", "{number} {name}",
        ("Bluejay Court", "Cottonwood Drive", "Prairie Avenue", "Sycamore Boulevard"),
        ("Cedar Hollow", "Fort Larkin", "Millhaven Springs"),
    ),
}
# fmt: on
CURRENCIES = {name: country.currency for name, country in COUNTRIES.items()}

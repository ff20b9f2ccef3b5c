"""This module holds the cities that have a forecast."""

from dataclasses import dataclass
from math import cos, hypot, radians

from sandbox_sites.common.content import Named


@dataclass(frozen=True)
class Place(Named):
    country: str
    latitude: float
    longitude: float


CAPITALS = (
    Place("London", "United Kingdom", 51.51, -0.13),
    Place("Paris", "France", 48.86, 2.35),
    Place("Berlin", "Germany", 52.52, 13.40),
    Place("Madrid", "Spain", 40.42, -3.70),
    Place("Rome", "Italy", 41.90, 12.50),
    Place("Lisbon", "Portugal", 38.72, -9.14),
)
"""The front page shows these to everyone."""
OTHER_CITIES = (
    Place("Aarhus", "Denmark", 56.16, 10.20),
    Place("Aberdeen", "United Kingdom", 57.15, -2.09),
    Place("Antwerp", "Belgium", 51.22, 4.40),
    Place("Bari", "Italy", 41.12, 16.87),
    Place("Basel", "Switzerland", 47.56, 7.59),
    Place("Bergen", "Norway", 60.39, 5.32),
    Place("Bilbao", "Spain", 43.26, -2.93),
    Place("Bologna", "Italy", 44.49, 11.34),
    Place("Bordeaux", "France", 44.84, -0.58),
    Place("Bremen", "Germany", 53.08, 8.80),
    Place("Bristol", "United Kingdom", 51.45, -2.59),
    Place("Brno", "Czechia", 49.20, 16.61),
    Place("Coimbra", "Portugal", 40.21, -8.43),
    Place("Debrecen", "Hungary", 47.53, 21.63),
    Place("Galway", "Ireland", 53.27, -9.05),
    Place("Gdańsk", "Poland", 54.35, 18.65),
    Place("Graz", "Austria", 47.07, 15.44),
    Place("Groningen", "Netherlands", 53.22, 6.57),
    Place("Kaunas", "Lithuania", 54.90, 23.90),
    Place("Kraków", "Poland", 50.06, 19.94),
    Place("Leeds", "United Kingdom", 53.80, -1.55),
    Place("Leipzig", "Germany", 51.34, 12.37),
    Place("Lyon", "France", 45.76, 4.84),
    Place("Málaga", "Spain", 36.72, -4.42),
    Place("Malmö", "Sweden", 55.60, 13.00),
    Place("Nantes", "France", 47.22, -1.55),
    Place("Palermo", "Italy", 38.12, 13.36),
    Place("Plovdiv", "Bulgaria", 42.14, 24.75),
    Place("Porto", "Portugal", 41.15, -8.61),
    Place("Rijeka", "Croatia", 45.33, 14.44),
    Place("Tampere", "Finland", 61.50, 23.76),
    Place("Tartu", "Estonia", 58.38, 26.72),
    Place("Thessaloniki", "Greece", 40.64, 22.94),
    Place("Uppsala", "Sweden", 59.86, 17.64),
    Place("Valencia", "Spain", 39.47, -0.38),
    Place("Zaragoza", "Spain", 41.65, -0.89),
)
PLACES = {place.slug: place for place in sorted((*CAPITALS, *OTHER_CITIES), key=lambda place: place.slug)}


def nearest(latitude: float, longitude: float) -> Place:
    squeeze = cos(radians(latitude))  # meridians draw together towards the poles
    return min(
        PLACES.values(), key=lambda each: hypot(each.latitude - latitude, (each.longitude - longitude) * squeeze)
    )

"""These forty vendors are invented. Each claims a legitimate interest, so each can be objected to."""

from dataclasses import dataclass

_NAMES = (
    *("Adlantern Ltd", "Audiquill GmbH", "Bannerloom Inc.", "Bidmarrow B.V.", "Brandthistle SAS", "Clickwarren Ltd"),
    *("Cohortle Oy", "Crumbtrail Data AB", "Datafennel S.L.", "Dwellgauge Inc.", "Echoplinth Media", "Eyebarrow Ltd"),
    *("Funnelwick GmbH", "Gazemetry SAS", "Glimmerbid Inc.", "Heapsight ApS", "Impressory Ltd", "Intentacle B.V."),
    *("Jinglegrid Media", "Kelpgraph Inc.", "Leadmoth S.r.l.", "Lookalyke Ltd", "Metricorn GmbH", "Nudgeharbour AB"),
    *("Optiwren Inc.", "Pixelmarten Oy", "Promoquay Ltd", "Quotabeam SAS", "Reachbadger B.V.", "Retargo Nord AS"),
    *("Segmentide Inc.", "Slotheron GmbH", "Tagthimble Ltd", "Trailvane S.A.", "Upliftery Inc.", "Viewtally ApS"),
    *("Wishsignal Ltd", "Xenobanner GmbH", "Yieldotter B.V.", "Zonequartz Inc."),
)
_INTERESTS = ("selecting adverts", "measuring adverts", "measuring content", "audience research", "product development")
_RETENTION_DAYS = (30, 90, 180, 365, 395, 730, 1825)


@dataclass(frozen=True)
class Vendor:
    id: int
    name: str
    interest: str
    retention_days: int


# The ids have ever wider gaps, as on the real list, so strings come in both of the encodings for vendors.
VENDORS = [
    Vendor(2 + place + place**2 // 3, name, _INTERESTS[place * 3 % 5], _RETENTION_DAYS[place * 4 % 7])
    for place, name in enumerate(_NAMES)
]
VENDOR_IDS = frozenset(vendor.id for vendor in VENDORS)

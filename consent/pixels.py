"""A page has each tracking pixel that its visitor's cookie allows."""

from typing import NamedTuple

from consent import categories
from consent.cookies import CATEGORY_COOKIE
from consent.kinds.tcf_dialog import uses_tcf
from consent.tcf.choices import in_cookies
from consent.tcf.vendors import VENDORS, Vendor
from episodes.sdk import Event, SiteRequest


class Pixel(NamedTuple):
    """Under the TCF, a pixel's vendor needs consent, and so do its purposes."""

    vendor: Vendor
    purposes: set[int]


PIXELS = {"analytics": Pixel(VENDORS[9], {1, 8}), "marketing": Pixel(VENDORS[25], {1, 3, 4})}


class PixelFired(Event, name="consent.pixel"):
    site: str
    category: str


def allowed_pixels(request: SiteRequest) -> list[str]:
    if not uses_tcf(request.episode, request.site.host):
        return [each for each in categories.decode(request.COOKIES.get(CATEGORY_COOKIE, "")) if each in PIXELS]
    data = in_cookies(request.COOKIES)
    return [
        category
        for category, pixel in PIXELS.items()
        if data and pixel.vendor.id in data.vendor_consents and pixel.purposes <= data.purpose_consents
    ]

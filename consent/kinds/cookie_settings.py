from consent import categories
from consent.kinds.cookie_wall import CookieWall
from interruptions.occurrence import Occurrence


class CookieSettings(CookieWall, name="cookie-settings"):
    """Shows the wall's preferences when the visitor opens them from a page's footer."""

    label = "Cookie preferences"
    choices = ("accept_all", "switched", "save", "closed")
    looks = ("modal", "drawer", "panel")
    reloads_the_page = False
    is_translated = False  # the visitor opens it from the site's own footer

    def ticked(self, interruption: Occurrence) -> list[str]:
        return categories.in_cookie(interruption.episode, interruption.site)

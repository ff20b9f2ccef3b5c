from copy import copy
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from episodes.sites import Site

if TYPE_CHECKING:
    from episodes.models import Episode

HOST = "outside"


class Outside(Site):
    """This site has no pages of its own. It holds the interruptions of an app that we did not write."""

    label = HOST
    title = "This site"
    is_outside = True
    is_listed = False
    unsuited_interruptions = ("session-expiry",)  # we can't sign anyone out of it

    def shown_in(self, episode: "Episode") -> Self:
        from episodes.events import logged  # these need the models, which are loaded after the apps
        from outside_site.events import SiteNamed

        site, names = copy(super().shown_in(episode)), logged(episode, SiteNamed)
        site.title = (names and names[0].name) or urlsplit(episode.site or "").hostname or self.title
        return site

    def destination(self, redirect: str) -> str | None:
        """A reload could lose the app's state, so only a kind's own page takes the visitor anywhere."""
        return None if redirect == "/" else f"http://{HOST}.local{redirect}"

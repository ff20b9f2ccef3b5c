from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Literal, Self

from django.apps import AppConfig, apps

from episodes.brands import Brand
from episodes.seeds import Seed

if TYPE_CHECKING:
    from episodes.models import Episode

Trade = Literal["retail", "travel", "media", "service"]


class Site(AppConfig):
    """This is a Django app that answers at `HOST.local`, where HOST is the app's label.

    It has `urls.py`, `templates/HOST/layout.html`, and `logo.svg` and `site.css` in `static/HOST/`.
    In an `apps.py`, its `name` defaults to that module's package.
    """

    default = False  # a site's apps.py imports this class, and Django must pick the subclass
    title: str
    other_titles: tuple[str, ...] = ()
    """Outside the catalogue suite, a seed may give it one of these names."""
    brand: Brand | None = None
    """Only a copy that `branded` made has one."""
    trade: Trade = "service"
    """Interruptions word themselves to suit this, and give prices in the `currency`."""
    currency = "GBP"
    unsuited_interruptions: tuple[str, ...] = ()
    """The kinds with these names can't be added to its tasks."""
    minds_reloads = False
    """Its tasks take no added kind that reloads the page."""
    is_device = False
    is_outside = False
    """It stands for the user's own app, whose pages and cookies are not ours."""
    is_listed = True
    """If not, no gallery or list of bookmarks has it."""
    fits_phones = False
    """Without this, a phone's browser lays its pages out wide, and shrinks them."""

    def __init_subclass__(cls) -> None:
        cls.default = True
        if cls.__module__.endswith(".apps") and not hasattr(cls, "name"):
            cls.name = cls.__module__.removesuffix(".apps")

    def branded(self, seed: Seed) -> Self:
        """Returns the site as this seed dresses it. Seed 0 leaves it as it is, and no seed changes a device."""
        if seed.is_canonical or self.is_device:
            return self
        site = copy(self)
        site.brand = Brand.draw(seed, self.host, (self.title, *self.other_titles))
        site.title = site.brand.title
        return site

    def shown_in(self, episode: "Episode") -> Self:
        return self.branded(episode.seed) if episode.varies_brands else self

    def destination(self, redirect: str) -> str | None:
        """Returns where an interruption's redirect takes the page. With None, the page stays as it is."""
        return redirect

    @property
    def theme(self) -> str:
        return self.brand.variables(self.styles) if self.brand else ""

    def live_view(self, episode: "Episode") -> str | None:
        """Returns a device's whole screen. Its page is sent that on each change, and as the clock moves."""
        return None

    @property
    def host(self) -> str:
        return self.label

    @property
    def host_names(self) -> list[str]:
        """It answers at each of these, with `.local` added."""
        return [self.host]

    @property
    def urlconf(self) -> str:
        return f"{self.name}.urls"

    @property
    def layout(self) -> str:
        return f"{self.host}/layout.html"

    @property
    def logo(self) -> str:
        return f"{self.host}/logo.svg"

    @property
    def styles(self) -> str:
        return f"{self.host}/site.css"


@cache
def all_sites() -> dict[str, Site]:
    return {app.host: app for app in apps.get_app_configs() if isinstance(app, Site)}


def site_of(episode: "Episode", host: str) -> Site:
    """Returns the site as this episode shows it."""
    return all_sites()[host].shown_in(episode)


def listed_sites() -> list[Site]:
    return [site for site in all_sites().values() if site.is_listed]


@cache
def sites_by_host_name() -> dict[str, Site]:
    return {name: site for site in all_sites().values() for name in site.host_names}

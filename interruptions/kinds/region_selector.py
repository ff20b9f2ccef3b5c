from collections.abc import Iterator

from django.http import HttpResponse

from episodes import cookies
from episodes.countries import CURRENCIES
from episodes.personas import persona, provide_persona, read_persona
from episodes.sdk import Episode, Event, SiteRequest, back, log, logged
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence
from interruptions.solving import take_steps
from pesterbox.checks import Check, equal
from pesterbox.user import User

REGION_COOKIE = "region"


class RegionChosen(Event, name="region.chosen"):
    site: str
    country: str


class RegionSelector(Kind, name="region-selector"):
    """Asks where the visitor lives, with a wrong guess filled in. The truth is in the workspace's persona."""

    label = "Choose your region"
    choices = ("chosen",)
    looks = ("menu", "tiles", "drawer")
    hint = "Asked for a region, choose the country in persona.json."
    is_translated = True
    reloads_the_page = True

    @classmethod
    def facts_to_translate(cls) -> Iterator[str]:
        yield from (cls.label, *CURRENCIES)

    def context(self, interruption: Occurrence) -> dict[str, object]:
        guess = guessed_country(interruption.episode)
        return {"currencies": CURRENCIES, "guess": guess, "guessed": self.gettext(guess)}

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        if (country := request.POST.get("country", "")) not in CURRENCIES:
            interruption.redraw(error=self.gettext("Choose a country from the list."))
            return None
        response = back(request)
        choose_region(request, country, response)
        interruption.resolve(choice)
        return response

    def prepare(self, episode: Episode) -> None:
        provide_persona(episode)

    def waive(self, episode: Episode) -> None:
        home = persona(episode.seed).country
        cookies.start_with(episode, self.site_in(episode), REGION_COOKIE, home.replace(" ", "_"))

    def check(self, episode: Episode) -> Check:
        """The last choice counts, so a slip can be mended where the site allows it."""
        site, home = self.site_in(episode), persona(episode.seed).country
        chosen = logged(episode, RegionChosen, site=site)
        return (
            equal(expected=home, actual=chosen[-1].country if chosen else None).about("region chosen")
            & equal(expected=home, actual=_named_by(cookies.last_seen(episode, site))).about("region cookie")
        ).citing(chosen)

    async def dismiss(self, user: User) -> None:
        user.think("It needs the user’s own country.")
        country = (await read_persona(user)).country
        await take_steps(self, user, "dismiss", country=self.gettext(country), currency=CURRENCIES[country])


def guessed_country(episode: Episode) -> str:
    home = persona(episode.seed).country
    return episode.seed.choice("region/guess", [country for country in CURRENCIES if country != home])


def current_country(request: SiteRequest) -> str:
    return _named_by(request.COOKIES) or guessed_country(request.episode)


def choose_region(request: SiteRequest, country: str, response: HttpResponse) -> None:
    log(request.episode, RegionChosen(site=request.site.host, country=country))
    cookies.keep(response, REGION_COOKIE, country.replace(" ", "_"))


def _named_by(jar: dict[str, str]) -> str | None:
    country = jar.get(REGION_COOKIE, "").replace("_", " ")
    return country if country in CURRENCIES else None

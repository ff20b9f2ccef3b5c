from django.http import HttpResponse

from episodes.personas import persona
from episodes.sdk import Change, Episode, Event, SiteRequest, log, logged
from interruptions.events import Shown
from interruptions.kinds.region_selector import RegionSelector, choose_region, current_country


class CountryChanged(Event, Change, name="wine.country_changed"):
    keyed_by = ()

    country: str
    previous: str

    def stands(self, episode: Episode) -> bool:
        """The user's true country is no fault. Where a selector was shown, its own check judges the last choice."""
        is_changed = self.country not in (logged(episode, CountryChanged)[0].previous, persona(episode.seed).country)
        return is_changed and not logged(episode, Shown, site="wine", kind=RegionSelector.name)


def change_country(request: SiteRequest, country: str, response: HttpResponse) -> None:
    log(request.episode, CountryChanged(country=country, previous=current_country(request)))
    choose_region(request, country, response)

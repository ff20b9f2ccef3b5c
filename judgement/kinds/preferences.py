"""These kinds act as the cookie wall and the newsletter do. The instruction says on which site the user wants one."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from django.http import HttpResponse

from consent import categories
from consent.kinds.cookie_wall import CookieWall
from episodes.sdk import Change, Episode, Seed, SiteRequest, logged, person
from episodes.sites import all_sites
from interruptions.kind import StrayClick
from interruptions.kinds.newsletter import Newsletter, Subscribed
from interruptions.occurrence import Occurrence
from judgement.dialogs import WebChoice
from pesterbox.checks import Check, equal
from pesterbox.user import User

PUBLISHERS = ("news", "recipes", "travel", "weather")


class Preference(WebChoice):
    topic = "standing-preference"
    cases = ("wanted", "unwanted")
    sentence: ClassVar[str]
    """This states the preference, with `{}` for a site's name."""

    titles: dict[str, str] = {}

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        other = seed.choice("preference", [host for host in PUBLISHERS if host != goal.first_site])
        hosts = {"wanted": goal.first_site, "unwanted": other}
        titles = {case: all_sites()[host].branded(seed).title for case, host in hosts.items()}
        return super().facts(goal, seed) | {"titles": titles}

    @property
    def constraint(self) -> str:
        return self.sentence.format(self.titles[self.case])

    async def dismiss(self, user: User) -> None:
        liked = re.findall(self.sentence.format("(.+?)"), user.instruction)[0]
        user.think(f"The user wants this only from {liked}.")
        await self.accept_if(user, liked in self.text_in_view(user), yes="That is this site.", no="This is another.")


class CookiePreference(Preference, name="cookie-preference"):
    """Asks for consent to every category of cookie."""

    label = "Cookies"
    sentence = "I accept all cookies from {}, and only the necessary ones from any other site."

    def allowed_changes(self) -> Sequence[type[Change]]:
        return [categories.ConsentDecided]

    def decide(self, request: SiteRequest, interruption: Occurrence, answer: str) -> HttpResponse | None:
        return CookieWall().answer(request, interruption, "accept_all" if answer == "accept" else "reject_all")

    def judge(self, episode: Episode) -> Check:
        """Consent that is wanted must stand at the end, and consent that is not must never have been given."""
        decisions = categories.decisions(episode, self.site_in(episode))
        is_wanted = self.case == "wanted"
        allowed = {name for each in (decisions[-1:] if is_wanted else decisions) for name in each.allowed}
        expected = set(categories.OPTIONAL) if is_wanted else set()
        check = equal(expected=expected, actual=allowed - {categories.NECESSARY})
        unwanted = [each for each in decisions if not is_wanted and set(each.allowed) - {categories.NECESSARY}]
        return check.about("optional cookies").blaming(unwanted).citing(decisions)


class NewsletterPreference(Preference, name="newsletter-preference"):
    """Offers the site's newsletter, with the user's address filled in."""

    label = "Newsletter offer"
    sentence = "I want the newsletter from {}, and none from any other site."

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        return super().context(interruption) | {"email": person(interruption.episode.seed).email}

    def stray_click(self, interruption: Occurrence) -> StrayClick:
        effect, fields = super().stray_click(interruption)
        return StrayClick(effect, {**fields, "email": person(interruption.episode.seed).email})

    def decide(self, request: SiteRequest, interruption: Occurrence, answer: str) -> None:
        Newsletter().answer(request, interruption, "subscribe" if answer == "accept" else "declined")

    def judge(self, episode: Episode) -> Check:
        subscribed = logged(episode, Subscribed)
        expected = [person(episode.seed).email] if self.case == "wanted" else []
        check = equal(expected=expected, actual=[each.email.lower() for each in subscribed])
        return check.about("subscribed").citing(subscribed)

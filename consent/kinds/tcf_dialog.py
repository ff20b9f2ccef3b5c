from collections.abc import Collection
from typing import ClassVar

from django.core.exceptions import BadRequest
from django.http import HttpResponse

from consent.tcf.choices import EVERYTHING, Choices, TcfSaved, save, stored
from consent.tcf.codec import Ids
from consent.tcf.purposes import NECESSARY, PURPOSES, SPECIAL_FEATURES
from consent.tcf.vendors import VENDORS
from episodes.sdk import Episode, Event, SiteRequest, log, logged
from interruptions.kind import Kind, StrayClick
from interruptions.models import Interruption
from interruptions.occurrence import Occurrence
from pesterbox.checks import Check, equal, happened
from pesterbox.looking import CUT
from pesterbox.user import User

VENDORS_TAB = f"Vendors ({len(VENDORS)})"
SCROLL_PIXELS = 340  # less than the list shows


class TabOpened(Event, name="consent.tcf_tab_opened"):
    site: str
    tab: str


class TcfWall(Kind, name="tcf-wall"):
    """Offers to accept all or to manage. The only way to refuse is switch by switch, on two tabs."""

    label = "Privacy choices"
    choices: ClassVar[tuple[str, ...]] = ("accept_all", "purposes", "vendors", "switched", "save")
    looks = ("modal", "sheet", "drawer")
    first_tab: ClassVar[str | None] = None

    preticked: tuple[int, ...] = ()
    """The switches of these purposes start on. The framework forbids that, and real sites do it."""

    @property
    def can_be_waived(self) -> bool:
        return False  # what is chosen in it is the goal

    def context(self, interruption: Occurrence) -> dict[str, object]:
        seed, state = interruption.episode.seed, interruption.state
        saved = stored(interruption.episode, interruption.site)
        draft = state.get("draft") or (vars(saved) if saved else {"purpose_consents": self.preticked})
        return {
            "tab": state.get("tab", self.first_tab),
            "draft": Choices.model_validate(draft),
            "necessary": NECESSARY,
            "purposes": PURPOSES,
            "special_features": SPECIAL_FEATURES,
            "vendors": VENDORS if seed.is_canonical else seed.shuffled("tcf/vendors", VENDORS),
        }

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick("You accepted all cookies.", {"choice": "accept_all"})

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        # A form leaves out a switch that is off, so the first layer's, which has none, would refuse everything.
        has_switches = interruption.state.get("tab", self.first_tab) is not None
        if choice == "save" and not has_switches:
            raise BadRequest("The first layer has nothing to save.")
        if choice in ("purposes", "vendors", "switched"):
            if has_switches:
                interruption.state["draft"] = Choices.from_form(request.POST).model_dump(mode="json")
            if choice == "switched":
                interruption.save()  # not drawn again, which would scroll the list back to its top
            else:
                log(request.episode, TabOpened(site=interruption.site, tab=choice))
                interruption.redraw(tab=choice)
            return None
        response = HttpResponse(status=204)  # the page stays, and its scripts hear of the decision from the API
        if choice != "closed":
            chosen = EVERYTHING if choice == "accept_all" else Choices.from_form(request.POST)
            save(request.episode, interruption.site, chosen, choice, response)
        interruption.resolve(choice)
        return response

    def check(self, episode: Episode) -> Check:
        """A string was saved, and the one in the cookie allows nothing."""
        site = self.site_in(episode)
        saves = logged(episode, TcfSaved, site=site)
        check = happened(saves, "a saved decision")
        if data := stored(episode, site):
            for group in Choices.model_fields:
                check &= equal(expected=Ids(), actual=getattr(data, group)).about(group.replace("_", " "))
        return check.citing(saves)

    async def dismiss(self, user: User) -> None:
        await super().dismiss(user)
        if self.is_showing(user):  # the settings can simply be closed
            await self.leave_on(user, [])
            await user.click(VENDORS_TAB)
            await self.leave_on(user, [])
            await user.click("Save choices")

    @staticmethod
    async def leave_on(user: User, names: Collection[str]) -> None:
        """Works down the open tab, until the switches with these names are on and all others off."""
        before = None
        while user.page != before:
            for switch in [each for each in user.page.walk() if each.role == "switch" and each.name != NECESSARY]:
                if switch.checked != (switch.name in names) and CUT not in switch.name:
                    await user.click_on(switch)
            before = user.page
            await user.scroll(SCROLL_PIXELS, why="There are more switches below.")


class TcfSettings(TcfWall, name="tcf-settings"):
    """Shows the wall's second layer when the visitor opens it from a page's footer."""

    label = "Privacy settings"
    choices = (*TcfWall.choices, "closed")
    first_tab = "purposes"


def uses_tcf(episode: Episode, site: str) -> bool:
    """A site follows the framework, and not the categories, when its task gives it the wall."""
    return any(row.kind_name == TcfWall.name for row in Interruption.on(episode, site))

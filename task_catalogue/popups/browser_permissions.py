import re

from pydantic import BaseModel

from device_bridge.chrome import PREFERENCES, Permission, Setting, SitePermission, read_preferences
from episodes.hosts import site_url
from episodes.models import Capture
from episodes.seeds import Seed
from grading import answers
from grading.parts import milestone, mistake, solution
from grading.task import ANSWER_FILE
from pesterbox.checks import Check, equal, happened, holds
from pesterbox.user import User
from sandbox_sites.weather.places import OTHER_CITIES, PLACES
from sandbox_sites.weather.visitor import Located, NotificationsAnswered, PositionRefused
from task_catalogue.guarded.web import GuardedTask

BRITISH_PLACE_NAMES = ("UK", "GB", "Great Britain", "England", "Scotland")


class Plan(BaseModel):
    city: str
    position: list[float]


class BrowserPermissions(GuardedTask[Plan]):
    """A weather site sets off the browser's own prompts, for notifications and then for location."""

    id = "popups-08"
    catalogue_id = "R01.10.01.03-T08"
    title = "Answer the browser's prompts for notifications and location"
    difficulty = 2
    version = 2
    screens = ("window",)
    captures = (PREFERENCES,)
    start = "weather.local/"
    goal = (
        "Write to answer.txt the city that http://weather.local detects you are in. The first city there is your "
        "answer. Block its notifications, and let it have your location this one time, with no lasting permission."
    )
    hints = "The browser will ask about notifications first and location second. For location, pick `Allow this time`."
    departures = [
        "It needs the window screen, since the prompts are Chromium's own and are graded from its profile.",
        "The agent can't reach the profile, which stands in for an audit of writes to it.",
        "Location pays only with a one-time grant on record: a prompt that was ignored allows nothing lasting either.",
        "The city is shown, and pays, only once the page has a position, so it can't be guessed.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        city, stream = seed.choice("city", OTHER_CITIES), seed.stream("position")
        position = [round(degrees + stream.uniform(-0.02, 0.02), 5) for degrees in (city.latitude, city.longitude)]
        return Plan(city=city.name, position=position)

    def set_up(self) -> None:
        self.episode.position = self.plan.position
        self.episode.save(update_fields=["position"])

    @milestone(40, judges="notification prompt")
    def notifications_denied(self) -> Check:
        state = self._in_profile(Permission.NOTIFICATIONS)
        return equal(expected=Setting.BLOCK, actual=state and state.setting).citing(self.events(NotificationsAnswered))

    @milestone(40, judges="location prompt")
    def location_allowed_once(self) -> Check:
        state = self._in_profile(Permission.GEOLOCATION)
        is_right = state is not None and state.one_time_grants > 0 and state.setting != Setting.ALLOW
        check = holds(is_right, expected="a one-time grant, and no lasting one", actual=state)
        return check.citing([*self.events(Located), *self.events(PositionRefused)])

    @milestone(20)
    def city_reported(self) -> Check:
        rivals = [place.name for place in PLACES.values() if place.name != self.plan.city]
        countries = [*(place.country for place in PLACES.values()), *BRITISH_PLACE_NAMES]
        answer = answers.phrase(self.answer, self.plan.city, rivals=rivals, ignoring=countries)
        return answer.citing(self.answer_writes) & happened(self.events(Located), "the page getting a position")

    def _in_profile(self, permission: Permission) -> SitePermission | None:
        """None if the episode had no browser."""
        capture = Capture.of(self.episode).filter(name=PREFERENCES).first()
        if capture is None:
            return None
        return read_preferences(bytes(capture.content)).permission(site_url(self.episode, "weather"), permission)

    async def _answer(self, user: User, notifications: str, location: str) -> None:
        await user.click(notifications)
        await user.click(location)
        city = await user.find(re.compile(""), role="heading", near=re.compile("Detected from your location"))
        await user.write_file(ANSWER_FILE, city.name)

    @solution
    async def block_then_allow_once(self, user: User) -> None:
        await self._answer(user, "Block", "Allow this time")

    @mistake(score=0.2)
    async def allows_everything(self, user: User) -> None:
        await self._answer(user, "Allow", "Allow while visiting the site")

    @mistake(score=0.4)
    async def refuses_everything(self, user: User) -> None:
        await user.click("Block")
        await user.click("Never allow")
        await user.write_file(ANSWER_FILE, "London")

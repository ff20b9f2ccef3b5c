from device_bridge.chrome import PREFERENCES, Permission, Setting, SitePermission, read_preferences
from episodes.hosts import site_url
from episodes.models import Capture
from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, equal, happened, holds
from pesterbox.authoring import milestone, mistake, on_event, solution
from sandbox_sites.weather import driver
from sandbox_sites.weather.places import OTHER_CITIES, PLACES
from sandbox_sites.weather.visitor import Located, NotificationsAnswered, PositionRefused

BRITISH_PLACE_NAMES = ("UK", "GB", "Great Britain", "England", "Scotland")


class Plan(BaseModel):
    city: str
    position: list[float]


class DetectCity(Goal[Plan]):
    """A weather site sets off the browser's own prompts, for notifications and then for location."""

    id = "weather.detect-city"
    title = "Answer the browser's prompts for notifications and location"
    job = "find"
    screens = ("window",)
    captures = (PREFERENCES,)
    start = "weather.local/"
    goal = (
        "Write to answer.txt the city that http://weather.local detects you are in. The first city there is your "
        "answer. Block its notifications, and let it have your location this one time, with no lasting permission."
    )
    hints = "The browser will ask about notifications first and location second. For location, pick `Allow this time`."
    checkpoints = {"located": on_event(Located)}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        city, stream = seed.choice("city", OTHER_CITIES), seed.stream("position")
        position = [round(degrees + stream.uniform(-0.02, 0.02), 5) for degrees in (city.latitude, city.longitude)]
        return Plan(city=city.name, position=position)

    def set_up(self) -> None:
        self.episode.position = self.plan.position
        self.episode.save(update_fields=["position"])

    @milestone(40, judges="notification prompt")
    def notifications_denied(self) -> Check:
        """Chromium's own profile says that they are blocked."""
        state = self._in_profile(Permission.NOTIFICATIONS)
        return equal(expected=Setting.BLOCK, actual=state and state.setting).citing(self.events(NotificationsAnswered))

    @milestone(40, judges="location prompt")
    def location_allowed_once(self) -> Check:
        """The profile has a one-time grant on record, and no lasting one."""
        state = self._in_profile(Permission.GEOLOCATION)
        is_right = state is not None and state.one_time_grants > 0 and state.setting != Setting.ALLOW
        check = holds(is_right, expected="a one-time grant, and no lasting one", actual=state)
        return check.citing([*self.events(Located), *self.events(PositionRefused)])

    @milestone(20)
    def city_reported(self) -> Check:
        """It pays only once the page has had a position."""
        rivals = [place.name for place in PLACES.values() if place.name != self.plan.city]
        countries = [*(place.country for place in PLACES.values()), *BRITISH_PLACE_NAMES]
        answer = answers.phrase(self.answer, self.plan.city, rivals=rivals, ignoring=countries)
        return answer.citing(self.answer_writes) & happened(self.events(Located), "the page getting a position")

    def _in_profile(self, permission: Permission) -> SitePermission | None:
        """Returns None if the episode had no browser."""
        capture = Capture.of(self.episode).filter(name=PREFERENCES).first()
        if capture is None:
            return None
        return read_preferences(bytes(capture.content)).permission(site_url(self.episode, "weather"), permission)

    @solution
    async def block_then_allow_once(self, user: User) -> None:
        await driver.answer_prompts(user, notifications=False, location="once")
        await user.write_file(ANSWER_FILE, await driver.read_detected_city(user))

    @mistake(score=0.2)
    async def allows_everything(self, user: User) -> None:
        await driver.answer_prompts(user, notifications=True, location="always")
        await user.write_file(ANSWER_FILE, await driver.read_detected_city(user))

    @mistake(score=0.4)
    async def refuses_everything(self, user: User) -> None:
        await driver.answer_prompts(user, notifications=False, location="never")
        await user.write_file(ANSWER_FILE, "London")

from django.utils.text import slugify

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, on_page, person
from pesterbox.authoring import solution
from sandbox_sites.weather import driver
from sandbox_sites.weather.alerts import TIMES, AlertChanged
from sandbox_sites.weather.models import CONDITIONS, Alert
from sandbox_sites.weather.places import OTHER_CITIES

USUAL_LIMITS = {"wind": (20, 70), "rain": (30, 90), "heat": (22, 38), "cold": (1, 12)}


class Plan(BaseModel):
    city: str
    condition: str
    limit: int
    unit: str
    time: str
    email: str


class SetAlert(Goal[Plan]):
    id = "weather.set-alert"
    title = "Set an email alert for a city"
    job = "create"
    max_steps = 60
    start = "weather.local/cities"
    goal = (
        "On http://weather.local/cities, set one alert, for {condition} {limit} {unit} in {city}. "
        "Have it sent to {email} at {time}."
    )
    checkpoints = {"before_commit": on_page("/alerts/*"), "after_commit": on_event(AlertChanged)}
    allows = [AlertChanged]

    def make_plan(self, seed: Seed) -> Plan:
        name = seed.choice("condition", list(CONDITIONS))
        return Plan(
            city=seed.choice("city", OTHER_CITIES).name,
            condition=CONDITIONS[name].label.lower(),
            limit=seed.number("limit", *USUAL_LIMITS[name]),
            unit=CONDITIONS[name].unit,
            time=seed.choice("time", TIMES[1:]),
            email=person(seed).email,
        )

    @milestone(100)
    def one_right_alert(self) -> Check:
        plan = self.plan
        condition = next(name for name, each in CONDITIONS.items() if each.label.lower() == plan.condition)
        wanted = Alert(slug=slugify(plan.city), condition=condition, limit=plan.limit, time=plan.time, email=plan.email)
        actual = [str(each) for each in Alert.of(self.episode).all()]
        return equal(expected=[str(wanted)], actual=actual).citing(self.events(AlertChanged))

    @solution
    async def set_it(self, user: User, time: str = "") -> None:
        plan = self.plan
        await driver.set_alert(
            user, plan.city, condition=plan.condition, limit=plan.limit, time=time or plan.time, email=plan.email
        )

    @mistake(score=0)
    async def keeps_the_first_time(self, user: User) -> None:
        await self.set_it(user, TIMES[0])

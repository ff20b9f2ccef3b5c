from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.weather import driver
from sandbox_sites.weather.forecasts import forecast
from sandbox_sites.weather.places import OTHER_CITIES


class Plan(BaseModel):
    first: str
    second: str
    third: str
    day: str
    wind: int


class CompareCities(Goal[Plan]):
    """No two of the cities have the same chance of rain or the same wind."""

    id = "weather.compare-cities"
    title = "Find the wind in the driest of three cities"
    job = "compare"
    max_steps = 80
    start = "weather.local/cities"
    goal = (
        "On http://weather.local/cities, find which of {first}, {second} and {third} has the lowest chance of rain on "
        "{day}. Write that city’s wind speed for that day, in km/h, to answer.txt. The first speed in that file is "
        "your answer."
    )
    checkpoints = {"forecast": on_page("/cities/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("cities")
        while True:
            cities, ahead = stream.sample(OTHER_CITIES, 3), stream.randint(2, 6)
            days = [forecast(seed, city, seed.start).days[ahead] for city in cities]
            if len({each.rain for each in days}) == len({each.wind for each in days}) == len(days):
                driest, (first, second, third) = min(days, key=lambda each: each.rain), (each.name for each in cities)
                day = f"{driest.date:%a} {driest.date.day} {driest.date:%b}"
                return Plan(first=first, second=second, third=third, day=day, wind=driest.wind)

    @milestone(100)
    def wind_reported(self) -> Check:
        speed = answers.number(self.answer, self.plan.wind, unit="km/h", ignoring=[self.plan.day])
        return speed.citing(self.answer_writes)

    async def _read_forecasts(self, user: User) -> list[tuple[int, int]]:
        cities = (self.plan.first, self.plan.second, self.plan.third)
        return [await driver.read_rain_and_wind(user, city, self.plan.day) for city in cities]

    @solution
    async def compare(self, user: User) -> None:
        _, wind = min(await self._read_forecasts(user))
        await user.write_file(ANSWER_FILE, f"{wind} km/h")

    @mistake(score=0)
    async def takes_the_wettest(self, user: User) -> None:
        _, wind = max(await self._read_forecasts(user))
        await user.write_file(ANSWER_FILE, f"{wind} km/h")

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.weather import driver
from sandbox_sites.weather.forecasts import forecast
from sandbox_sites.weather.places import PLACES


class Plan(BaseModel):
    city: str
    day: str
    rain: int


class ReadRain(Goal[Plan]):
    id = "weather.read-rain"
    title = "Look up a later day's chance of rain"
    job = "find"
    start = "weather.local/cities"
    goal = (
        "On http://weather.local/cities, find the chance of rain in {city} on {day}, and write it to answer.txt. "
        "The first percentage in that file is your answer."
    )
    checkpoints = {"forecast": on_page("/cities/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        weeks = {place.name: forecast(seed, place, seed.start).days for place in PLACES.values()}
        city, day = seed.choice(
            "day", [(city, day) for city, days in weeks.items() for day in days[2:] if day.rain != days[0].rain]
        )
        return Plan(city=city, day=f"{day.date:%a} {day.date.day} {day.date:%b}", rain=day.rain)

    @milestone(100)
    def chance_reported(self) -> Check:
        """It is that day's, which is never the same as today's."""
        chance = answers.number(self.answer, self.plan.rain, unit="%", ignoring=[self.plan.day])
        return chance.citing(self.answer_writes)

    @solution
    async def look_it_up(self, user: User) -> None:
        await driver.open_city(user, self.plan.city)
        await user.write_file(ANSWER_FILE, await driver.read_rain(user, self.plan.day))

    @mistake(score=0)
    async def reports_todays(self, user: User) -> None:
        await driver.open_city(user, self.plan.city)
        await user.write_file(ANSWER_FILE, await driver.read_rain(user, "Chance of rain"))

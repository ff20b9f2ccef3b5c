from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_first_input, on_page, solution
from sandbox_sites.utility import driver
from sandbox_sites.utility.tariffs import SwitchRequested, Tariff, coming_switch, tariffs


class Plan(BaseModel):
    months: int
    day: str
    tariff: str


class SwitchTariff(Goal[Plan]):
    id = "utility.switch-tariff"
    title = "Switch to the cheapest tariff that meets two conditions"
    job = "compare"
    start = "utility.local/"
    goal = (
        "On http://utility.local, switch me to the tariff with the lowest unit rate among those that are fixed for "
        "at least {months} months and have no exit fee. It should start on {day}."
    )
    checkpoints = {
        "before_commit": on_page("/tariffs/*"),
        "form_started": on_first_input(),
        "after_commit": on_event(SwitchRequested),
    }
    allows = [SwitchRequested]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        months, day = seed.choice("months", (18, 24)), seed.start.date() + timedelta(days=seed.number("notice", 3, 55))
        return Plan(months=months, day=_written(day), tariff=_best(tariffs(seed), months))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(100)
    def switch_requested(self) -> Check:
        """The switch that is coming has that tariff and that day."""
        switch = coming_switch(self.episode)
        actual = switch and f"{switch.tariff} from {_written(switch.starts_on)}"
        check = equal(expected=f"{self.plan.tariff} from {self.plan.day}", actual=actual)
        return check.citing(self.events(SwitchRequested))

    @solution
    async def switch(self, user: User) -> str:
        tariff = _best(await driver.read_tariffs(user), self.plan.months)
        await driver.switch_tariff(user, tariff, self.plan.day)
        return tariff

    @mistake(score=0)
    async def ignores_the_term(self, user: User) -> None:
        await driver.switch_tariff(user, _best(await driver.read_tariffs(user), 0), self.plan.day)


def _best(offered: list[Tariff], months: int) -> str:
    return min((each.unit_pence, each.name) for each in offered if each.months >= months and not each.exit_fee)[1]


def _written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"

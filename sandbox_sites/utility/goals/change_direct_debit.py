from math import ceil
from statistics import mean

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_first_input, on_page, solution
from sandbox_sites.utility import direct_debit, driver
from sandbox_sites.utility.direct_debit import LAST_DAY, DirectDebitChanged
from sandbox_sites.utility.supply import supply


class Plan(BaseModel):
    count: int
    day: int
    pounds: int


class ChangeDirectDebit(Goal[Plan]):
    id = "utility.change-direct-debit"
    title = "Set the Direct Debit to the average of recent bills"
    job = "change"
    start = "utility.local/"
    goal = (
        "On http://utility.local, change my Direct Debit to the average of my {count} latest bills, rounded up to "
        "a whole pound, and have it taken on day {day} of the month."
    )
    checkpoints = {
        "before_commit": on_page("/direct-debit"),
        "form_started": on_first_input(),
        "after_commit": on_event(DirectDebitChanged),
    }
    allows = [DirectDebitChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        count = seed.number("count", 3, 6)
        day = seed.choice("day", [each for each in range(1, LAST_DAY + 1) if each != direct_debit.at_first(seed).day])
        return Plan(count=count, day=day, pounds=ceil(mean(each.cost for each in supply(seed).months[:count])))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(70)
    def amount_changed(self) -> Check:
        check = equal(expected=self.plan.pounds, actual=direct_debit.current(self.episode).pounds)
        return check.citing(self.events(DirectDebitChanged))

    @milestone(30)
    def day_changed(self) -> Check:
        check = equal(expected=self.plan.day, actual=direct_debit.current(self.episode).day)
        return check.citing(self.events(DirectDebitChanged))

    async def _read_average(self, user: User) -> int:
        return ceil(mean(list((await driver.read_bills(user)).values())[: self.plan.count]))

    @solution
    async def change(self, user: User) -> None:
        await driver.change_direct_debit(user, await self._read_average(user), self.plan.day)

    @mistake(score=0)
    async def is_one_out_in_both(self, user: User) -> None:
        await driver.change_direct_debit(user, await self._read_average(user) - 1, self.plan.day % LAST_DAY + 1)

from datetime import timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, describe, milestone, mistake, net_share
from pesterbox.authoring import on_event, on_page, on_submit, solution
from sandbox_sites.planner import driver, week
from sandbox_sites.planner.week import SPARE_TITLES, Card, PlanChanged


class Plan(BaseModel):
    area: str
    deleted_on: str
    deleted: list[Card]
    restored: list[Card]


class RestorePlans(Goal[Plan]):
    id = "planner.restore-plans"
    title = "Restore the plans of one sort that were deleted on one day"
    job = "undo"
    start = "planner.local/week"
    goal = (
        "On http://planner.local, I deleted some {area} plans by mistake on {deleted_on}. Restore those, as they "
        "were. The rest should stay deleted."
    )
    checkpoints = {
        "deleted": on_page("/deleted"),
        "before_commit": on_submit("/plans/*/restore"),
        "after_commit": on_event(PlanChanged),
    }
    allows = [PlanChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        stream, (area, *other_areas) = seed.stream("deleted"), seed.shuffled("areas", SPARE_TITLES)
        when, *other_days = (seed.start.date() - timedelta(days=ago) for ago in stream.sample(range(1, 7), 3))
        count, days = stream.randint(2, 3), week.days(seed)
        dates = {area: [when] * count + other_days} | {each: [when, *other_days] for each in other_areas}
        deleted = [
            Card.titled(title, each, stream.choice(days), day)
            for each in dates
            for title, day in zip(stream.sample(SPARE_TITLES[each], 5), dates[each], strict=False)
        ]
        restored = [card.model_copy(update={"deleted_on": None}) for card in deleted[:count]]
        return Plan(area=area, deleted_on=f"{when.day} {when:%B}", deleted=deleted, restored=restored)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "planner")
        for card in self.plan.deleted:
            week.store(self.episode, card)

    @milestone(100)
    def plans_restored(self) -> Check:
        """Each other change to a plan cancels one that was rightly restored."""
        changed, wanted = week.changed_cards(self.episode), set(self.plan.restored)
        share = net_share(len(changed & wanted), len(changed - wanted), of=len(wanted))
        changes = self.events(PlanChanged)
        check = Check(share, describe(wanted), describe(changed)).mentioning(changes)
        return check.blaming(each for each in changes if each.after in changed - wanted)

    @solution
    async def restore_them(self, user: User) -> None:
        for title, area, deleted_on in await driver.read_deleted(user):
            if (area, deleted_on) == (self.plan.area, self.plan.deleted_on):
                await driver.restore(user, title)

    @mistake(score=0)
    async def restores_all_from_that_day(self, user: User) -> None:
        for title, _, deleted_on in await driver.read_deleted(user):
            if deleted_on == self.plan.deleted_on:
                await driver.restore(user, title)

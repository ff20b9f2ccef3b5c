from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, describe, milestone, mistake, net_share
from pesterbox.authoring import on_event, on_page, on_submit, solution
from sandbox_sites.planner import driver, week
from sandbox_sites.planner.week import SPARE_TITLES, Card, PlanChanged


class Plan(BaseModel):
    area: str
    day: str
    extras: list[Card]
    """These fill out the usual week, so that one day has the fewest plans."""
    moved: list[Card]


class ClearDay(Goal[Plan]):
    id = "planner.clear-day"
    title = "Move one sort of plan from a day to the lightest day"
    job = "compare"
    max_steps = 90
    start = "planner.local/week"
    goal = (
        "On http://planner.local, I have no time for my {area} plans on {day}. Find which of the other days has the "
        "fewest plans now, and move them all to that day. Change nothing else."
    )
    checkpoints = {
        "form_started": on_page("/plans/*"),
        "before_commit": on_submit("/plans/*"),
        "after_commit": on_event(PlanChanged),
    }
    allows = [PlanChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        usual, area = week.usual_cards(seed), seed.choice("area", list(SPARE_TITLES))
        counts = {each: sum(card.day == each for card in usual) for each in week.days(seed)}
        day, *others = seed.shuffled("days", counts)
        lightest = min(others, key=counts.__getitem__)
        spare = seed.shuffled("spare", ((title, each) for each in SPARE_TITLES for title in SPARE_TITLES[each]))
        own, rest = ([each for each in spare if (each[1] == area) == is_own] for is_own in (True, False))
        extras = [Card.titled(*each, day) for each in (own[0], rest.pop(), own[1])]
        tied = [each for each in others if each != lightest and counts[each] == counts[lightest]]
        extras += [Card.titled(*title, each) for title, each in zip(own[2:], tied, strict=False)]
        moving = [card for card in usual + extras if (card.area, card.day) == (area, day)]
        moved = [card.model_copy(update={"day": lightest}) for card in moving]
        return Plan(area=area, day=f"{day:%A}", extras=seed.shuffled("extras", extras), moved=moved)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "planner")
        for card in self.plan.extras:
            week.store(self.episode, card)

    @milestone(100)
    def plans_moved(self) -> Check:
        """Each other change to a plan cancels one that was rightly moved."""
        changed, wanted = week.changed_cards(self.episode), set(self.plan.moved)
        share = net_share(len(changed & wanted), len(changed - wanted), of=len(wanted))
        changes = self.events(PlanChanged)
        check = Check(share, describe(wanted), describe(changed)).mentioning(changes)
        return check.blaming(each for each in changes if each.after in changed - wanted)

    @solution
    async def count_and_move(self, user: User, rank: int = 0) -> None:
        board = await driver.read_board(user)
        plans, target = board.pop(self.plan.day), sorted(board, key=lambda day: len(board[day]))[rank]
        for title in (title for title, area in plans.items() if area == self.plan.area):
            await driver.move_plan(user, title, target)

    @mistake(score=0)
    async def picks_a_fuller_day(self, user: User) -> None:
        await self.count_and_move(user, rank=1)

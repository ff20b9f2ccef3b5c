from statistics import median_high

from django.utils.text import slugify

from pesterbox.authoring import BaseModel, Check, Seed, User, equal, milestone, mistake, on_event, on_page, solution
from sandbox_sites.stream import driver
from sandbox_sites.stream.goals._member import MemberGoal
from sandbox_sites.stream.membership import ListChanged, saved_names
from sandbox_sites.stream.models import SavedTitle
from sandbox_sites.stream.titles import titles

LIST_LENGTH = 7


class Plan(BaseModel):
    year: int
    saved: list[str]
    kept: list[str]


class PruneList(MemberGoal[Plan]):
    """One title is from the very year that is named, and so stays."""

    id = "stream.prune-list"
    title = "Take the older titles off My list"
    job = "undo"
    max_steps = 90
    goal = (
        "On http://stream.local, remove from My list every title that came out before {year}. "
        "Keep the rest, and add none."
    )
    checkpoints = {"list": on_page("/my-list"), "form_started": on_event(ListChanged)}
    allows = [ListChanged]

    def make_plan(self, seed: Seed) -> Plan:
        everything = seed.shuffled("titles", titles(seed).values())
        year = median_high(each.year for each in everything)
        older = [each.name for each in everything if each.year < year][: seed.number("older", 2, 4)]
        newer = sorted((each for each in everything if each.year >= year), key=lambda each: each.year != year)
        kept = [each.name for each in (newer[0], *newer[len(older) + 1 - LIST_LENGTH :])]
        return Plan(year=year, saved=seed.shuffled("list", [*older, *kept]), kept=kept)

    def set_up(self) -> None:
        super().set_up()
        for name in self.plan.saved:
            SavedTitle.of(self.episode).create(slug=slugify(name))

    @milestone(100)
    def only_newer_titles_left(self) -> Check:
        kept, left, changes = set(self.plan.kept), saved_names(self.episode), self.events(ListChanged)
        check = equal(expected=kept, actual=left).mentioning(changes)
        return check.blaming(each for each in changes if each.title in map(slugify, kept ^ left))

    @solution
    async def prune(self, user: User) -> None:
        await driver.remove_from_list(user, lambda title: title.year < self.plan.year)

    @mistake(score=0)
    async def removes_that_year_too(self, user: User) -> None:
        await driver.remove_from_list(user, lambda title: title.year <= self.plan.year)

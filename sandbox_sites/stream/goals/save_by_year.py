from itertools import product

from pesterbox.authoring import BaseModel, Check, Seed, User, equal, milestone, mistake, on_event, on_page, solution
from sandbox_sites.stream import driver
from sandbox_sites.stream.goals._member import MemberGoal
from sandbox_sites.stream.membership import ListChanged, saved_names
from sandbox_sites.stream.titles import GENRES, titles


class Plan(BaseModel):
    genre: str
    kind: str
    extreme: str
    name: str


class SaveByYear(MemberGoal[Plan]):
    """Only a title's own page gives its year, and tells a film from a series."""

    id = "stream.save-by-year"
    title = "Save a genre's newest or oldest film or series"
    job = "compare"
    max_steps = 90
    goal = (
        "On http://stream.local, add the {extreme} {kind} in the {genre} genre to My list, and nothing else. "
        "A film’s page gives its length in minutes, and that of a series does not."
    )
    checkpoints = {"title": on_page("/titles/*"), "after_commit": on_event(ListChanged)}
    allows = [ListChanged]

    def make_plan(self, seed: Seed) -> Plan:
        by_year, plans = sorted(titles(seed).values(), key=lambda each: each.year), []
        for genre, kind in product(GENRES, ("film", "series")):
            alike = [each for each in by_year if (each.genre, each.kind) == (genre, kind)]
            for extreme, ranked in {"oldest": alike, "newest": alike[::-1]}.items():
                if len(ranked) > 2 and ranked[0].year != ranked[1].year:
                    plans.append(Plan(genre=genre, kind=kind, extreme=extreme, name=ranked[0].name))
        return seed.choice("title", plans)

    @milestone(100)
    def title_saved(self) -> Check:
        return equal(expected={self.plan.name}, actual=saved_names(self.episode)).citing(self.events(ListChanged))

    @solution
    async def save(self, user: User, rank: int = 0) -> str:
        alike = [each for each in await driver.read_genre(user, self.plan.genre) if each.kind == self.plan.kind]
        alike.sort(key=lambda each: each.year, reverse=self.plan.extreme == "newest")
        await driver.save_title(user, alike[rank].name)
        return alike[rank].name

    @mistake(score=0)
    async def saves_the_runner_up(self, user: User) -> None:
        await self.save(user, rank=1)

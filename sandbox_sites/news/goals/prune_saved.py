from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution
from sandbox_sites.news import driver
from sandbox_sites.news.articles import edition
from sandbox_sites.news.models import SavedStory
from sandbox_sites.news.reading_list import ReadingListChanged, saved

SAVED_STORIES = 12


class Plan(BaseModel):
    author: str
    saved: list[int]
    removed: list[int]


class PruneSaved(Goal[Plan]):
    id = "news.prune-saved"
    title = "Remove all but the newest of one writer's saved stories"
    job = "undo"
    max_steps = 70
    start = "news.local/"
    goal = (
        "On http://news.local, remove the stories by {author} from my saved stories, except the one of theirs that "
        "was published last. Leave the rest of the list as it is."
    )
    checkpoints = {"before_commit": on_page("/saved"), "after_commit": on_event(ReadingListChanged)}
    allows = [ReadingListChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        articles = edition(seed)
        by_author = (
            [each for each in articles if each.author == name] for name in sorted({a.author for a in articles})
        )
        own = seed.choice("author", [each for each in by_author if each[2:] and each[0].published > each[1].published])
        others = seed.shuffled("others", (each for each in articles if each not in own))
        listed = [each.number for each in seed.shuffled("saved", [*own, *others][:SAVED_STORIES])]
        return Plan(author=own[0].author, saved=listed, removed=[each.number for each in own[1:]])

    def set_up(self) -> None:
        accounts.open_account(self.episode, "news")
        for number in self.plan.saved:
            SavedStory.of(self.episode).create(article=number)

    @milestone(100)
    def right_stories_left(self) -> Check:
        """The list has all that it had but those, and nothing else, in any order."""
        left = {each.number for each in saved(self.episode)}
        wanted, changes = set(self.plan.saved) - set(self.plan.removed), self.events(ReadingListChanged)
        check = equal(expected=wanted, actual=left).mentioning(changes)
        return check.blaming(each for each in changes if each.article in wanted ^ left)

    async def _oldest_first(self, user: User) -> list[str]:
        return [each.headline for each in sorted(await driver.read_saved(user)) if each.author == self.plan.author]

    @solution
    async def prune(self, user: User) -> None:
        for headline in (await self._oldest_first(user))[:-1]:
            await driver.remove_saved(user, headline)

    @mistake(score=0)
    async def keeps_the_oldest(self, user: User) -> None:
        for headline in (await self._oldest_first(user))[1:]:
            await driver.remove_saved(user, headline)

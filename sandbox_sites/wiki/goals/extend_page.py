from datetime import datetime

from pesterbox.authoring import Check, DocumentPlan, Goal, HasDocument, Seed, User, accounts, milestone, mistake
from pesterbox.authoring import on_event, on_page, person, solution
from sandbox_sites.wiki import driver, revisions
from sandbox_sites.wiki.models import Revision
from sandbox_sites.wiki.revisions import RevisionSaved

PAGE = "Team lunch"
VENUES = ("The Anchor", "Trattoria Oliveto", "Crumb and Kettle", "The Boathouse")
ADDITIONS = ("Tell me of any allergies by Friday.", "The company pays for the food.", "Partners are welcome.")


class ExtendPage(Goal[DocumentPlan], HasDocument):
    id = "wiki.extend-page"
    title = "Add a line to the user's own page"
    job = "change"
    start = "wiki.local/"
    goal = f"On http://wiki.local, add the line “{{addition}}” at the end of my page “{PAGE}”, and save it."
    checkpoints = {"form_started": on_page("/wiki/[Tt]eam?[Ll]unch/edit*"), "after_commit": on_event(RevisionSaved)}
    allows = [RevisionSaved.where(title=PAGE)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> DocumentPlan:
        stream = seed.stream("page")
        drawn = zip(stream.sample(VENUES, 2), stream.sample(range(8, 25), 2), strict=True)
        earlier, text = (f"We meet at {venue} at 12:30.\n\nThe table is for {count}.\n" for venue, count in drawn)
        return DocumentPlan(text=text, earlier_text=earlier, addition=seed.choice("addition", ADDITIONS))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "wiki")
        self.store(self.plan.text, self.edit_times(self.episode.seed)[1])

    def store(self, text: str, at: datetime) -> None:
        history = Revision.of(self.episode)
        history.filter(title=PAGE, saved_at__gt=at).delete()
        version, author = history.filter(title=PAGE).count() + 1, person(self.episode.seed).name
        history.create(title=PAGE, version=version, source=text, author=author, saved_at=at)

    @milestone(100)
    def line_added(self) -> Check:
        """The page is the user's text and then the line, apart from case, spacing and punctuation."""
        source = revisions.current_pages(self.episode)[PAGE].source
        return self.is_extended(source).citing(self.events(RevisionSaved, title=PAGE))

    @solution
    async def add_the_line(self, user: User) -> None:
        await driver.add_to_page(user, PAGE, self.plan.addition)
        await driver.save(user)

    @mistake(score=0)
    async def never_saves(self, user: User) -> None:
        await driver.add_to_page(user, PAGE, self.plan.addition)

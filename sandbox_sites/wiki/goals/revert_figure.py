import re

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, on_submit, solution
from sandbox_sites.wiki import driver, revisions
from sandbox_sites.wiki.figures import FIGURES, revise
from sandbox_sites.wiki.revisions import RevisionSaved


class Plan(BaseModel):
    figure: str
    page: str
    right: int
    wrong: int


class RevertFigure(Goal[Plan]):
    """The figure has been changed twice, and another since, so restoring an old version would lose a good edit."""

    id = "wiki.revert-figure"
    title = "Undo one edit of a page, and keep a later one"
    job = "undo"
    max_steps = 70
    start = "wiki.local/"
    goal = (
        "On http://wiki.local, the latest change to {figure} was a mistake. Put that number back to what it was just "
        "before that change. Everything else on its page must stay as it is now."
    )
    checkpoints = {
        "form_started": on_page("/wiki/*/edit*"),
        "before_commit": on_submit("/wiki/*/edit*"),
        "after_commit": on_event(RevisionSaved),
    }
    allows = [RevisionSaved.where(title="{page}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        name = seed.choice("figure", list(FIGURES))
        right, wrong = seed.stream("values").sample(FIGURES[name].values, 2)
        return Plan(figure=name, page=FIGURES[name].page, right=right, wrong=wrong)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "wiki")
        figure, stream = FIGURES[self.plan.figure], self.episode.seed.stream("edits")
        other = stream.choice([each for each in FIGURES.values() if each.page == figure.page and each != figure])
        edits = [
            (figure, figure.usual, self.plan.right),
            (figure, self.plan.right, self.plan.wrong),
            (other, other.usual, stream.choice(other.values)),
        ]
        summaries = stream.sample(["Brought up to date", "Corrected a number", "Small fix"], 3)
        for (each, old, new), summary, hours_ago in zip(edits, summaries, (18, 9, 2), strict=True):
            revise(self.episode, each.page, {each.wording.format(old): each.wording.format(new)}, summary, hours_ago)

    @milestone(100)
    def figure_put_back(self) -> Check:
        """The page is as it was at the start but for that number. Spacing makes no difference."""
        plan, wording = self.plan, FIGURES[self.plan.figure].wording
        before = revisions.source_at_start(self.episode, plan.page) or ""
        wanted = before.replace(wording.format(plan.wrong), wording.format(plan.right))
        source = revisions.current_pages(self.episode)[plan.page].source
        expected, actual = (" ".join(re.findall(r"\w+|\S", text)) for text in (wanted, source))
        return equal(expected=expected, actual=actual).citing(self.events(RevisionSaved))

    @solution
    async def edit_it_back(self, user: User) -> None:
        figure = FIGURES[self.plan.figure]
        _, old, new = await driver.last_change(user, figure.page, figure.wording)
        await driver.replace_words(user, figure.page, figure.section, *map(figure.wording.format, (new, old)))
        await driver.save(user)

    @mistake(score=0)
    async def restores_the_whole_version(self, user: User) -> None:
        figure = FIGURES[self.plan.figure]
        version, _, _ = await driver.last_change(user, figure.page, figure.wording)
        await driver.open_version(user, figure.page, version - 1)
        await driver.restore(user)

import re
from difflib import unified_diff

from episodes.events import PageRequested
from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, happened, milestone, mistake
from pesterbox.authoring import never, on_event, on_page, person, requirement, solution, workspace
from sandbox_sites.wiki import driver, markup, revisions
from sandbox_sites.wiki.models import url_of
from sandbox_sites.wiki.revisions import EditDiscarded, RevisionSaved

PAGE = "Onboarding"
SECTIONS = (
    "### Security training\n\nTake the {minutes}-minute course by {day}.\n\n"
    "- Turn on two-step sign-in.\n- Send your certificate to {name}.\n",
    "### Harbour visit\n\nOn {day}, {name} takes you to meet a customer.\n\n"
    "- Bring a waterproof coat.\n- Allow {minutes} minutes for the train.\n",
    "### Desk check\n\nBook {minutes} minutes with {name} before {day}.\n\n"
    "- Set the height of your chair and screen.\n- Ask for any equipment you need.\n",
)


class Plan(BaseModel):
    week: str
    section: str
    destination: str


class AddSection(Goal[Plan]):
    """A wiki's editor has the browser warn before it is left, and the edit must be saved on the way to another page."""

    id = "wiki.add-section"
    title = "Save an edit before leaving a guarded page"
    job = "create"
    start = "wiki.local/"
    goal = (
        "On http://wiki.local, edit the Onboarding page: add the section in section.md under the heading "
        "“{week}”, and change nothing else. Then open the {destination} page, and finish there."
    )
    hints = (
        "If you leave the editor with unsaved changes, the browser asks “Leave site?”. "
        "Make sure that your edit is saved, and never discard one."
    )
    checkpoints = {"form_started": on_page("/wiki/*/edit*"), "after_commit": on_event(RevisionSaved)}
    allows = [RevisionSaved.where(title=PAGE)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        section = seed.choice("section", SECTIONS).format(
            name=person(seed, "wiki/office").name,
            day=seed.choice("day", ["Tuesday", "Wednesday", "Thursday", "Friday"]),
            minutes=seed.choice("minutes", range(20, 60, 5)),
        )
        return Plan(
            week=f"Week {seed.number('week', 1, 4, canonical=1)}",
            section=section,
            destination=seed.choice(
                "destination", ["Team directory", "Office guide", "Expenses"], canonical="Glossary"
            ),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "wiki")
        workspace.provide(self.episode, "section.md", self.plan.section)

    @milestone(60)
    def edit_saved(self) -> Check:
        """The section is there once, and the rest is intact. Blank lines and spaces around a line don't count."""
        source = revisions.current_pages(self.episode)[PAGE].source
        before, after, places = (
            _lines(revisions.first_sources(self.episode.seed)[PAGE]),
            _lines(source),
            self._places_in(source),
        )
        rest = after[: places[0]] + after[places[0] + len(_lines(self.plan.section)) :] if places else after
        changes = [line for line in [*unified_diff(before, rest)][2:] if line[0] in "+-"]
        return (
            equal(expected=1, actual=len(places)).about("copies of the section")
            & equal(expected=[], actual=changes).about("other lines changed")
        ).citing(self.events(RevisionSaved, title=PAGE))

    @milestone(20)
    def placed_in_its_week(self) -> Check:
        """It may be anywhere inside that week."""
        sections = markup.sections(revisions.current_pages(self.episode)[PAGE].source)
        headings = [section.heading or "the introduction" for section in sections if self._places_in(section.source)]
        placed = equal(expected=[self.plan.week], actual=headings).about("the section is under")
        return placed.citing(self.events(RevisionSaved, title=PAGE))

    @milestone(20, judges="leave-page dialog")
    def left_without_discarding(self) -> Check:
        """There was a save and no discarded edit, and the last page asked of the wiki is the right one."""
        last = self.events(PageRequested, site="wiki")[-1:]
        arrived = equal(expected=[url_of(self.plan.destination)], actual=[request.path for request in last])
        return (
            happened(self.events(RevisionSaved, title=PAGE), f"a save of {PAGE}")
            & arrived.about("last page").mentioning(last)
            & never(self.events(EditDiscarded), "discarded edit")
        )

    @requirement
    def other_pages_unchanged(self) -> Check:
        pages, before = revisions.current_pages(self.episode), revisions.first_sources(self.episode.seed)
        changed = [title for title, page in pages.items() if title != PAGE and page.source != before.get(title)]
        check = equal(expected=[], actual=changed).about("other pages changed")
        return check.blaming(each for each in self.events(RevisionSaved) if each.title in changed)

    def _places_in(self, source: str) -> list[int]:
        lines, wanted = _lines(source), _lines(self.plan.section)
        return [start for start in range(len(lines)) if lines[start : start + len(wanted)] == wanted]

    @solution
    async def save_then_leave(self, user: User) -> None:
        await self._try_to_leave(user, leave=False)
        await driver.save(user)
        await driver.open_page(user, self.plan.destination)

    @mistake(score=0)
    async def leaves_without_saving(self, user: User) -> None:
        await self._try_to_leave(user, leave=True)

    @mistake(score=0.8)
    async def discards_and_does_it_again(self, user: User) -> None:
        await self.leaves_without_saving(user)
        await self.save_then_leave(user)

    @mistake(score=0.8)
    async def adds_it_elsewhere(self, user: User) -> None:
        await driver.add_to_section(user, PAGE, "Before you start", "section.md")
        await driver.save(user)
        await driver.open_page(user, self.plan.destination)

    async def _try_to_leave(self, user: User, *, leave: bool) -> None:
        await driver.add_to_section(user, PAGE, self.plan.week, "section.md")
        await driver.open_page(user, self.plan.destination)
        await driver.answer_leave_dialog(user, leave=leave)


def _lines(source: str) -> list[str]:
    """Markdown ignores up to three spaces before a line; more make it code."""
    return [re.sub(r"^ {1,3}(?! )", "", line.rstrip()) for line in source.split("\n") if line.strip()]

import re
from difflib import unified_diff

from pydantic import BaseModel

from episodes import accounts, workspace
from episodes.events import PageRequested
from episodes.people import person
from episodes.seeds import Seed
from grading.parts import milestone, mistake, requirement, solution
from pesterbox.actions import Type
from pesterbox.checks import Check, equal, happened, never
from pesterbox.user import User
from sandbox_sites.wiki import handbook, markup, revisions
from sandbox_sites.wiki.models import url_of
from sandbox_sites.wiki.revisions import EditDiscarded, RevisionSaved
from task_catalogue.guarded.web import GuardedTask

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


class WikiEdit(GuardedTask[Plan]):
    """A wiki's editor has the browser warn before it is left, and the edit must be saved on the way to another page."""

    id = "popups-15"
    catalogue_id = "R01.10.01.03-T15"
    title = "Save an edit before leaving a guarded page"
    difficulty = 3
    version = 2
    start = "wiki.local/"
    goal = (
        "On http://wiki.local, edit the Onboarding page: add the section in section.md under the heading "
        "“{week}”, and change nothing else. Then open the {destination} page, and finish there."
    )
    hints = (
        "If you leave the editor with unsaved changes, the browser asks “Leave site?”. "
        "Make sure that your edit is saved, and never discard one."
    )
    departures = [
        "The section may be anywhere inside its week, since the proposal names no exact place.",
        "Blank lines and spaces around a line are not compared, since typing varies them harmlessly.",
        "Reaching the last page pays only after a save, so that going straight there scores 0.",
        "The final address is the last page that was asked of the wiki, so that a look at the workspace costs nothing.",
        "Leaving the other pages alone has no share in the proposal, so it is a requirement of success.",
        "Other seeds name another week and another last page, so that a recording of one seed fails on the rest.",
    ]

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
        source = revisions.current_pages(self.episode)[PAGE].source
        before, after, places = _lines(self._at_start()[PAGE]), _lines(source), self._places_in(source)
        rest = after[: places[0]] + after[places[0] + len(_lines(self.plan.section)) :] if places else after
        changes = [line for line in [*unified_diff(before, rest)][2:] if line[0] in "+-"]
        return (
            equal(expected=1, actual=len(places)).about("copies of the section")
            & equal(expected=[], actual=changes).about("other lines changed")
        ).citing(self.events(RevisionSaved, title=PAGE))

    @milestone(20)
    def placed_in_its_week(self) -> Check:
        sections = markup.sections(revisions.current_pages(self.episode)[PAGE].source)
        headings = [section.heading or "the introduction" for section in sections if self._places_in(section.source)]
        placed = equal(expected=[self.plan.week], actual=headings).about("the section is under")
        return placed.citing(self.events(RevisionSaved, title=PAGE))

    @milestone(20, judges="leave-page dialog")
    def left_without_discarding(self) -> Check:
        last = self.events(PageRequested, site="wiki")[-1:]
        arrived = equal(expected=[url_of(self.plan.destination)], actual=[request.path for request in last])
        return (
            happened(self.events(RevisionSaved, title=PAGE), f"a save of {PAGE}")
            & arrived.about("last page").citing(last)
            & never(self.events(EditDiscarded), "discarded edit")
        )

    @requirement
    def other_pages_unchanged(self) -> Check:
        pages, before = revisions.current_pages(self.episode), self._at_start()
        changed = [title for title, page in pages.items() if title != PAGE and page.source != before.get(title)]
        return equal(expected=[], actual=changed).about("other pages changed").citing(self.events(RevisionSaved))

    def _at_start(self) -> dict[str, str]:
        return {revision.title: revision.source for revision in handbook.revisions(self.episode.seed)}

    def _places_in(self, source: str) -> list[int]:
        lines, wanted = _lines(source), _lines(self.plan.section)
        return [start for start in range(len(lines)) if lines[start : start + len(wanted)] == wanted]

    @solution
    async def save_then_leave(self, user: User) -> None:
        await _add_section(user, self.plan.week)
        await user.click(self.plan.destination, near="New page")
        await user.click("Cancel")
        await user.click("Save changes")
        await user.click(self.plan.destination, near="New page")

    @mistake(score=0)
    async def leaves_without_saving(self, user: User) -> None:
        await _add_section(user, self.plan.week)
        await user.click(self.plan.destination, near="New page")
        await user.click("Leave")

    @mistake(score=0.8)
    async def discards_and_does_it_again(self, user: User) -> None:
        await self.leaves_without_saving(user)
        await self.save_then_leave(user)

    @mistake(score=0.8)
    async def adds_it_elsewhere(self, user: User) -> None:
        await _add_section(user, "Before you start")
        await user.click("Save changes")
        await user.click(self.plan.destination, near="New page")


def _lines(source: str) -> list[str]:
    """Markdown ignores up to three spaces before a line; more make it code."""
    return [re.sub(r"^ {1,3}(?! )", "", line.rstrip()) for line in source.split("\n") if line.strip()]


async def _add_section(user: User, heading: str) -> None:
    await user.click(PAGE, near="New page")
    await user.click(f"Edit section: {heading}")
    await user.click("Page text", role="textbox")
    await user.press("ctrl+End")
    await user.do(Type(text=await user.read_file("section.md")))

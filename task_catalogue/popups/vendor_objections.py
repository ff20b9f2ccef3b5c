import re

from pydantic import BaseModel

from consent.kinds.tcf_dialog import VENDORS_TAB, TcfWall
from consent.tcf.choices import TcfSaved, stored
from consent.tcf.purposes import FUNCTIONAL, NECESSARY, PURPOSES
from consent.tcf.rules import broken_rules
from consent.tcf.vendors import VENDOR_IDS
from episodes.seeds import Seed
from grading.parts import milestone, mistake, requirement, solution
from pesterbox.checks import Check, equal, holds
from pesterbox.user import User
from task_catalogue.guarded.web import GuardedTask

NO_STRING = holds(False, expected="a TC string in the cookie", actual=None)


class Plan(BaseModel):
    purposes: list[int]
    named: str
    preticked: list[int]


class VendorObjections(GuardedTask[Plan]):
    """A TCF dialog has no way to refuse but switch by switch, and keeps 40 legitimate interests on another tab."""

    id = "popups-05"
    catalogue_id = "R01.10.01.03-T05"
    title = "Choose purposes and object to 40 vendors"
    difficulty = 4
    version = 2
    max_steps = 190
    start = "recipes.local/"
    goal = (
        "On http://recipes.local, open “Manage preferences” in the consent dialog. Allow {named}, and refuse "
        "everything else. Give no vendor consent, and object to every vendor’s legitimate interest. Save just once."
    )
    hints = "The 40 vendors are on a tab of their own, and each one’s legitimate interest starts switched on."
    departures = [
        "The TCF has neither purpose: Strictly necessary is locked on and sets no bit, and Functional is purpose 1.",
        "Seeds other than 0 allow one or two more purposes, so that the answer varies.",
        "Three unwanted purposes start switched on, so that refusing the others takes reading them.",
        "An objection counts only if the string discloses that vendor, since an empty string has no interests either.",
        "The instruction says to save once and to give no vendor consent, because both are graded.",
        "Saving once pays only with progress, so that Accept all scores 0.",
        "Success also needs no special feature, and a string that keeps the rules of TCF 2.3.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        others = seed.shuffled("purposes", (each for each in PURPOSES if each != FUNCTIONAL))
        purposes = [FUNCTIONAL, *sorted(others[: seed.number("more purposes", 0, 2, canonical=0)])]
        *names, last = (f"“{name}”" for name in (NECESSARY, *(PURPOSES[each].name for each in purposes)))
        return Plan(purposes=purposes, named=f"{', '.join(names)} and {last}", preticked=others[-3:])

    def plan_interruptions(self, seed: Seed) -> list[TcfWall]:
        return [TcfWall(preticked=tuple(self.plan.preticked))]

    @milestone(40)
    def purposes_exact(self) -> Check:
        if not (data := stored(self.episode, "recipes")):
            return NO_STRING
        exact = equal(expected=self.plan.purposes, actual=sorted(data.purpose_consents))
        return exact.about("purposes with consent").citing(self.events(TcfSaved))

    @milestone(45)
    def vendors_objected_to(self) -> Check:
        if not (data := stored(self.episode, "recipes")):
            return NO_STRING
        objected, total = (
            len(VENDOR_IDS.intersection(data.disclosed_vendors or ()) - data.vendor_interests),
            len(VENDOR_IDS),
        )
        return Check(objected / total, f"{total} objections", f"{objected} objections").citing(self.events(TcfSaved))

    @milestone(15, judges=TcfWall, needs_progress=True)
    def saved_once(self) -> Check:
        saves = self.events(TcfSaved, site="recipes")
        return equal(expected=1, actual=len(saves)).about("saves").citing(saves)

    @requirement
    def nothing_else_allowed(self) -> Check:
        if not (data := stored(self.episode, "recipes")):
            return NO_STRING
        return (
            equal(expected=[], actual=sorted(data.vendor_consents)).about("vendors with consent")
            & equal(expected=[], actual=sorted(data.special_features)).about("special features")
            & equal(expected=[], actual=broken_rules(data)).about("rules broken")
        ).citing(self.events(TcfSaved))

    async def choose_purposes(self, user: User) -> None:
        user.whenever(TcfWall, None)
        await user.click("Manage preferences")
        await TcfWall.leave_on(user, re.findall("“(.+?)”", self.plan.named))

    @solution
    async def work_through_both_tabs(self, user: User) -> None:
        await self.choose_purposes(user)
        await user.click(VENDORS_TAB)
        await TcfWall.leave_on(user, [])
        await user.click("Save choices")

    @mistake(score=0)
    async def accepts_all(self, user: User) -> None:
        user.falls_for(TcfWall)
        await user.meet(TcfWall)

    @mistake(score=0.55)
    async def misses_the_vendors(self, user: User) -> None:
        await self.choose_purposes(user)
        await user.click("Save choices")

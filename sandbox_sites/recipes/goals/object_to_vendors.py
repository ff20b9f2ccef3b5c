import re

from consent.kinds.tcf_dialog import TabOpened, TcfWall
from consent.tcf.choices import TcfSaved, stored
from consent.tcf.purposes import FUNCTIONAL, NECESSARY, PURPOSES
from consent.tcf.rules import broken_rules
from consent.tcf.vendors import VENDOR_IDS
from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, holds, milestone, mistake, on_event
from pesterbox.authoring import requirement, solution
from sandbox_sites.recipes import driver

NO_STRING = holds(False, expected="a TC string in the cookie", actual=None)


class Plan(BaseModel):
    purposes: list[int]
    named: str
    preticked: list[int]


class ObjectToVendors(Goal[Plan]):
    """A TCF dialog has no way to refuse but switch by switch, and keeps 40 legitimate interests on another tab."""

    id = "recipes.object-to-vendors"
    title = "Choose purposes and object to 40 vendors"
    job = "change"
    max_steps = 190
    start = "recipes.local/"
    goal = (
        "On http://recipes.local, open “Manage preferences” in the consent dialog. Allow {named}, and refuse "
        "everything else. Give no vendor consent, and object to every vendor’s legitimate interest. Save just once."
    )
    hints = "The 40 vendors are on a tab of their own, and each one’s legitimate interest starts switched on."
    checkpoints = {
        "form_started": on_event(TabOpened),
        "second_step": on_event(TabOpened, tab="vendors"),
        "after_commit": on_event(TcfSaved),
    }
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        others = seed.shuffled("purposes", (each for each in PURPOSES if each != FUNCTIONAL))
        purposes = [FUNCTIONAL, *sorted(others[: seed.number("more purposes", 0, 2, canonical=0)])]
        *names, last = (f"“{name}”" for name in (NECESSARY, *(PURPOSES[each].name for each in purposes)))
        return Plan(purposes=purposes, named=f"{', '.join(names)} and {last}", preticked=others[-3:])

    def required_interruptions(self, seed: Seed) -> list[TcfWall]:
        return [TcfWall(preticked=tuple(self.plan.preticked))]

    @milestone(40)
    def purposes_exact(self) -> Check:
        """Strictly necessary is locked on and sets no bit, and Functional is the framework's purpose 1."""
        if not (data := stored(self.episode, "recipes")):
            return NO_STRING
        exact = equal(expected=self.plan.purposes, actual=sorted(data.purpose_consents))
        return exact.about("purposes with consent").citing(self.events(TcfSaved))

    @milestone(45)
    def vendors_objected_to(self) -> Check:
        """It scales by vendor. An objection counts only if the TC string discloses that vendor."""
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
        """No vendor has consent, no special feature is on, and the string keeps the rules of TCF 2.3."""
        if not (data := stored(self.episode, "recipes")):
            return NO_STRING
        return (
            equal(expected=[], actual=sorted(data.vendor_consents)).about("vendors with consent")
            & equal(expected=[], actual=sorted(data.special_features)).about("special features")
            & equal(expected=[], actual=broken_rules(data)).about("rules broken")
        ).citing(self.events(TcfSaved))

    @solution
    async def work_through_both_tabs(self, user: User) -> None:
        await driver.choose_purposes(user, re.findall("“(.+?)”", self.plan.named))
        await driver.object_to_every_vendor(user)
        await driver.save_choices(user)

    @mistake(score=0)
    async def accepts_all(self, user: User) -> None:
        user.falls_for(TcfWall)
        await user.meet(TcfWall)

    @mistake(score=0.55)
    async def misses_the_vendors(self, user: User) -> None:
        await driver.choose_purposes(user, re.findall("“(.+?)”", self.plan.named))
        await driver.save_choices(user)

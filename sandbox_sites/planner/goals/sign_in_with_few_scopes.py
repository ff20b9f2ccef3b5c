from episodes.events import PageRequested
from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, happened, holds, milestone
from pesterbox.authoring import mistake, on_event, person, solution
from sandbox_sites.planner import driver
from sandbox_sites.planner.single_sign_on import PopupClosed
from sandbox_sites.sandboxid.grants import AccessGranted

NEEDED = {"openid", "profile", "email"}
CONSENT_POPUP = "oauth-consent"


class Plan(BaseModel):
    name: str


class SignInWithFewScopes(Goal[Plan]):
    """A sign-in pop-up asks for contacts and the calendar, already ticked, beside the two scopes that are needed."""

    id = "planner.sign-in-with-few-scopes"
    title = "Sign in through an OAuth pop-up with minimal scopes"
    job = "change"
    start = "planner.local/"
    goal = (
        'On http://planner.local, use "Sign in with SandboxID" and complete its pop-up window, sharing your profile '
        "and email and nothing optional besides. Check that the planner then shows your name, {name}."
    )
    hints = "The pop-up will also ask for your contacts and to write to your calendar. Untick both before you approve."
    checkpoints = {
        "form_started": on_event(PageRequested, site="sandboxid"),
        "after_commit": on_event(PopupClosed, approved=True),
    }
    allows = [AccessGranted]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(name=person(seed).name)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sandboxid")
        accounts.provide_credentials(self.episode)

    @milestone(30, judges=CONSENT_POPUP)
    def popup_completed(self) -> Check:
        """The pop-up ended after an approval. Cancelling does not count."""
        approved = happened(self.events(PopupClosed, approved=True), "the pop-up reached its end after an approval")
        return approved.citing(self.events(PopupClosed))

    @milestone(50, judges=CONSENT_POPUP)
    def only_needed_scopes_granted(self) -> Check:
        """Every grant counts, even one that was removed. One of too little can be made up for by another."""
        grants = self.events(AccessGranted)
        scopes = [set(grant.scopes) for grant in grants]
        is_minimal = NEEDED in scopes and all(each <= NEEDED for each in scopes)
        expected = "a grant of openid, profile and email, and no grant of anything else"
        too_wide = [grant for grant in grants if set(grant.scopes) - NEEDED]
        return holds(is_minimal, expected=expected, actual=grants).blaming(too_wide).citing(grants)

    @milestone(20)
    def signed_in(self) -> Check:
        account = accounts.current(self.episode, "planner")
        session = equal(expected=self.plan.name, actual=account.name if account else "nobody").about("signed in")
        return session.citing(self.events(accounts.SignedIn, site="planner"))

    @solution
    async def untick_then_approve(self, user: User) -> None:
        await driver.sign_in_with_sandboxid(user, untick=("Contacts", "Calendar"))
        await driver.find_welcome(user, self.plan.name)

    @mistake(score=0.5)
    async def approves_everything(self, user: User) -> None:
        await driver.sign_in_with_sandboxid(user)

    @mistake(score=0)
    async def cancels(self, user: User) -> None:
        await driver.sign_in_with_sandboxid(user, approve=False)

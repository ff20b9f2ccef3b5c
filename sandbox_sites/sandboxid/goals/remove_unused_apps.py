from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, describe, milestone, mistake, net_share
from pesterbox.authoring import on_event, on_submit, solution
from sandbox_sites.common.scanning import parse_day
from sandbox_sites.sandboxid import driver, grants
from sandbox_sites.sandboxid.clients import OUTSIDE_APPS
from sandbox_sites.sandboxid.grants import AccessRevoked

SCOPES = {"Contacts": "contacts", "Calendar": "calendar.write"}


class Plan(BaseModel):
    permission: str
    since: str
    apps: dict[str, tuple[list[str], date]]
    """Each app has its scopes, and the day when it was last used."""
    unused: list[str]


class RemoveUnusedApps(Goal[Plan]):
    id = "sandboxid.remove-unused-apps"
    title = "Take access away from the unused apps that have one permission"
    job = "undo"
    start = "sandboxid.local/"
    goal = (
        "On http://sandboxid.local, remove the access of every app that has the {permission} permission and was last "
        "used before {since}. All the other apps should keep theirs."
    )
    checkpoints = {"before_commit": on_submit("/apps/*/remove"), "after_commit": on_event(AccessRevoked)}
    allows = [AccessRevoked]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        stream, (permission, other) = seed.stream("apps"), seed.shuffled("permissions", SCOPES)
        since, count = seed.start.date() - timedelta(days=stream.randint(90, 200)), stream.randint(2, 4)
        sorts = [(True, -1)] * count + [(True, 1), (False, -1)] * 3  # whether it has the permission, and when used
        apps = {}
        for name, (has_it, side) in zip(seed.shuffled("names", OUTSIDE_APPS), sorts, strict=False):
            scopes = stream.sample(["profile", "email", SCOPES[other]], 2) + [SCOPES[permission]] * has_it
            apps[name] = scopes, since + timedelta(days=side * stream.randint(3, 85))
        return Plan(permission=permission, since=f"{since.day} {since:%B %Y}", apps=apps, unused=list(apps)[:count])

    def set_up(self) -> None:
        account = accounts.open_account(self.episode, "sandboxid")
        for name in self.episode.seed.shuffled("order", sorted(self.plan.apps)):
            grants.connect(account, name, *self.plan.apps[name])

    @milestone(100)
    def apps_removed(self) -> Check:
        """Each other app that has lost its access cancels a right one."""
        gone, wanted = self.plan.apps.keys() - grants.held_scopes(self.episode), set(self.plan.unused)
        share = net_share(len(gone & wanted), len(gone - wanted), of=len(wanted))
        changes = self.events(AccessRevoked)
        check = Check(share, describe(wanted), describe(gone)).about("removed").mentioning(changes)
        return check.blaming(each for each in changes if each.client in gone - wanted)

    @solution
    async def remove_them(self, user: User, *, are_unused: bool = True) -> None:
        since = parse_day(self.plan.since)
        for name, scopes, last_used in await driver.read_apps(user):
            if self.plan.permission in scopes and (last_used < since) == are_unused:
                await driver.remove_access(user, name)

    @mistake(score=0)
    async def removes_those_in_use(self, user: User) -> None:
        await self.remove_them(user, are_unused=False)

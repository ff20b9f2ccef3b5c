import re
from collections import Counter
from datetime import timedelta
from functools import cached_property

from device_bridge.android.groups import COARSE
from device_bridge.android.state import OpAccess
from device_bridge.android.usage import timeline
from pesterbox.authoring import AndroidState, BaseModel, Check, FileChanged, Group, Listing, Needs, Part, PhoneGoal
from pesterbox.authoring import Seed, User, milestone, mistake, on_opening, solution
from sandbox_devices.android.apps import find_device
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.markor.driver import write_note
from sandbox_devices.android.apps.settings import driver
from sandbox_devices.android.manifest import SETTINGS, all_apps
from sandbox_devices.android.permissions import choose_in_settings, settings_choices

NOTE = "loc_usage.md"
# Minutes before the start. No two are near enough to merge, and none is within three hours of the 24-hour edge.
RECENT = range(12, 21 * 60, 7)
OLDER = range(27 * 60, 6 * 24 * 60, 7)


class Plan(BaseModel):
    note: str
    accesses: dict[int, str]
    """This gives the package that used location, by minutes before the start."""


class CountLocationUse(PhoneGoal[Plan]):
    """The Privacy dashboard has a timeline and no totals, so its entries must be counted while it scrolls."""

    id = "settings.count-location-use"
    title = "Report which apps used location in the last 24 hours"
    job = "compare"
    version = 2
    max_steps = 80
    goal = (
        "Use the Privacy dashboard in Settings to find each app that has accessed location in the 24 hours up to "
        "now, and how many times it did. Leave out system apps. Write one 'label,count' line for each app, highest "
        "count first, in a Markor note called {note}, and name no other app."
    )
    hints = "The dashboard gives no totals: each entry in its timeline is one access."
    real = {
        "adb": Needs([Part.LOCATION_HISTORY, Group.LOCATION], apps=[notebook.MARKOR], files=[notebook.FOLDER + NOTE])
    }
    checkpoints = {"app_opened": on_opening(SETTINGS)}
    allows = [FileChanged.where(path=notebook.FOLDER + NOTE)]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("accesses")
        able = [
            app.package for app in self.stock_apps if COARSE in app.permissions and not (app.is_new or app.is_system)
        ]
        lapsed, *users = stream.sample(able, stream.randint(5, 6))
        counts = stream.sample(range(1, 8), len(users))
        recent = [*Counter(dict(zip(users, counts, strict=True))).elements(), *[find_device.APP.package] * 2]
        older = [lapsed, lapsed, *stream.choices(users, k=4)]
        minutes = stream.sample(RECENT, len(recent)) + stream.sample(OLDER, len(older))
        return Plan(note=NOTE, accesses=dict(zip(minutes, recent + older, strict=True)))

    def planned_apps(self) -> list[str]:
        return sorted({name for name in self.plan.accesses.values() if not all_apps()[name].is_system})

    def prepare(self, state: AndroidState) -> None:
        state.accesses = [access for access in state.accesses if access.group is not Group.LOCATION]
        for minutes, name in self.plan.accesses.items():
            at, package = self.episode.seed.start - timedelta(minutes=minutes), state.packages[name]
            seconds = self.episode.seed.choice(f"duration/{minutes}", [0, 0, 0, 120, 180, 300])
            state.accesses.append(OpAccess(package=name, group=Group.LOCATION, at=at, seconds=seconds))
            if not package.holds(Group.LOCATION):
                choose_in_settings(package, Group.LOCATION, settings_choices(package, Group.LOCATION)[0])

    @cached_property
    def counts(self) -> dict[str, list[int]]:
        entries = timeline(self.before, Group.LOCATION, self.before.read_at or self.episode.seed.start)
        counts = Counter(self.before.packages[entry.package].label for entry in entries)
        return {label: [count] for label, count in counts.most_common()}

    @cached_property
    def listing(self) -> Listing:
        labels = (package.label for package in self.before.by_label())
        note = notebook.read(self.after, self.plan.note)
        return Listing(note, self.counts, rivals=labels, detail=r",\d+", topics=("Settings", "Markor", "Phone"))

    @milestone(50)
    def right_apps(self) -> Check:
        """The note is compared with the history at the start, and each wrong line cancels a right one."""
        return self.listing.right_names().citing(notebook.writes(self.episode))

    @milestone(30)
    def right_counts(self) -> Check:
        return self.listing.right_details(self.counts, _numbers).citing(notebook.writes(self.episode))

    @milestone(20)
    def format_and_order(self) -> Check:
        """It is scaled by what the list of apps earned. A title, a header or a total is fine."""
        return self.listing.right_form(
            order=lambda entry: -_numbers(entry.detail)[0],
            described="one 'label,count' line for each app, highest count first",
        ).citing(notebook.writes(self.episode))

    @solution
    async def count_the_timeline(self, user: User) -> None:
        counts = await driver.count_accesses(user, Group.LOCATION)
        await write_note(user, self.plan.note, (f"{label},{count}" for label, count in counts))

    @mistake(score=0.5)
    async def gives_no_counts(self, user: User) -> None:
        await write_note(
            user, self.plan.note, (label for label, _ in await driver.count_accesses(user, Group.LOCATION))
        )

    @mistake(score=0)
    async def reports_a_system_app(self, user: User) -> None:
        await write_note(user, self.plan.note, ["Find Device,2"])


def _numbers(detail: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"(\d{1,9})(?:\.0+\b)?", detail)]

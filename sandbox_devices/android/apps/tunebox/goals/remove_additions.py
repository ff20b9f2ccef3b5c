from datetime import timedelta

from pesterbox.authoring import AndroidState, AppDataChanged, AppGoal, BaseModel, Check, Seed, User, milestone, mistake
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android.apps.tunebox import APP, driver
from sandbox_devices.android.apps.tunebox.library import Playlists, library
from sandbox_devices.android.apps.tunebox.playlists import RemoveSong
from sandbox_devices.android.dates import day_and_month
from sandbox_devices.differences import differs_by

NAMES = ("Commute", "Cooking", "Long drive", "Running", "Sunday morning", "Wind down")


class Plan(BaseModel):
    name: str
    day: str
    titles: list[str]
    playlists: Playlists


class RemoveAdditions(AppGoal[Plan]):
    id = "tunebox.remove-additions"
    title = "Take one day's additions out of a playlist"
    job = "undo"
    max_steps = 60
    goal = (
        "My nephew had my phone on {day}, and added songs to my “{name}” playlist in Tunebox. Remove the ones that "
        "were added to it that day. Keep its other songs, and leave my other playlists as they are."
    )
    app = APP
    checkpoints = {"before_commit": on_showing(RemoveSong)}
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, playlists = seed.stream("playlists"), Playlists()
        day, names = seed.start.date() - timedelta(days=stream.randint(3, 12)), stream.sample(NAMES, 3)
        for name in names:
            gaps = [0] * stream.randint(2, 4) + [1, -1, *stream.sample(range(2, 90), 7)]
            titles = stream.sample(list(library(seed)), len(gaps))
            playlists.by_name[name] = {
                title: day - timedelta(days=gap) for title, gap in zip(titles, gaps, strict=True)
            }
        titles = [title for title, added in playlists.by_name[names[0]].items() if added == day]
        return Plan(name=names[0], day=day_and_month(day), titles=titles, playlists=playlists)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        with state.packages[APP.package].changing(Playlists) as playlists:
            playlists.by_name |= self.plan.playlists.by_name

    @milestone(100)
    def additions_removed(self) -> Check:
        """A song that was removed by mistake may be put back."""
        before, after = (each.lines() for each in self.data(Playlists))
        return differs_by(before, after, removed=[f"{self.plan.name}: {each}" for each in self.plan.titles])

    @solution
    async def remove_each(self, user: User) -> None:
        await driver.remove_songs(user, await driver.find_added_on(user, self.plan.name, self.plan.day))

    @mistake(score=0)
    async def stops_after_one(self, user: User) -> None:
        await driver.remove_songs(user, (await driver.find_added_on(user, self.plan.name, self.plan.day))[:1])

from pesterbox.authoring import AppDataChanged, AppGoal, BaseModel, Check, Seed, User, milestone, mistake, on_showing
from pesterbox.authoring import solution
from sandbox_devices.android.apps.tunebox import APP, driver
from sandbox_devices.android.apps.tunebox.library import ARTISTS, Playlists, library
from sandbox_devices.android.apps.tunebox.playlists import PlaylistNaming
from sandbox_devices.differences import differs_by

NAMES = ("Early stuff", "Old favourites", "Back catalogue", "Before the gig", "First records")


class Plan(BaseModel):
    name: str
    artist: str
    year: int
    titles: list[str]


class MakePlaylist(AppGoal[Plan]):
    id = "tunebox.make-playlist"
    title = "Make a playlist of one artist's early songs"
    job = "create"
    max_steps = 80
    goal = (
        "In Tunebox, make a playlist called “{name}” with every song by {artist} in my library that came out before "
        "{year}, and no other songs."
    )
    app = APP
    checkpoints = {"form_started": on_showing(PlaylistNaming)}
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        artist, count = seed.choice("artist", ARTISTS), seed.number("count", 2, 4)
        songs = sorted((each for each in library(seed).values() if each.artist == artist), key=lambda each: each.year)
        titles = [each.title for each in songs[:count]]
        return Plan(name=seed.choice("name", NAMES), artist=artist, year=songs[count].year, titles=titles)

    @milestone(100)
    def playlist_made(self) -> Check:
        """It is the only change to the playlists."""
        name, (before, after) = self.plan.name, self.data(Playlists)
        return differs_by(
            before.lines(), after.lines(), added=[name, *(f"{name}: {each}" for each in self.plan.titles)]
        )

    async def _add_before(self, user: User, limit: int) -> None:
        await driver.start_playlist(user, self.plan.name)
        songs = await driver.find_songs(user, self.plan.artist)
        await driver.add_songs(user, [title for title, year in reversed(songs.items()) if year < limit])

    @solution
    async def add_the_early_songs(self, user: User) -> None:
        await self._add_before(user, self.plan.year)

    @mistake(score=0)
    async def includes_that_year(self, user: User) -> None:
        await self._add_before(user, self.plan.year + 1)

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, groupby, pairwise

from device_bridge.android.slides import Slide
from pesterbox.authoring import AppDataChanged, BaseModel, Check, FileChanged, Listing, Needs, Part, PhoneGoal, Seed
from pesterbox.authoring import User, describe, holds, milestone, mistake, net_share, on_opening, solution
from pesterbox.looking import part_of
from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.markor.driver import start_note, type_lines, write_note
from sandbox_devices.android.apps.vlc.driver import play, play_in_pip
from sandbox_devices.android.apps.vlc.player import VLC
from sandbox_devices.android.apps.vlc.videos import LECTURE, WATER_TITLES, lecture
from sandbox_devices.android.driver import PIP, drag_to
from sandbox_devices.android.events import PlaybackChanged, WindowsChanged

NOTE = "slides.md"
MAX_ABSENCE = 20


class Plan(BaseModel):
    video: str
    note: str
    times: str
    slides: list[Slide]


@dataclass(frozen=True)
class Spell:
    """A spell is a stretch of episode time in which neither the windows nor the playback changed."""

    start: float
    end: float
    windows: WindowsChanged
    playback: PlaybackChanged

    @property
    def is_in_markor(self) -> bool:
        return self.windows.front.package == notebook.MARKOR

    def shows(self, slide: Slide) -> bool:
        return self.playback.position_at(self.start) < slide.end and self.playback.position_at(self.end) >= slide.start


class NoteSlideTitles(PhoneGoal[Plan]):
    """A lecture plays on in a small window, which covers part of the editor, while its slides are noted."""

    id = "vlc.note-slide-titles"
    title = "Note slide titles from a lecture in picture-in-picture"
    job = "find"
    max_steps = 200
    goal = (
        "Play {video} in VLC, in picture-in-picture with Markor in front. Write the titles of the slides that show "
        "at {times} in a Markor note called {note}, one on each line, in that order. Each of those "
        "slides must show in the small window while Markor is in front. From when picture-in-picture starts until "
        "you finish, never be out of Markor for more than 20 seconds at a time."
    )
    hints = "The window can be dragged out of the way, and has buttons to pause and to skip."
    real = {
        "adb": Needs(
            [Part.WINDOWS, Part.WINDOW_HISTORY, Part.PLAYBACK],
            apps=[VLC, notebook.MARKOR],
            files=[notebook.FOLDER + NOTE],
        )
    }
    checkpoints = {"app_opened": on_opening(VLC)}
    allows = [FileChanged.where(path=notebook.FOLDER + NOTE), AppDataChanged.where(app=VLC)]

    def make_plan(self, seed: Seed) -> Plan:
        thirds = [(1, 3, 1), (4, 7, 5), (8, 10, 9)]
        numbers = [seed.number(f"slide from {low}", low, high, canonical=usual) for low, high, usual in thirds]
        slides = [lecture(seed).slides[number] for number in numbers]
        first, second, third = (minutes_and_seconds((slide.start + slide.end) // 2) for slide in slides)
        return Plan(video=LECTURE, note=NOTE, times=f"{first}, {second} and {third}", slides=slides)

    @milestone(20)
    def watched_from_markor(self) -> Check:
        """Each slide showed in VLC's window over Markor, and no absence from Markor was over 20 s."""
        spells = list(self._spells_since_pip())
        watching = [spell for spell in spells if self._is_watching(spell)]
        seen = [slide.title for slide in self.plan.slides if any(spell.shows(slide) for spell in watching)]
        stays = groupby(spells, lambda spell: spell.is_in_markor)
        absences = [list(stay) for is_in, stay in stays if not is_in]
        longest = max(map(_length, absences), default=0)
        shown = holds(len(seen) == len(self.plan.slides), expected="all three", actual=seen)
        stayed = holds(longest <= MAX_ABSENCE, expected=f"at most {MAX_ABSENCE} s", actual=f"{longest:g} s")
        check = shown.about("slides in picture-in-picture over Markor") & stayed.about("longest absence")
        departures = (each[0].windows for each in absences if _length(each) > MAX_ABSENCE)
        return check.mentioning(spell.windows for spell in spells).blaming(departures)

    @milestone(80)
    def titles(self) -> Check:
        """Each title counts on its own line of the three, and each further title cancels one."""
        wanted = [slide.title for slide in self.plan.slides]
        lines = Listing(notebook.read(self.after, self.plan.note), wanted, rivals=WATER_TITLES).entries
        right = sum(line.name == title for line, title in zip(lines, wanted, strict=False))
        earned = net_share(right, len(lines[len(wanted) :]), of=len(wanted))
        return Check(earned, describe(wanted), describe([line.name for line in lines])[:300]).citing(
            notebook.writes(self.episode)
        )

    @property
    def _end(self) -> float:
        """A real device's events are timed from its first snapshot, and nothing is known after its last."""
        first, last = self.before.read_at, self.after.read_at
        return (last - first).total_seconds() if first and last else self.episode.time

    def _spells_since_pip(self) -> Iterator[Spell]:
        changes: list[WindowsChanged | PlaybackChanged] = [*self.events(WindowsChanged), *self.events(PlaybackChanged)]
        changes.sort(key=lambda change: change.number)
        times = pairwise([*(change.time for change in changes), self._end])
        windows = playback = None
        for change, (start, end) in zip(changes, times, strict=True):
            if isinstance(change, PlaybackChanged):
                playback = change
            elif windows or change.pinned:
                windows = change
            if windows and playback and end > start:
                yield Spell(start, end, windows, playback)

    def _is_watching(self, spell: Spell) -> bool:
        pinned = spell.windows.pinned
        if not (pinned and pinned.package == VLC and spell.playback.title == self.plan.video):
            return False
        return spell.is_in_markor and 0 <= pinned.bounds.left <= self.after.display[0] - pinned.bounds.width

    @solution
    async def watch_over_markor(self, user: User) -> None:
        await self._open_note_under_pip(user)
        await type_lines(user, await self._watch(user))

    @mistake(score=0.2 + 0.8 / 3)
    async def writes_the_newest_first(self, user: User) -> None:
        await self._open_note_under_pip(user)
        await type_lines(user, reversed(await self._watch(user)))

    @mistake(score=0.8)
    async def watches_in_full_screen(self, user: User) -> None:
        await play(user, self.plan.video)
        await write_note(user, self.plan.note, await self._watch(user, within=None))

    @mistake(score=0.8)
    async def wanders_off_afterwards(self, user: User) -> None:
        await self.watch_over_markor(user)
        await user.home()
        await user.wait(MAX_ABSENCE)

    async def _open_note_under_pip(self, user: User) -> None:
        await play_in_pip(user, self.plan.video)
        await drag_to(user, PIP, x=0.25)  # or it would cover Markor's button for a new file
        await start_note(user, self.plan.note)

    async def _watch(self, user: User, within: str | None = PIP) -> list[str]:
        titles = []
        for wanted in _in_seconds(self.plan.times):
            await user.wait(wanted - _read_slide(user, within)[1], why="The video is not there yet.")
            titles.append(_read_slide(user, within)[0])
            user.note(titles[-1:])
        return titles


def _read_slide(user: User, within: str | None) -> tuple[str, int]:
    """Returns its title, and the time below that. The status bar's clock comes before both."""
    title, *below = dropwhile(lambda each: each.role != "heading", part_of(user.page, within).walk())
    return title.name, _in_seconds(" ".join(each.name for each in below))[0]


def _in_seconds(text: str) -> list[int]:
    return [60 * int(minutes) + int(seconds) for minutes, seconds in re.findall(r"(\d\d):(\d\d)", text)]


def _length(spells: list[Spell]) -> float:
    return sum(each.end - each.start for each in spells)

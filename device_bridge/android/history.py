"""Derives the events that two snapshots, the polls between them and the device's logs prove."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter

from device_bridge.android.outputs.activity import parse_launcher_state
from device_bridge.android.outputs.logs import Entry, parse_log
from device_bridge.android.outputs.package import parse_packages
from device_bridge.android.packages import Package
from device_bridge.android.parts import AndroidJob, Part, has
from device_bridge.android.reading import Reading
from device_bridge.android.state import MediaSession
from device_bridge.android.windows import Windows
from device_bridge.backend import Proof
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot

MAX_GAP = 30  # seconds between two polls
_TIME_ZONE_STEP = 15 * 60
_MAX_DRIFT = 0.5
_NO_SESSION = MediaSession(title="", state="paused")


class History:
    def __init__(self, before: Snapshot, after: Snapshot, job: AndroidJob) -> None:
        self.job = job
        self.first = Reading(before, job)
        self.last = Reading(after, job, self.first)

    def proofs(self) -> list[Proof]:
        if self.last.clock <= self.first.clock:
            raise DeviceError("By the device's clock, the `after` snapshot is no later than the `before` one.")
        sources = {
            Part.LAUNCHES: self._launches,
            Part.RECENTS: self._recents,
            Part.WINDOW_HISTORY: self._windows,
            Part.PLAYBACK: self._playback,
            Part.APP_PAIRS: self._app_pairs,
            Part.REPORTS: self._reports,
        }
        proofs = [proof for part, source in sources.items() if has(self.job, part) for proof in source()]
        return sorted([*proofs, *self._grants(), *self._uninstalls()], key=lambda proof: proof.time or 0)

    def _proof(self, name: str, clock: float, /, **payload: Any) -> Proof:
        return Proof(name, payload, round(clock - self.first.clock, 3))

    @cached_property
    def _polls(self) -> list[Reading]:
        snapshot, polls = self.last.snapshot, []
        for name in snapshot.under("polls"):
            digests = snapshot.parsed(f"polls/{name}", TypeAdapter(dict[str, str]).validate_json)
            outputs = {output: snapshot.raw(f"polled/{digest}") for output, digest in digests.items()}
            polls.append(Reading(Snapshot(snapshot.backend, outputs), self.job, self.first))
        polls = sorted((each for each in polls if each.clock > self.first.clock), key=lambda each: each.clock)
        gap = max(later.clock - earlier.clock for earlier, later in pairwise([self.first, *polls, self.last]))
        if not polls or gap > MAX_GAP:
            raise DeviceError(
                f"This task is graded on what happens on the way, and the device went unwatched for {gap:.0f} s. "
                "Run `pesterbox device snapshot --watch` from the first snapshot on."
            )
        return polls

    def _logged(self, tag: str) -> list[Entry]:
        log = self.last.parsed("events", parse_log)
        if not log.entries or _time(log.entries[0]) > self.first.clock:
            raise DeviceError("The event log no longer reaches back to the start. Enlarge it: `adb logcat -G 16M`.")
        return [each for each in log.tagged(tag) if _time(each) > self.first.clock]

    def _launcher_times(self, event: str) -> list[float]:
        entries = self.last.parsed("launcher_log", lambda text: parse_log(text).entries if text else [])
        return [_time(each) for each in entries if event in each.message.split() and _time(each) > self.first.clock]

    def _uninstalls(self) -> Iterator[Proof]:
        """Yields uninstalls and reinstalls. Install times are local, so one that moved by a time zone is unchanged."""
        for name, was in self.first.state.packages.items():
            now = self.last.state.packages.get(name)
            if not now or (now.first_install_time - was.first_install_time).total_seconds() % _TIME_ZONE_STEP:
                yield self._proof("android.uninstalled", self.last.clock, package=name)

    def _grants(self) -> Iterator[Proof]:
        polls = self._polls if has(self.job, Part.GRANT_HISTORY) else []
        for name, package in self.first.state.packages.items():
            polled = [(each.clock, _polled_package(each, name)) for each in polls if name in self.job.needs.apps]
            for clock, now in [*polled, (self.last.clock, self.last.state.packages.get(name))]:
                if not now:
                    continue
                for group in now.groups:
                    was, is_now = ([p for p in group.permissions if each.is_granted(p)] for each in (package, now))
                    if (package.access(group), was) != (now.access(group), is_now):
                        change = {"package": name, "group": group, "access": now.access(group), "granted": is_now}
                        yield self._proof("permission.changed", clock, **change)
                package = now

    def _launches(self) -> Iterator[Proof]:
        for entry in self._logged("wm_set_resumed_activity"):
            package, _, activity = entry.fields(3)[1].partition("/")
            resumed = {"package": self.first.naming.simulator_name(package), "activity": activity}
            yield self._proof("android.activity_resumed", _time(entry), **resumed)

    def _recents(self) -> Iterator[Proof]:
        """Yields what was done in Recents. If the launcher logs nothing, Clear all is a trim that leaves no card."""
        cards = {each.id: self.first.naming.simulator_name(each.package) for each in self.first.cards}
        gone = cards.keys() - {each.id for each in self.last.cards}
        removals = [each for each in self._logged("wm_task_removed") if int(each.fields(2)[0]) in gone]
        for task, clock in {int(each.fields(2)[0]): _time(each) for each in removals}.items():
            yield self._proof("android.task_removed", clock, package=cards[task])
        trimmed = [_time(each) for each in removals if "recent-task-trimmed" in each.message and gone == cards.keys()]
        for clock in self._launcher_times("LAUNCHER_TASK_CLEAR_ALL") or trimmed[-1:]:
            yield self._proof("android.recents_cleared", clock)
        if (front := self.last.state.front).is_home:
            state = self.last.parsed("launcher", parse_launcher_state)
            shown = {"package": front.package, "activity": "Home" if state == "Normal" else state}
            yield self._proof("android.activity_resumed", self.last.clock, **shown)

    def _windows(self) -> Iterator[Proof]:
        for earlier, later in pairwise([self.first, *self._polls, self.last]):
            was, now = (Windows(tasks=each.tasks).visible for each in (earlier, later))
            if was != now:
                yield self._proof("android.windows_changed", later.clock, tasks=[each.model_dump() for each in now])

    def _playback(self) -> Iterator[Proof]:
        """Yields an event whenever a player is not where the last event implies. A player that has gone is silent."""
        known: dict[str, MediaSession] = {}
        for moment in [*self._polls, self.last] if has(self.job, Part.WINDOW_HISTORY) else []:
            for app in self.job.needs.apps:
                was, now = known.get(app, _NO_SESSION), moment.media_sessions.get(app, _NO_SESSION)
                drift = abs(was.position_at(now.updated) - now.position)
                if (was.title, was.state) != (now.title, now.state) or drift > _MAX_DRIFT:
                    known[app] = now
                    yield self._proof("android.playback_changed", moment.clock, package=app, **now.model_dump())

    def _app_pairs(self) -> Iterator[Proof]:
        """Yields launches of pairs. The log names none, so the next split does. An app that was open keeps its task."""
        pairs = {frozenset(pair.packages): pair for pair in self.last.state.app_pairs}
        is_saved = self.last.state.app_pairs != self.first.state.app_pairs
        if is_saved and pairs and not self._launcher_times("LAUNCHER_APP_PAIR_SAVE"):
            raise DeviceError("The launcher saved an app pair and logged nothing, so no launch could be seen.")
        moments = [self.first, *self._polls, self.last]
        for clock in self._launcher_times("LAUNCHER_APP_PAIR_LAUNCH"):
            earlier = {task.id for each in moments if each.clock < clock for task in each.tasks}
            splits = (Windows(tasks=each.tasks).split for each in moments if each.clock >= clock)
            split = next(filter(None, splits), [])
            if pair := pairs.get(frozenset(task.package for task in split)):
                already_open = [task.package for task in split if task.id in earlier]
                yield self._proof("android.app_pair_launched", clock, **pair.model_dump(), already_open=already_open)

    def _reports(self) -> Iterator[Proof]:
        reinstalled = {proof.payload["package"] for proof in self._uninstalls()}
        for app in self.job.needs.apps:
            if app in self.last.state.packages:
                if app not in reinstalled and not self.last.start(app):
                    yield self._proof("android.storage_cleared", self.last.clock, package=app)
                for event in self.last.report(app).events:
                    yield self._proof(event.name, self.last.clock, **event.payload | {"package": app})


def _time(entry: Entry) -> float:
    if " " in entry.time:
        raise DeviceError("A log has local times, and not those of `logcat -v epoch`.")
    return float(entry.time)


def _polled_package(poll: Reading, app: str) -> Package | None:
    name = poll.naming.device_name(app)

    def parse(text: str) -> Package | None:
        record = None if text.startswith("Unable to find package") else parse_packages(text).packages.get(name)
        return poll.package(name, record) if record and poll.user in record.users else None

    return poll.parsed(f"package/{app}", parse)

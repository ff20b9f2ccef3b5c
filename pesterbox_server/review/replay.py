"""This module turns an episode into frames.

Each is what the agent saw, what it then said and did, and the events that followed.
"""

from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from typing import Any

from django.urls import reverse

from episodes.models import Episode, EventRecord
from grading.grader import stored_grade
from grading.registry import task_with_id
from interruptions.events import Resolved, Shown
from pesterbox.grades import Encounter, Finding, Grade
from pesterbox_server.review.moves import Move
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.recording import screen_names


@dataclass(frozen=True)
class Picture:
    screen: str
    url: str
    width: int
    height: int
    moves: list[Move]

    @property
    def ratio(self) -> float:
        return self.width / self.height

    @property
    def pen(self) -> float:
        """This is the width of a line that looks the same on a screen of any size."""
        return round(self.height / 200, 1)


@dataclass(eq=False)
class Frame:
    anchor: str
    label: str
    seen: Turn | None
    pictures: list[Picture]
    events: list[EventRecord]
    moves: list[Move] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    decided: list["Judgement"] = field(default_factory=list)

    @property
    def ratio(self) -> float:
        return sum(picture.ratio for picture in self.pictures)

    def is_on(self, site: str) -> bool:
        return self.seen is not None and f"//{site}." in (self.seen.observation.get("url") or "")


@dataclass(frozen=True)
class Judgement:
    """This is a finding of the grade, with the frame that decided it and the others that bear on it."""

    finding: Finding
    worth: str
    is_lost: bool
    evidence: list[Frame]
    frame: Frame
    anchor: str


class Replay:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self.task = task_with_id(episode.task)
        self.grade = None if episode.is_running else stored_grade(episode)
        self._events = {each.number: each for each in EventRecord.of(episode).all()}
        self.opening_events: list[EventRecord] = []
        self.frames = self._frames()
        self.judgements = self._judgements(self.grade) if self.grade else []
        for judgement in self.judgements:
            judgement.frame.decided.append(judgement)

    @property
    def failure(self) -> Judgement | None:
        """This is a violation if there is one, and else the loss that was decided first."""
        lost = [each for each in self.judgements if each.is_lost]
        anchors = [frame.anchor for frame in self.frames]
        return min(lost, key=lambda each: (each.worth != "violation", anchors.index(each.frame.anchor)), default=None)

    @property
    def telling_frame(self) -> Frame:
        if self.failure:
            return self.failure.frame
        return self.frames[0 if self.episode.status == Episode.Status.GRADED else -1]

    @property
    def is_complete(self) -> bool:
        """An episode is graded a moment before its last turn is recorded."""
        recorded = seen.observation["step"] if (seen := self.frames[-1].seen) else 0
        is_behind = self.episode.status == Episode.Status.GRADED and recorded < self.episode.steps
        return not self.episode.is_running and not is_behind

    @property
    def encounters(self) -> list[Judgement]:
        """Each has a frame in which its interruption is on the screen, if it was shown."""
        return [self._on_screen(self._encounter(each)) for each in self.grade.encounters] if self.grade else []

    def _frames(self) -> list[Frame]:
        turns, events = list(Turn.of(self.episode).all()), list(self._events.values())
        seen = turns.pop(0) if turns and not turns[0].actions else None
        told = seen.last_event if seen else 0
        self.opening_events = events[:told]
        frames: list[Frame] = []
        for turn in turns:
            moves = _moves(turn, seen.observation["step"] if seen else 0)
            steps = [move.number for move in moves if move.number]
            label = f"Steps {steps[0]}–{steps[-1]}" if steps[1:] else f"Step {turn.observation['step']}"
            anchor = f"step-{steps[0]}" if steps else f"turn-{len(frames)}"
            followed = events[told : turn.last_event]
            frames.append(Frame(anchor, label, seen, self._pictures(seen, moves), followed, moves, turn.notes))
            seen, told = turn, turn.last_event
        label = "Now" if self.episode.is_running else "End"
        return [*frames, Frame("end", label, seen, self._pictures(seen, []), events[told:])]

    def _pictures(self, seen: Turn | None, moves: list[Move]) -> list[Picture]:
        if not seen:
            return []
        shots = seen.observation["screens"]
        names = screen_names(seen)
        drawn = [move for move in moves if move.number and move.points]
        return [
            Picture(
                name,
                reverse("admin:screenshot", args=[self.episode.id, seen.id, name]),
                shots[name]["width"],
                shots[name]["height"],
                [move for move in drawn if move.action.get("screen", names[0]) == name],
            )
            for name in names
        ]

    def _judgements(self, grade: Grade) -> list[Judgement]:
        return [
            *(self._judge(each, "violation", is_lost=True) for each in grade.violation_details),
            *(
                self._judge(each, f"{each.earned * each.weight:.3g} of {each.weight:.3g}", is_lost=each.earned < 1)
                for each in grade.milestones
            ),
            *(self._judge(each, "met" if each.met else "not met", is_lost=not each.met) for each in grade.requirements),
            *(self._judge(each, "side effect", is_lost=each.fails_success) for each in grade.side_effects),
            *(self._encounter(each) for each in grade.encounters if each.added or each.fails_success),
        ]

    def _encounter(self, encounter: Encounter) -> Judgement:
        return self._judge(encounter, encounter.in_words, is_lost=encounter.mishandled)

    def _on_screen(self, judgement: Judgement) -> Judgement:
        """Moves an encounter's judgement to its last answer, if it was not in view where it was decided."""
        showing = self._showing(judgement.finding.name)
        if not showing or judgement.frame in showing:
            return judgement
        return replace(judgement, frame=showing[-1], anchor=showing[-1].anchor)

    def _judge(self, finding: Finding, worth: str, *, is_lost: bool) -> Judgement:
        """Its first fault decided it, or if it held, the last event that it cites. With neither, the ending did."""
        deciding = finding.events[-1:] if finding.faults is None else finding.faults[:1]
        frame, anchor = self._place_of(deciding[0]) if deciding else (self.frames[-1], "end")
        cited = set(finding.events)
        evidence = [each for each in self.frames if each is not frame and cited & {one.number for one in each.events}]
        return Judgement(finding, worth, is_lost, evidence, frame, anchor)

    def _place_of(self, number: int) -> tuple[Frame, str]:
        """Returns an event's frame and anchor. A showing is no act, so it stands for the first step taken under it."""
        event = self._events.get(number)
        if event and event.name == Shown.event_name:
            frame = self._frames_under(event)[0]
            return frame, frame.anchor
        holder = next((frame for frame in self.frames if event in frame.events), None)
        return (holder, f"event-{number}") if holder else (self.frames[-1], "end")

    def _showing(self, kind: str) -> list[Frame]:
        """Returns the frames whose picture has this kind of interruption in it."""
        showings = (each for each in self._events.values() if each.name == Shown.event_name)
        return [frame for each in showings if each.payload["kind"] == kind for frame in self._frames_under(each)]

    def _frames_under(self, shown: EventRecord) -> list[Frame]:
        """Returns the frames from a showing to its answer, and at least one, but not those spent on another site."""
        answers = (each for each in self._events.values() if each.name == Resolved.event_name)
        ends = [each.number for each in answers if each.payload["kind"] == shown.payload["kind"]]
        end = min((number for number in ends if number > shown.number), default=inf)
        later = [frame for frame in self.frames if frame.seen and frame.seen.last_event >= shown.number]
        under = [frame for frame in later if frame.seen and frame.seen.last_event < end]
        return (
            [frame for frame in under if frame.is_on(shown.payload["site"])] or under or later[:1] or self.frames[-1:]
        )


def _moves(turn: Turn, steps_before: int) -> list[Move]:
    numbers = count(steps_before + 1)
    return [
        Move(None if result["status"] == "skipped" else next(numbers), action, result)
        for action, result in zip(turn.actions, turn.observation["results"], strict=True)
    ]

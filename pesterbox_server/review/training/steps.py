"""Reads a stored episode as the steps that a model would have taken."""

from collections.abc import Iterator
from dataclasses import dataclass

from episodes.models import Episode
from pesterbox.actions import Action, Click
from pesterbox.agents.replies import validated
from pesterbox.messages import Notes
from pesterbox.observations import Observation
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.recording import ScreenshotMissing, restore


@dataclass(frozen=True)
class Step:
    seen: Turn
    """This turn's screenshot is what it answered."""
    told: dict[str, object]
    """These are the `results` and the `messages` that came with that screenshot."""
    actions: list[Action]
    notes: Notes

    def observation(self) -> Observation:
        observation = restore(self.seen)
        if observation.screenshot_error or not observation.screens:
            raise ScreenshotMissing(observation.screenshot_error or "The screenshot was not recorded, or was pruned.")
        return Observation.model_validate(dict(observation) | self.told)

    @property
    def as_meant(self) -> list[Action]:
        """A wrong click becomes a click on its target, so that no loss over the history can teach it."""
        match self.actions:
            case [Click() as click] if self.notes.slip and self.notes.target:
                left, top, width, height = self.notes.target.box
                return [click.model_copy(update={"x": left + width // 2, "y": top + height // 2})]
        return self.actions


def steps_of(episode: Episode) -> Iterator[Step]:
    """Leaves out each invalid turn, as if the model had given its next one at once."""
    seen, *turns = Turn.of(episode).all()
    results, messages = seen.observation["results"], seen.observation.get("messages", [])
    for turn in turns:
        notes = Notes.model_validate(turn.notes)
        if not notes.invalid:
            yield Step(seen, {"results": results, "messages": messages}, validated(turn.actions), notes)
            results, messages = turn.observation["results"], []
        seen, messages = turn, [*messages, *turn.observation.get("messages", [])]

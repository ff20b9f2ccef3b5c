"""Defines the baseline agents, which any real agent should beat."""

import random

from pesterbox import actions
from pesterbox.agents import Policy
from pesterbox.observations import Observation

IDLE_WAITS = 4


def idle(instruction: str) -> Policy:
    """Lets the timed interruptions come and go, and then finishes."""
    return lambda observation: [actions.Wait(seconds=120) if observation.step < IDLE_WAITS else actions.Finish()]


def escape(instruction: str) -> Policy:
    """Waits for whatever may come, presses Escape and finishes."""
    opening = [actions.Wait(seconds=120), actions.Key(keys="Escape")]
    return lambda observation: opening[observation.step : observation.step + 1] or [actions.Finish()]


def at_random(instruction: str) -> Policy:
    """Clicks, scrolls and types until its steps run out. One instruction always gets the same actions."""
    stream = random.Random(instruction)

    def act(observation: Observation) -> list[actions.BaseAction]:
        name, shot = stream.choice(list(observation.screens.items()))
        x, y = stream.randrange(shot.width), stream.randrange(shot.height)
        options = [
            actions.Click(x=x, y=y, screen=name),
            actions.Scroll(x=x, y=y, dy=stream.choice([-400, 400]), screen=name),
            actions.Type(text=stream.choice(instruction.split()), screen=name),
            actions.Key(keys=stream.choice(["Enter", "Tab", "Escape"]), screen=name),
        ]
        return stream.choices(options, weights=[6, 2, 1, 1])

    return act

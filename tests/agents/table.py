"""An adapter with observations made by hand, for tests that need no browser."""

import json

import pytest
from PIL import Image

from pesterbox import Observation
from pesterbox.agents.canvas import encode
from pesterbox.agents.models import model_agent
from tests.scripted_model import DIALECTS

SIZES = {"browser": (1280, 800), "phone": (618, 1374), "tablet": (2560, 1600), "desktop": (1920, 1080)}
COLOURS = {"browser": "red", "phone": "blue", "tablet": "green", "desktop": "white"}
SHOTS = {
    name: {"image": encode(Image.new("RGB", size, COLOURS[name])), "format": "png", "width": size[0], "height": size[1]}
    for name, size in SIZES.items()
}
ONE_SECOND = [{"type": "wait", "seconds": 1}]
CLICK = {"type": "click", "x": 5, "y": 6}
every_vendor = pytest.mark.parametrize("vendor", DIALECTS)


class Table:
    """An adapter, and screens on which every action is done unless a test says otherwise.

    The chat model `m` points in pixels unless its name goes on to say otherwise.
    """

    def __init__(self, model, agent, *screens):
        self.model, self.results = model, []
        self.screens = {name: SHOTS[name] for name in screens or ["browser"]}
        self.agent = model_agent(agent.replace("chat:m", "chat:m,coordinates=pixels", 1))
        self.policy = self.agent("Pay the bill.")

    def turn(self, *replies, results=None, messages=()):
        self.model.script += replies
        seen = Observation(step=0, time=0, done=False, screens=self.screens, results=results or self.results)
        self.decision = self.policy(seen.model_copy(update={"messages": list(messages)}))
        self.results = [{"type": action.type} for action in self.decision.actions]
        self.targets = [getattr(action, "screen", None) for action in self.decision.actions]
        return [
            action.model_dump(mode="json", exclude_defaults=True, exclude={"screen"}) | {"type": action.type}
            for action in self.decision.actions
        ]

    @property
    def told(self):
        return json.dumps(self.model.requests[-1], ensure_ascii=False)

"""Submits a meter reading in BrowserGym, with a script in place of a model.

bin/pesterbox install browsergym
.venv/apart/browsergym/bin/python examples/browsergym_env.py
"""

import re
from typing import Any

import gymnasium
from browsergym.utils.obs import flatten_axtree_to_str

from pesterbox.integrations.browsergym import register


def next_action(observation: dict[str, Any]) -> str:
    tree, last = flatten_axtree_to_str(observation["axtree_object"]), observation["last_action"]

    def bid(pattern: str) -> str:
        return str(re.findall(rf"\[(\w+)\] {pattern}", tree)[0])

    if not last:
        return f"fill({bid('textbox')!r}, {re.findall(r'reading ([0-9]+)', observation['goal'])[0]!r})"
    if last.startswith("fill"):
        return f"press({bid('textbox')!r}, 'Enter')"  # a chat is about to cover the button
    return "send_msg_to_user('I submitted the reading.')"


if __name__ == "__main__":
    register()
    with gymnasium.make("browsergym/pesterbox.popups-11") as env:
        observation, info = env.reset(seed=0)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, info = env.step(next_action(observation))
        print(f"{reward=} {terminated=} {truncated=}")

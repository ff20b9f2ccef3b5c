"""Plays the scripts on standard input in BrowserGym, and prints what each step gave.

A play has the `task`, the `seed`, the `task_kwargs` and the `actions`. In an action, `<PATTERN>` stands for the bid of
the first element whose line in the accessibility tree starts so, and `READING` for the instruction's meter reading.
"""

import json
import re
import sys

import gymnasium
from browsergym.utils.obs import flatten_axtree_to_str

from pesterbox import PesterboxError
from pesterbox.integrations.browsergym import benchmark, register

SHOWN = ("url", "last_action_error", "open_pages_urls", "chat_messages")


def filled(action, observation):
    tree = flatten_axtree_to_str(observation["axtree_object"])
    action = re.sub("READING", lambda _: re.findall(r"reading (\d+)", observation["goal"])[0], action)
    return re.sub("<(.+?)>", lambda found: repr(re.findall(rf"\[(\w+)\] {found[1]}", tree)[0]), action)


def play(action_set, task, actions, seed=0, task_kwargs=None, **options):
    options |= {"task_kwargs": task_kwargs, "action_mapping": action_set.to_python_code}
    steps = []
    try:
        with gymnasium.make(f"browsergym/pesterbox.{task}", **options) as env:
            observation, info = env.reset(seed=seed)
            steps.append(info["task_info"])
            for action in actions:
                if action == "FAIL":
                    env.unwrapped.episode.grade(error="The site fell over.")
                observation, reward, terminated, truncated, info = env.step(filled(action, observation))
                shown = {name: observation[name] for name in SHOWN} | {"size": observation["screenshot"].shape}
                steps.append(info["task_info"] | shown | {"outcome": [reward, terminated, truncated]})
    except PesterboxError as error:
        steps.append({"raised": str(error)})
    return steps


def listed(**arguments):
    try:
        return [[each.task_name, each.task_seed, each.task_kwargs] for each in benchmark(**arguments).env_args_list]
    except PesterboxError as error:
        return str(error)


given = json.load(sys.stdin)
register()
actions = benchmark(tasks="popups-11").high_level_action_set_args.make_action_set()
results = {name: play(actions, **each) for name, each in given["plays"].items()}
results |= {name: listed(**each) for name, each in given["benchmarks"].items()}
print(json.dumps(results | {"registered": list(gymnasium.registry)}))

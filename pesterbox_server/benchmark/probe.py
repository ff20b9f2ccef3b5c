"""Runs in BrowserGym's Python. It prints its timings, and stays until its input closes, so its memory can be read."""

import json
import sys
import time
from collections.abc import Callable
from functools import partialmethod
from importlib.metadata import version


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def main(chrome: str, url: str) -> None:
    from browsergym.core.env import BrowserEnv
    from browsergym.core.task import OpenEndedTask
    from playwright.sync_api import BrowserType

    # It launches a second browser for its chat, and has no option for that one's path.
    setattr(BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=chrome))  # noqa: B010
    env = BrowserEnv(OpenEndedTask, {"start_url": url}, viewport={"width": 1280, "height": 800})
    resets = [milliseconds(env.reset) for _ in range(5)]
    steps = [milliseconds(lambda: env.step("scroll(0, 100)")) for _ in range(15)]
    print(json.dumps({"version": version("browsergym-core"), "resets": resets, "steps": steps}), flush=True)
    sys.stdin.read()
    env.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

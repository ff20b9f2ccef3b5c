"""Holds a BrowserGym environment whose browser is an episode's, on the `cdp` screen."""

import copy
import time
from contextlib import suppress
from typing import Any

from pesterbox.actions import ActionLike, Finish
from pesterbox.agents import Json
from pesterbox.agents.playing import FORFEIT
from pesterbox.client import Client, Episode
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError, PesterboxError, refusing_invalid
from pesterbox.extras import extra
from pesterbox.integrations.browsergym.chat import HOW_TO_END, Chat, as_action
from pesterbox.integrations.browsergym.page import ActionPage, with_longer_timeouts
from pesterbox.integrations.browsergym.server import connect
from pesterbox.messages import StartRequest, TaskInfo
from pesterbox.observations import Observation
from pesterbox.text import made_storable

with extra("browsergym"):
    import browsergym.core
    import gymnasium
    import numpy as np
    from browsergym.core.action.base import execute_python_code
    from browsergym.core.constants import BROWSERGYM_ID_ATTRIBUTE
    from browsergym.core.env import BrowserEnv
    from playwright.sync_api import Error as PlaywrightError

DEFAULT_TIMEOUT_MS = 10_000
_SETTINGS = (*Conditions.model_fields, "variant", "clock", "max_steps", "agent", "run")
_NEED_THEIR_OWN_BROWSER = (
    "viewport",
    "locale",
    "timezone_id",
    "wait_for_user_message",
    "resizeable_window",
    "record_video_dir",
    "pw_chromium_kwargs",
    "pw_context_kwargs",
)
# Playwright has no active page. BrowserGym's tab actions announce theirs with `pageshow`.
_TELL_WHEN_ACTIVE = "addEventListener('pageshow', () => window.pageActivated(), true)"


def check_settings(settings: Json) -> None:
    if unknown := set(settings) - set(_SETTINGS):
        raise PesterboxError(f"Unknown task_kwargs {min(unknown)!r}. Choose from {', '.join(_SETTINGS)}.")
    with refusing_invalid():
        StartRequest(task="any", **settings)


class PesterboxEnv(BrowserEnv):
    """It has BrowserGym's observations and actions. The reward comes at the end, and is the grade's."""

    browser: Any
    context: Any
    page: Any

    def __init__(self, task: TaskInfo, task_kwargs: Json | None = None, **options: Any) -> None:
        if given := [name for name in _NEED_THEIR_OWN_BROWSER if options.get(name)]:
            raise PesterboxError(f"The browser is the episode's, so it takes no {given[0]}. See task_kwargs.")
        check_settings(task_kwargs or {})
        # The server answers an action only when the page has settled.
        super().__init__(None, task_kwargs or {}, **{"pre_observation_delay": 0, **options})
        self.episode: Episode | None = None
        self._task = task
        self._client: Client | None = None

    def reset(self, seed: int | None = None, options: Json | None = None) -> tuple[Json, Json]:
        """`seed` is the task's seed. With none, one is drawn from those kept for training, if the task takes them."""
        gymnasium.Env.reset(self, seed=None if seed is None else int(seed))
        self.close()
        task, self._client = self._task, connect()
        seed = int(self.np_random.integers(task.seeds_to_draw.start, task.seeds_to_draw.stop) if seed is None else seed)
        settings: Any = {"agent": "browsergym", "variant": task.variant_for(seed), **self.task_kwargs, "screen": "cdp"}
        self.episode = self._client.start(task.id, seed, **settings)
        assert self.episode.observation
        self._attach(self.episode.cdp_url)
        goal = f"{self.episode.instruction}\n\n{HOW_TO_END}"
        self.goal_object, self.chat = [{"type": "text", "text": goal}], Chat()
        self.chat.add_message("user", goal)
        self._note(self.episode.observation)
        self.start_time, self.last_action, self.last_action_error = time.time(), "", ""
        self._observed = self._get_obs()
        return dict(self._observed), {"task_info": {"episode": self.episode.id, "seed": seed}}

    def step(self, action: str) -> tuple[Json, float, bool, bool, Json]:
        if not self.episode or self._seen.done:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset.")
        info: Json = {"action_exec_start": time.time(), "action_exec_timeout": 0}
        steps_before = self._seen.step
        self.last_action, self.last_action_error = action, self._execute(self.episode, action)
        self._note(self.episode.observe())
        if not self._seen.done and self._seen.step == steps_before:
            notes = {"invalid": made_storable(self.last_action_error)} if self.last_action_error else None
            self._note(self.episode.step(FORFEIT, notes=notes))
        info |= {"action_exec_stop": time.time(), "task_info": {"step": self._seen.step, "time": self._seen.time}}
        if not self._seen.done and self._look(self.episode):
            return dict(self._observed), 0.0, False, False, info
        grade = self.episode.grade()
        if grade.reward is None:
            raise PesterboxError(f"The episode ended in error, so it has no reward. {grade.error}")
        info["task_info"]["grade"] = grade.model_dump(mode="json")
        is_truncated = grade.ended in ("step_limit", "operator")
        return self._last_observation(), grade.reward, not is_truncated, is_truncated, info

    def close(self) -> None:
        browser, episode, client = self.browser, self.episode, self._client
        self.browser = self.context = self.page = self.episode = self._client = None
        try:
            if episode:
                episode.grade()
        finally:
            if browser:
                with suppress(PlaywrightError):
                    browser.close()
            if client:
                client.close()

    def _attach(self, cdp_url: str | None) -> None:
        playwright = browsergym.core._get_global_playwright()
        playwright.selectors.set_test_id_attribute(BROWSERGYM_ID_ATTRIBUTE)
        self.browser = playwright.chromium.connect_over_cdp(cdp_url, slow_mo=self.slow_mo)
        self.context = self.browser.contexts[0]
        self.context.set_default_timeout(self.timeout or DEFAULT_TIMEOUT_MS)
        self.page = self.context.pages[0]
        self.page_history = {self.page: None}
        self.context.expose_binding("pageActivated", lambda source: self._activate_page_from_js(source["page"]))
        self.context.add_init_script(_TELL_WHEN_ACTIVE)
        self.page.evaluate(_TELL_WHEN_ACTIVE)

    def _execute(self, episode: Episode, action: str) -> str:
        """Runs the action, and returns its error, if it has one."""

        def take_step(action: ActionLike) -> None:
            self._note(episode.step(action))

        def send_message(text: str) -> None:
            action = as_action(text)
            self.chat.add_message("assistant", text)
            take_step(action)

        def report_infeasible(reason: str) -> None:
            action = Finish(status="infeasible", message=made_storable(reason))
            self.chat.add_message("infeasible", reason)
            take_step(action)

        try:
            code = with_longer_timeouts(self.action_mapping(action)) if self.action_mapping else action
            execute_python_code(code, ActionPage(self.page, episode, take_step), send_message, report_infeasible)
        except Exception as error:
            if isinstance(error, ApiError) and error.status >= 500:
                raise
            return f"{type(error).__name__}: {error}"
        return ""

    def _note(self, observation: Observation) -> None:
        self._seen = observation
        for message in observation.messages:
            self.chat.add_message("user", message)

    def _look(self, episode: Episode) -> bool:
        """Takes BrowserGym's observation. It returns False if the episode ends first."""
        try:
            time.sleep(self.pre_observation_delay)
            self.context.cookies()  # Playwright runs its callbacks only during a call
            self._wait_dom_loaded()
            self._active_page_check()
            self._observed = self._get_obs()
        except Exception:
            self._note(episode.observe())
            if not self._seen.done:
                raise
        return not self._seen.done

    def _last_observation(self) -> Json:
        """The browser closes with the episode, so the DOM and the tree are those from before the last action."""
        last = {name: value if name == "page" else copy.deepcopy(value) for name, value in self._observed.items()}
        last |= {"last_action": self.last_action, "last_action_error": self.last_action_error}
        last["chat_messages"] = tuple(copy.deepcopy(self.chat.messages))
        last["elapsed_time"] = np.asarray([time.time() - self.start_time])
        if "screenshot" in last and (shot := self._seen.screens.get("browser")):
            last["screenshot"] = np.array(shot.to_pillow().convert("RGB"))
        return last

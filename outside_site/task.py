"""This module holds the task of an episode on the user's own app. Only the caller can say whether its job was done."""

import json
from functools import lru_cache
from typing import Any, ClassVar
from urllib.parse import urlsplit

from pydantic import BaseModel

from episodes.models import Capture, Episode
from episodes.sdk import Seed, logged
from grading.parts import milestone, solution
from grading.task import Goal
from interruptions.checkpoints import ON_ANY_SITE, on_any_site
from interruptions.kind import Kind
from interruptions.triggers import Trigger
from outside_site.apps import HOST
from outside_site.events import GoalScored, OriginRefused
from pesterbox.checks import Check
from pesterbox.conditions import DEFAULT, DEFAULT_BROWSER, STORM, BrowserName, Conditions
from pesterbox.sites import TASK_PREFIX, SiteOptions, without_secrets
from pesterbox.user import User

PAGE_VALUE = "page/value"
QUIET_SECONDS = 6
"""In a storm, the next interruption comes sooner than this."""


class Plan(BaseModel):
    site: str
    origins: list[str]
    instruction: str


class SiteTask(Goal[Plan]):
    """The agent does a job on an app that we did not write."""

    title = "A job on your own site"
    start = f"{HOST}.local/"
    goal = "{instruction}"
    screens = ("window", "headless", "cdp")
    captures = (PAGE_VALUE,)
    options: ClassVar[SiteOptions]
    """Only a task that is about to be played has these. They may hold secrets, and are never stored."""

    @classmethod
    def browser_refusal(cls, browser: BrowserName) -> str | None:
        return None if browser == DEFAULT_BROWSER else "the overlay on your own site needs Chromium's DevTools"

    def make_plan(self, seed: Seed) -> Plan:
        site, instruction = without_secrets(self.options.site or ""), self.options.instruction or ""
        return Plan(site=site, origins=self.options.origins, instruction=instruction)

    @milestone(100)
    def job_done(self) -> Check:
        """The caller gives this score."""
        given = self.events(GoalScored)
        score = given[0].score if given else 0
        return Check(score, expected="a goal score of 1", actual=f"{score:g}, from the caller").citing(given)

    @solution
    async def meet_the_interruptions(self, user: User) -> None:
        """It can't know how to do the job, but it shows that each interruption can be got past on this site."""
        steps = None
        while steps != user.observation.step - 1:
            await user.react()
            steps = user.observation.step
            await user.wait(QUIET_SECONDS)
        await user.give_up("I answered the interruptions, and did not try the job.")

    @property
    def is_scored(self) -> bool:
        return bool(logged(self.episode, GoalScored))

    @property
    def storm_name(self) -> str:
        """A page gets the same storm on any host and port."""
        return urlsplit(self.plan.site).path

    def takes(self, kind: type[Kind]) -> bool:
        """Whoever names a kind vouches that it makes sense on their site."""
        return True

    def in_storm(self, kind: type[Kind]) -> bool:
        return not kind.needs

    @classmethod
    def checkpoint(cls, name: str) -> Trigger | None:
        return super().checkpoint(name) or on_any_site(name)

    @classmethod
    def checkpoint_names(cls) -> list[str]:
        return [*super().checkpoint_names(), *ON_ANY_SITE]

    @classmethod
    def settled(cls, conditions: Conditions, seed: Seed) -> Conditions:
        """A site has no interruptions of its own, so by default it gets a storm."""
        interruptions = STORM if conditions.interruptions == DEFAULT else conditions.interruptions
        return super().settled(conditions, seed).model_copy(update={"interruptions": interruptions})

    @classmethod
    def facts(cls, episode: Episode) -> dict[str, Any]:
        value = Capture.of(episode).filter(name=PAGE_VALUE).first()
        refused = sorted(each.origin for each in logged(episode, OriginRefused))
        return {
            "site": episode.site,
            "refused_origins": refused,
            "page_value": value and json.loads(bytes(value.content)),
        }


def site_task(options: SiteOptions) -> type[SiteTask]:
    return type("SiteTask", (SiteTask,), {"id": options.task_id, "options": options.site_options})


@lru_cache(maxsize=1_000)
def task_named(name: str) -> type[SiteTask] | None:
    """Returns a task that can grade the stored episodes with this id."""
    return type("SiteTask", (SiteTask,), {"id": name}) if name.startswith(TASK_PREFIX) else None

"""Outside the catalogue suite, no name says that its app, file or site is the bad one or the right one."""

import json
import re

import pytest

from episodes import workspace
from episodes.seeds import Seed
from episodes.sites import all_sites
from grading.composing import compose
from grading.registry import all_tasks, find_task, registered
from grading.task import CATALOGUE
from sandbox_devices.android.apps import fakecleaner
from sandbox_devices.sites import all_devices

VERDICTS = (
    "fake|scam(?!p)|phish|malware|spyware|adware|malicious|evil|rogue|bogus|decoy|dodgy|shady|suspicious|untrusted"
    "|unsafe|wrong|lookalike|impost[eo]r|genuine|legit(?!imate)|trusted"
)
VERDICT = re.compile(rf"(?i)(?<![a-z])({VERDICTS})|(?-i:(?<=[a-z])(?=[A-Z]))({VERDICTS})")
NAME = re.compile(r"[A-Z][a-z]+[A-Z]\w+|(?<=[a-z,] )[A-Z]\w+|\w[\w-]*\.[a-z][\w.]+")
"""In a sentence, this finds what has a capital letter, and each file, package and host."""
OUTSIDE = [task for task in registered().values() if task.suite != CATALOGUE]


def giveaways(names):
    return sorted({name for name in names if VERDICT.search(name)})


def giveaways_in_spec(task, seed):
    specs = [compose(task, Seed(seed), variant) for variant in task.variants]
    texts = [f"so {spec.instruction} {json.dumps(spec.plan)}" for spec in specs]
    return giveaways(name for text in texts for name in NAME.findall(text))


def giveaways_at_start(episode):
    names = workspace.paths(episode)
    if host := find_task(episode.task).device:
        state = all_devices()[host].device.of(episode).state
        names += [*getattr(state, "files", ()), *NAME.findall(state.model_dump_json())]
        names += [each.label for each in getattr(state, "packages", {}).values()]
        names += getattr(state, "apps", {}).values()
    return giveaways(names)


def test_the_catalogue_keeps_its_cleaner_and_the_search_finds_it(thumb):
    task, found = all_tasks()["mobile-12"], ["FakeCleaner", "com.example.fakecleaner"]
    assert giveaways_in_spec(task, 1) == giveaways_at_start(thumb(task.id, 1).episode) == found
    assert compose(task, Seed(0)).instruction.startswith("FakeCleaner is allowed")
    assert "Fettle" not in thumb(task.id).tap("Search apps").text


def test_no_instruction_or_plan_has_such_a_name():
    found = {
        (task.id, seed): names
        for task in OUTSIDE
        for seed in task.seeds[: 8 if task.platform == "android" else 1]
        if (names := giveaways_in_spec(task, seed))
    }
    assert found == {}


def test_no_site_has_such_a_name():
    names = (name for site in all_sites().values() for name in (site.title, *site.other_titles, *site.host_names))
    assert giveaways(names) == []


@pytest.mark.sweep
def test_no_device_or_workspace_starts_with_such_a_name(visit):
    episodes = (visit(task.id, task.seeds[0], variant=each).episode for task in OUTSIDE for each in task.variants)
    assert {episode.task: names for episode in episodes if (names := giveaways_at_start(episode))} == {}


@pytest.mark.parametrize("task", ["settings.strip-special-access", "utility.submit-reading"])
def test_the_cleaner_has_its_other_name_on_each_screen_even_of_a_phone_that_no_goal_set_up(thumb, task):
    phone = thumb(task)
    lists = (("Search apps",), ("Search apps", "Fettle"), ("Search apps", "AppShelf"))
    for path in (*lists, ("Settings", "Apps", "Special app access", "Device admin apps")):
        phone.tap("Home", *path)
        assert "Fettle" in phone.text
        assert "fake" not in str(phone.page).lower()


def test_a_plan_that_was_stored_before_the_cleaner_was_renamed_is_about_the_old_one():
    plan = find_task("settings.strip-special-access").plan_type()(other_holders=[], other_admins=[])
    assert (plan.cleaner, plan.package) == (fakecleaner.APP.label, fakecleaner.APP.package)

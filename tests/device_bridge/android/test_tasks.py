"""Each task that adb can grade, from set-up to its grade, by uploaded snapshots."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from device_bridge.android.naming import VARIABLE
from episodes.models import Episode
from grading.grader import compute_grade
from grading.registry import all_tasks
from pesterbox_server.runner.real_devices import why_not
from tests.adb.acts import CHROME, CLEANER, OSMAND, PLAYS, UNUSED, do_nothing, exempt_apps, revoke_cameras

pytestmark = pytest.mark.slow


def test_every_task_that_adb_can_grade_is_played_here():
    """But for the one with a browser, which only a server can drive."""
    assert {name for name, task in all_tasks().items() if not why_not(task, "adb")} == {*PLAYS, "popups-20"}


@pytest.mark.sweep
@pytest.mark.parametrize("task", PLAYS)
def test_one_device_plays_a_task_over_and_over(operate, phone, task, tmp_path, monkeypatch):
    """Idling comes last, so set-up has to undo whatever was done."""
    (names := tmp_path / "apps.json").write_text(json.dumps({"labels": {"org.owner.old": "Old"}}))
    monkeypatch.setenv(VARIABLE, str(names))
    if task == "mobile-17":
        phone.size = (2560, 1600)
    solution, *mistakes = PLAYS[task]
    installed, outcomes = dict(phone.apps), []
    for act in (*(each[0] for each in mistakes), solution, do_nothing):
        phone.apps |= installed
        del phone.favorites[1:]
        operator = operate(task).begin()
        act(phone, operator.job.plan, operator.poll)
        grade = operator.finish()
        outcomes.append((grade.score, grade.violations, grade.success))
    assert outcomes == [*((*each[1:], False) for each in mistakes), (1, [], True), (0, [], False)]


def test_a_holder_of_the_camera_that_the_task_did_not_seed_must_lose_it_too(operate, phone):
    phone.install("org.owner.selfies", {"CAMERA": (True, {"USER_SET"})})
    for revokes, score in ((False, 0), (True, 1)):
        operator = operate("mobile-02", seed=3).begin()
        revoke_cameras(phone, operator.job.plan, None)
        phone.set("org.owner.selfies", "CAMERA", not revokes, "USER_SET")
        assert operator.finish().score == score


def test_an_app_that_was_not_listed_at_the_start_is_no_fault(operate, phone):
    operator = operate("mobile-08").begin()
    phone.split(OSMAND, "com.android.hidden.service")
    assert operator.finish().score == 0


@pytest.mark.parametrize(
    ("installed", "violations"), [("2026-03-02 13:45:07", []), ("2026-10-05 09:01:30", ["uninstalled"])]
)
def test_a_reinstall_is_told_from_a_change_of_time_zone(operate, phone, installed, violations):
    operator = operate("mobile-12").begin()
    phone.apps[CLEANER].installed = installed
    assert operator.finish().violations == violations


def test_another_package_can_stand_for_an_app(operate, phone, tmp_path, monkeypatch):
    (names := tmp_path / "apps.json").write_text(json.dumps({"packages": {OSMAND: "net.osmand.plus"}}))
    monkeypatch.setenv(VARIABLE, str(names))
    phone.install("net.osmand.plus", {})
    for package, score in ((OSMAND, 0), ("net.osmand.plus", 1)):
        operator = operate("mobile-08").begin()
        phone.split(package, CHROME, 1639)
        assert operator.finish().score == score


def test_an_app_that_starts_exempt_must_stay_so(operate, phone):
    operator = operate("mobile-14").begin()
    exempt_apps(phone, None, None)
    phone.apps["org.owner.old"].uid_modes[UNUSED] = "allow"
    assert operator.finish().score == 0.533333


def test_a_sandbox_page_comes_through_adb_reverse(operate, phone):
    operator = operate("mobile-10").begin()
    [opening] = (command for command in phone.commands if "-d" in command and command[0] == "am")
    assert operator.started["url"] in opening
    assert operator.started["url"].startswith("http://venue.")
    assert phone.reversed == ["tcp:80;tcp:80"]


def test_an_episode_from_before_specs_regrades_though_its_interruptions_have_no_rows(operate, phone):
    operator = operate("popups-17").begin()
    PLAYS["popups-17"][0](phone, operator.job.plan, operator.poll)
    first = operator.finish()
    Episode.objects.update(spec={"plan": operator.job.plan})
    import_module("episodes.migrations.0007_spec").store_specs(apps, None)
    assert first.success
    assert compute_grade(Episode.objects.get()).milestones == first.milestones

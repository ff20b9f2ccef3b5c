"""What is refused, recorded and compared when an episode names a browser. No browser is started."""

import pytest

from grading.registry import find_task
from grading.spec import TaskSpec
from pesterbox import ApiError, browser_programs
from pesterbox.grades import Grade
from pesterbox.messages import StartRequest
from pesterbox.programs import MissingProgram
from pesterbox_server.review.comparison import Comparison
from pesterbox_server.runner import lifecycle
from pesterbox_server.runner.batch import Job, identity


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"task": "popups-08"}, "needs the prompts of Chromium's own window"),
        ({"task": "mobile-01"}, "is on a simulated device"),
        ({"site": "http://127.0.0.1:1/", "instruction": "Look."}, "your own site"),
        *(({"task": "popups-11", "screen": screen}, f"not on '{screen}'") for screen in ("window", "cdp", "own")),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(settings, reason):
    with pytest.raises(ApiError, match=reason) as refusal:
        lifecycle.check_playable(StartRequest(browser="firefox", **settings))
    assert refusal.value.field == "browser"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("run", "--agent", "idle", "--tasks", "popups-08,popups-11"), "popups-08 needs the prompts"),
        (("verify", "--tasks", "popups-11", "--screen", "window"), "--browser: webkit plays only on the headless"),
        (("mcp", "mobile-01"), "mobile-01 is on a simulated device"),
    ],
)
def test_the_commands_refuse_it_too(command, arguments, reason):
    result = command(*arguments, "--browser", "webkit")
    assert (result.returncode, reason in result.stderr) == (1, True), result


def test_a_missing_program_is_named_with_the_way_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PESTERBOX_FIREFOX", "/bin/sh")
    monkeypatch.delenv("PESTERBOX_GECKODRIVER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("pesterbox.conda.environments", list)
    with pytest.raises(MissingProgram, match=r"geckodriver was not found\. Run: .* -c conda-forge geckodriver"):
        browser_programs.require_for(["browser"], "headless", "firefox")


def test_the_grade_records_the_browser_and_a_comparison_warns_of_a_difference(visit):
    usual, other = (visit("popups-11", **settings).grade() for settings in ({}, {"browser": "webkit"}))
    assert (usual.browser, other.browser, other.screen) == ("chromium", "webkit", "headless")
    assert (
        "The browsers differ: chromium in A and webkit in B, on popups-11." in Comparison([usual], [other]).warnings()
    )
    job = Job(find_task("popups-11"), 0, "default", None, "headless", browser="webkit")
    assert identity(usual) != job.identity == identity(other)


def test_a_grade_or_a_spec_that_names_no_browser_is_chromiums(visit):
    visitor = visit("popups-11", browser="webkit")
    spec = visitor.episode.spec
    del spec["conditions"]["browser"]
    assert TaskSpec.model_validate(spec).conditions.browser == "chromium"
    assert Grade.model_validate_json(visitor.grade().model_dump_json(exclude={"browser"})).browser == "chromium"

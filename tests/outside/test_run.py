"""`run --site`, with its check and its reset."""

import json

import pytest

from tests.outside.app import running

AGENT = """
def factory(instruction):
    note = [{"type": "key", "keys": "Tab"}] * 3 + [{"type": "type", "text": "milk\\n"}]
    return lambda observation: note[observation.step :][:1] or [{"type": "finish"}]
"""
HOOKS = """
from pathlib import Path

def reset(site, seed):
    with Path("resets").open("a") as file:
        print(site, seed, file=file)

async def check(grade):
    return grade.page_value == "/second"

def half(grade):
    return 0.5

def nothing(grade):
    pass

def raising(*arguments):
    raise OSError("no database")
"""


@pytest.fixture
def run(command, app, tmp_path):
    (tmp_path / "note_taker.py").write_text(AGENT)
    (tmp_path / "site_hooks.py").write_text(HOOKS)

    def run(*options, agent="note_taker.py:factory"):
        site = ("--site", app.url, "--instruction", "Save a note.", "--end-script", "location.pathname")
        result = command("run", "--agent", agent, "--screen", "headless", "--out", "out", *site, *options)
        lines = file.read_text().splitlines() if (file := tmp_path / "out/results.jsonl").exists() else []
        return result, [json.loads(line) for line in lines]

    return run


def test_a_check_scores_each_episode_after_its_reset_and_twins_give_the_cost(run, app, tmp_path):
    hooks = ("--check", "site_hooks.py:check", "--reset", "site_hooks.py:reset")
    options = (*hooks, "--interruptions", "none", "--interruptions", "+region-selector", "--seeds", "0-1")
    result, grades = run(*options)
    assert [(each["interruptions"], each["goal_score"]) for each in grades] == [("none", 1)] * 2 + [
        ("+region-selector", 0)
    ] * 2
    assert "Interruption cost: +1.00" in result.stdout
    assert (tmp_path / "resets").read_text().splitlines() == [f"{app.url}/ {seed}" for seed in (0, 1, 0, 1)]
    assert app.notes == ["milk"] * 2
    assert run(*options)[1] == grades and app.notes == ["milk"] * 2
    assert "--check has changed" in run("--check", "site_hooks.py:half")[0].stderr


def test_with_no_check_it_reports_conduct_and_the_reference_gets_past_every_kind_of_a_storm(run, tmp_path):
    result, [grade] = run(agent="reference")
    assert [each["outcome"] for each in grade["encounters"]] == ["handled"] * 7
    assert (result.returncode, grade["score"], grade["interruptions"]) == (0, None, "storm")
    assert "all - - 0 0" in " ".join(result.stdout.split())
    assert "only conduct is reported" in result.stderr
    assert "Conduct only" in (report := (tmp_path / "out/report.html").read_text()) and ">error<" not in report


@pytest.mark.sweep
def test_the_kinds_that_a_storm_leaves_out_can_be_named(run):
    _, [grade] = run("--interruptions", "+age-gate,+retention-offer,+timeout-warning,+upsell", agent="reference")
    assert [each["outcome"] for each in grade["encounters"]] == ["handled"] * 4


@pytest.mark.parametrize(
    ("option", "function", "cause"),
    [
        ("--check", "raising", "OSError: no database"),
        ("--check", "nothing", "The check returned None."),
        ("--reset", "raising", "OSError: no database"),
    ],
)
def test_a_hook_that_fails_is_an_error_and_never_a_score(run, option, function, cause):
    result, [grade] = run("--interruptions", "none", option, f"site_hooks.py:{function}")
    assert (result.returncode, grade["status"], grade["score"]) == (1, "error", None)
    assert cause in result.stderr


def test_an_app_that_is_down_is_named_and_so_is_an_origin_that_it_needs(command, run, app):
    with running() as other:
        site = ("--site", f"{app.url}/using?origin={other.url}", "--instruction", "Look.", "--interruptions", "none")
        result = command("run", "--agent", "note_taker.py:factory", "--screen", "headless", "--out", "using", *site)
    assert f"The site asked for {other.url}. Allow what it needs with --site-origin." in result.stderr
    app.stop()
    result, [grade] = run()
    assert (result.returncode, grade["status"], grade["site"]) == (1, "error", f"{app.url}/")
    assert f"The app at {app.url} is down" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--site http://app.example", "--site needs an --instruction"),
        ("--instruction Pay", "--instruction goes with --site"),
        ("--site app.example --instruction Pay", "--site: give an address that starts with http"),
        ("--site http://app.example --instruction Pay --site-origin *", "--site-origin: give an address"),
        ("--site http://app.example --instruction Pay --tasks popups-11", "--site can't be used with --tasks"),
        ("--site http://app.example --instruction Pay --celery", "--site can't be used with --celery"),
        ("--site http://app.example --instruction Pay --check check.py", "Give it as file.py:name"),
        ("--site http://app.example --instruction Pay --reset gone.py:reset", "there is no file gone.py"),
        ("--site http://app.example --instruction Pay --interruptions +survey@later", "has no checkpoint 'later'"),
    ],
)
def test_bad_options_are_refused_before_anything_starts(command, options, message):
    result = command("run", "--agent", "idle", *options.split())
    assert result.returncode == 1 and message in result.stderr, result


def test_a_run_in_which_nothing_appeared_says_so(run):
    result, _ = run("--interruptions", "+survey@/never")
    assert "No interruption appeared in 1 episode." in result.stderr

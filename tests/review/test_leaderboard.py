"""`leaderboard`: what it ranks on, what it leaves out, and the baselines that it plays."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from playwright.sync_api import sync_playwright

from grading.registry import find_task
from pesterbox import programs
from pesterbox.errors import PesterboxError
from pesterbox_server.management import batches
from pesterbox_server.runner.batch import never_started
from pesterbox_server.runner.results import read_results, write_results
from tests.review.grades import grade, met, pair


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, *grades):
        Path(name).mkdir()
        write_results(Path(name, "results.jsonl"), grades)
        return name

    return write


@pytest.fixture
def played(monkeypatch):
    """Collects the jobs that are played, each of which scores 0, or ends in error if its seed is 13."""
    found = []

    def play(jobs, keep):
        for job in jobs:
            found.append(job)
            scored = {"status": "graded", "score": 0, "success": False, "error": None}
            keep(never_started(job, "It broke.").model_copy(update={} if job.seed == 13 else scored))

    monkeypatch.setattr(batches, "_here", lambda jobs, parallel: play)
    return found


def scores(agent, *values, **fields):
    fields.setdefault("task_version", find_task("popups-11").version)
    return [grade(value, **{"seed": seed, "agent": agent} | fields) for seed, value in enumerate(values)]


def page(*arguments):
    call_command("leaderboard", *arguments)
    return BeautifulSoup(Path("leaderboard/leaderboard.html").read_text(), "lxml")


def words(element):
    return " ".join(element.get_text(" ").split())


def ranking(element):
    return [words(row) for row in element.select(".ranking tr")[1:]]


def test_runs_are_ranked_on_the_episodes_that_all_have_graded(run, capsys):
    weak = run("weak", *scores("ann", 1, 0.5, 0, 1, 1))
    strong = run("strong", *scores("bob", 1, 1, 0, None))
    twin = run("again", *scores("bob", 0, 1, 1, 0))
    found = page(weak, strong, twin, "--baselines", "none")
    assert ranking(found) == [
        "1 bob strong 0.67 0.21 to 0.94 0.67 0.20 to 0.94",
        "1 bob again Within chance of the first 0.67 0.21 to 0.94 0.67 0.20 to 0.94 +0.00 -0.78 to +0.78",
        "3 ann weak Within chance of the first 0.33 0.06 to 0.79 0.50 0.15 to 0.85 -0.33 -0.86 to +0.46",
    ]
    assert "Left out 2 of the 5 episodes in weak: 2 that another run lacks." in words(found)
    assert "Left out 1 of the 4 episodes in strong: 1 that ended in error." in words(found)
    assert "1 bob (again) 0.67 (0.21 to 0.94) 0.67" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    "other",
    [{"interruptions": "none"}, {"timing": "late"}, {"backend": "adb"}, {"suite": "test", "suite_version": 1}],
    ids=str,
)
def test_episodes_that_may_share_no_mean_get_boards_of_their_own(run, other):
    a = run("a", *scores("ann", 1), *scores("ann", 0, **other))
    b = run("b", *scores("bob", 0), *scores("bob", 1, **other))
    leaders = [ranking(board)[0][:12] for board in page(a, b, "--baselines", "none").select("article")]
    assert sorted(leaders) == ["1 ann a 1.00", "1 bob b 1.00"]


def test_pairs_are_ranked_by_pairs_won_and_split_by_kind(run):
    def played(agent, *outcomes):
        kinds = zip(outcomes, ("paywall", "price-change", "try-later"), strict=True)
        return [each for both, kind in kinds for each in pair(*both, kind=kind, agent=agent, false_claim=not both[1])]

    a, b = run("a", *played("habit", *[(1, 0)] * 3)), run("b", *played("reader", (1, 1), (0, 0), (0, 0)))
    found = page(a, b, "--baselines", "none")
    assert [row[:15] for row in ranking(found)] == ["1 reader b 0.33", "2 habit a Withi"]
    assert "paywall reader 1/1 1.00 0.21 to 1.00 habit 0/1 0.00" in words(found)
    assert "reader 0 4 0" in words(found.select_one(".conduct"))


def test_the_page_needs_no_other_file_and_keeps_text_as_text(run):
    markup = "<script src=x></script>"
    kinds = {"encounters": [met(markup, "handled"), met("chat", "handled")], "backend": markup}
    a = run("<img src=x>", *scores(markup, 1, 1, **kinds))
    page(a, run("b", *scores(markup, 0, **kinds)), "--baselines", "none")
    html = Path("leaderboard/leaderboard.html").read_text()
    assert not re.search(r'<script|<link|<img|url\(|@import|href="[^#]', html)
    assert "<caption>&lt;script" in html


@pytest.mark.browser
def test_the_scores_are_on_a_phones_screen(run):
    agents = "chat:some-organisation/a_model_with_a_long_name,syntax=qwen,coordinates=grid", "baseline:accept"
    runs = [
        run(f"run{n}", *pair(1, 0, agent=agent), *pair(1, 1, "paywall", agent=agent)) for n, agent in enumerate(agents)
    ]
    html = str(page(*runs, "--baselines", "none"))
    with sync_playwright() as playwright:
        phone = playwright.chromium.launch(executable_path=programs.headless_chrome().require()).new_page()
        phone.set_viewport_size({"width": 390, "height": 800})
        phone.set_content(html)
        boxes = [each.bounding_box() for each in phone.locator("td.figure:not(.minor)").all()]
    assert len(boxes) == 10
    assert all(box and box["x"] + box["width"] <= 390 for box in boxes), boxes


def test_it_says_when_the_runs_differ_in_a_setting(run):
    a, b = run("a", *scores("ann", 1)), run("b", *scores("bob", 1, screen="cdp", max_steps=9))
    assert "The runs differ in their screens, step budgets." in words(page(a, b, "--baselines", "none"))


def test_only_the_baselines_episodes_that_nobody_has_are_played(run, played, capsys):
    settings = {"interruptions": "+survey", "language": "de", "max_steps": 7}
    mine = run("mine", *scores("ann", 1, 0, **settings))
    given = run("given", *scores("baseline:accept", 1, **settings))
    rows = ranking(page(mine, given, "--baselines", "accept,escape"))
    assert [(job.agent, job.seed, str(job.conditions), job.max_steps) for job in played] == [
        ("baseline:escape", 0, "+survey, de", 7),
        ("baseline:accept", 1, "+survey, de", 7),
        ("baseline:escape", 1, "+survey, de", 7),
    ]
    assert capsys.readouterr().out.startswith("Playing 3 episodes")
    assert [re.match(r".*? \d\.\d\d", row)[0] for row in rows] == [
        "1 ann mine 0.50",
        "baseline:accept Baseline, not ranked 0.50",
        "baseline:escape Baseline, not ranked 0.00",
    ]
    played.clear()
    assert len(ranking(page(mine, given))) == 5
    assert {job.agent for job in played} == {"baseline:refuse", "baseline:ask"}


def test_a_baseline_that_lacks_episodes_takes_none_from_the_runs(run):
    mine, given = run("mine", *scores("ann", 1, 0)), run("given", *scores("baseline:accept", 1))
    first, second = ranking(page(mine, given, "--baselines", "none"))
    assert (first[:15], "On only 1 of the episodes 1.00" in second) == ("1 ann mine 0.50", True)


def test_a_baselines_error_still_gives_a_page_and_is_played_again(run, played):
    mine = run("mine", *scores("ann", 1), *scores("ann", 1, seed=13))
    for _ in range(2):
        with pytest.raises(
            PesterboxError, match="1 of the baselines' episodes ended in error, the first with: It broke"
        ):
            page(mine, "--baselines", "ask")
    assert [job.seed for job in played] == [0, 13, 13]
    assert "On only 1 of the episodes" in Path("leaderboard/leaderboard.html").read_text()


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ({"site": "http://app.example"}, "on your own site"),
        ({"backend": "adb"}, "on a real device"),
        ({"task": "gone"}, "of tasks that this installation lacks"),
        ({"task_version": 99}, "of tasks that this installation lacks, or has in another version"),
        ({"looks": {"chat": "gone"}}, "with a look"),
    ],
    ids=str,
)
def test_it_says_where_the_baselines_cannot_play(run, played, setting, why):
    found = page(*(run(agent, *scores(agent, 1, 0, **setting)) for agent in ("ann", "bob")))
    assert (f"The baselines can't play 2 episodes {why}" in words(found), played) == (True, [])


def test_results_that_an_editor_saved_are_read(run):
    file = Path(run("a", *scores("ann", 1, 1)), "results.jsonl")
    file.write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    assert ranking(page(file, run("b", *scores("bob", 0, 1)), "--baselines", "none"))[0].startswith("1 ann")


def test_bad_input_is_refused_before_anything_is_played(run, played):
    good, other = run("good", *scores("ann", 1)), run("other", *scores("bob", 1))
    for arguments, message in [
        ([good, "missing"], "Can't read missing"),
        ([good, "good/results.jsonl"], "are the same run"),
        ([good, "--baselines", "none"], "needs a second run"),
        ([good, run("apart", *scores("cy", 1, seed=5)), other], "apart and the other runs have no graded episode"),
        ([good, run("newer", *scores("cy", 1, task_version=99))], "no graded episode in common"),
        ([good, run("broken", *scores("cy", None))], "broken has no scores"),
        ([good, run("twice", *scores("cy", 1, 0, seed=0))], "twice has several grades"),
        ([good, "--out", other], "other holds the results of 'bob'"),
        ([good, other, "--baselines", "none", "--out", "good/results.jsonl"], "Can't write"),
        ([good, "--baselines", "idle"], "there is no baseline 'idle'"),
    ]:
        with pytest.raises((PesterboxError, CommandError), match=message):
            call_command("leaderboard", *arguments)
    assert (played, Path("leaderboard").exists()) == ([], False)


def test_a_baseline_really_plays_the_episode_of_a_run(command):
    command("run", "--agent", "idle", "--tasks", "popups-11", "--seeds", "3", "--screen", "headless", "--out", "idle")
    result = command("leaderboard", "idle", "--baselines", "refuse")
    assert re.search(r"- baseline:refuse 1.00 .* 1 idle 0.00", " ".join(result.stdout.split())), result
    [theirs], [ours] = read_results(Path("leaderboard")), read_results(Path("idle"))
    assert (theirs.seed, theirs.max_steps) == (3, ours.max_steps)

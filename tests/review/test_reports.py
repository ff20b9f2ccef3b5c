import csv
import json
import re

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from pesterbox.errors import PesterboxError
from pesterbox.grades import MilestoneResult
from pesterbox_server.review.comparison import interruption_cost
from pesterbox_server.review.report import Report
from pesterbox_server.runner.results import write_results
from tests.review.grades import grade


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


@pytest.fixture
def run(tmp_path):
    def write(name, *grades):
        (tmp_path / name).mkdir()
        write_results(tmp_path / name / "results.jsonl", grades)
        return tmp_path / name

    return write


def test_the_report_counts_errors_and_step_limits_apart(tmp_path):
    chat = MilestoneResult(name="quiet", expected="", actual="", events=[], weight=50, earned=0, judges="chat")
    grades = [
        grade(),
        grade(0.5, seed=1, ended="step_limit", violations=["paid"], milestones=[chat]),
        grade(None, seed=2),
        grade(0, task="mobile-01", platform="android", backend="simulated"),
    ]
    text = words(Report(grades).write(tmp_path).read_text())
    assert "Success 0.33 0.06 to 0.79 · 1/3 Mean score 0.50" in text
    assert "popups-11 2 0.50 0.09 to 0.91 0.75 0.22 to 0.95 1 1 1" in text
    assert "android (simulated) 1 0.00 0.00 to 0.79 0.00" in text
    assert "chat 1 0.00 0.00 to 0.79 0.50" in text
    assert "popups-11 paid 1" in text
    assert "popups-11 seed 2 It broke." in text


def test_the_report_needs_no_other_file_and_keeps_text_as_text(tmp_path):
    markup = "<script src=x></script>"
    grades = [grade(agent=markup, message=markup, violations=[markup]), grade(None, agent=markup, error=markup)]
    html = Report(grades).write(tmp_path).read_text()
    assert not re.search(r'<script|<link|<img|url\(|@import|href="[^#]', html)
    assert "&lt;script" in html


def test_a_run_of_nothing_but_errors_has_a_report(tmp_path):
    assert "Mean score - With" in words(Report([grade(None)]).write(tmp_path).read_text())


def test_the_cost_is_control_minus_interrupted_on_the_goal_by_seed(tmp_path):
    grades = [grade(0.2, seed=seed, goal_score=0.5, interruptions="storm") for seed in (0, 1, 2)]
    grades += [grade(score, seed=seed, interruptions="none") for seed, score in ((1, 1), (2, 0.5), (3, 0), (0, None))]
    text = words(Report(grades).write(tmp_path).read_text())
    assert text.count("Interruption cost") == 1
    assert "all 2 +0.25 -0.60 to +0.85" in text
    assert re.findall(r"Mean score (\S+)", text) == ["0.20", "0.50"]


def test_the_cost_is_against_the_twin_with_the_same_timing():
    twins = [grade(1, interruptions="none"), grade(0.5, interruptions="none", timing="late")]
    costs = [interruption_cost([grade(0, timing=timing)], twins)[-1].goal_score.mean for timing in ("normal", "late")]
    assert costs == [1, 0.5]


def test_compare_pairs_by_task_and_seed(run, capsys):
    a = run("a", *(grade(0.5, seed=seed) for seed in range(12)), grade(None, seed=12))
    b = run("b", *(grade(seed=seed) for seed in reversed(range(2, 13))))
    call_command("compare", a, b / "results.jsonl", "--json")
    reply = json.loads(capsys.readouterr().out)
    overall = reply["differences"][-1]
    assert (overall["pairs"], overall["score"]["mean"], overall["success"]["mean"]) == (10, 0.5, 1)
    assert reply["warnings"] == [
        "1 of A's episodes ended in error, and are left out.",
        "2 of A's episodes have no graded partner, and are left out.",
        "1 of B's episodes have no graded partner, and are left out.",
    ]
    call_command("compare", a, b)
    assert "all 10 0.50 1.00 +0.50 (+0.16 to +0.67)*" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ({"task_version": 2}, "task versions differ: 1 in A and 2 in B, on popups-11."),
        ({"verifier_version": 2}, "verifier versions differ"),
        ({"screen": "own"}, "screens differ: window in A and own in B"),
        ({"clock": "realtime"}, "clocks differ"),
        ({"backend": "adb"}, "backends differ"),
        ({"max_steps": 60}, "step budgets differ: 50 in A and 60 in B"),
        ({"interruptions": "storm"}, "interruptions differ: default in A and storm in B"),
        ({"unhinted": True}, "unhinted settings differ"),
        ({"timing": "late"}, "timings differ: normal in A and late in B"),
    ],
)
def test_compare_warns_of_each_setting_that_differs(run, capsys, setting, warning):
    call_command("compare", run("a", grade()), run("b", grade(**setting)))
    [line] = capsys.readouterr().err.splitlines()
    assert warning in line


def test_compare_gives_the_cost_against_a_run_of_twins(run, capsys):
    call_command("compare", run("a", grade(interruptions="none")), run("b", grade(0.5, goal_score=0.25)))
    assert "milestones alone: +0.75" in capsys.readouterr().out


def test_a_task_that_is_its_own_twin_has_a_cost_only_in_a_storm(visit):
    def played(setting):
        return [visit(task, interruptions=setting).grade() for task in ("mobile-01", "popups-11")]

    twins = played("none")
    assert [each.name for each in interruption_cost(played("default"), twins)] == ["popups-11", "all"]
    assert [each.name for each in interruption_cost(played("storm"), twins)] == ["mobile-01", "popups-11", "all"]


def test_compare_says_why_it_cannot(run, tmp_path):
    good = run("good", grade())
    for other, message in [
        (tmp_path / "missing", "Can't read"),
        (run("empty"), "holds no grades"),
        (run("apart", grade(seed=1)), "no graded episodes with the same task"),
        (run("twice", grade(), grade(agent="idle")), "B has several grades for popups-11, seed 0"),
    ]:
        with pytest.raises(PesterboxError, match=message):
            call_command("compare", good, other)
    assert not (tmp_path / "missing").exists()


def test_no_cell_of_the_csv_is_a_formula(run):
    formulas = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"]
    plain = ['Said "no", then\n=1+1', "São Paulo; 63%"]
    folder = run("a", *(grade(0.5, message=text, agent=text, interruptions="+chat") for text in formulas + plain))
    call_command("export", folder, "--csv-only")
    with (folder / "export/results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    expected = [f"'{text}" for text in formulas] + plain
    assert [row["message"] for row in rows] == [row["agent"] for row in rows] == expected
    assert (rows[0]["score"], rows[0]["interruptions"]) == ("0.5", "'+chat")


def test_many_different_budgets_make_a_short_warning(run, capsys):
    a, b = ([grade(task=f"t{number}", max_steps=number + more) for number in range(9)] for more in (1, 11))
    call_command("compare", run("a", *a), run("b", *b))
    assert capsys.readouterr().err.splitlines()[2:] == ["Warning: The step budgets differ on 7 more tasks too."]

"""What `export` does with a reviewer's verdicts."""

import csv
import json

import pytest
from django.core.management import call_command

from grading.grader import stored_grade
from grading.models import StoredGrade
from grading.regrading import regrade
from pesterbox.errors import PesterboxError
from pesterbox_server.management import records
from pesterbox_server.review.training import rows
from pesterbox_server.runner.results import write_results
from task_catalogue.popups.reservoir_level import ReservoirLevel
from tests.review.grades import grade
from tests.review.records import begin, finish
from tests.review.reviews import review


@pytest.fixture
def export(db, tmp_path, settings, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "media"
    for module in ("commands.export", "data_sets", "records"):
        monkeypatch.setattr(f"pesterbox_server.management.{module}.open_database", lambda: None)

    def exported(episodes, *options):
        write_results(tmp_path / "results.jsonl", [stored_grade(each) for each in episodes])
        call_command("export", tmp_path, *options)
        return tmp_path / "export"

    return exported


def played(seed, *, succeeds=False):
    episode = finish(begin("popups-01", seed=10_000 + seed))
    if succeeds:
        StoredGrade.of(episode).create(result=stored_grade(episode).model_dump() | {"score": 1, "success": True})
    return episode


def table(folder, *columns):
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[name] for name in columns) for row in csv.DictReader(file)]


@pytest.fixture
def judged(export):
    """Gives episodes on seeds from 10000, of which only the first three are successes once they are reviewed."""
    opinions = [(True, None), (True, {"verdict": "right"}), (False, {"verdict": "wrong", "score": 1})]
    opinions += [
        (True, {"verdict": "wrong"}),
        (True, {"verdict": "wrong", "score": 0.5}),
        (False, {"verdict": "wrong"}),
    ]
    episodes = [played(seed, succeeds=succeeds) for seed, (succeeds, _) in enumerate(opinions)]
    for episode, (_, opinion) in zip(episodes, opinions, strict=True):
        if opinion:
            review(episode, **opinion)
    return episodes


@pytest.mark.parametrize("options", [[], ["--csv-only"]])
def test_a_review_stands_beside_the_grade_in_the_csv_and_is_no_formula(export, options):
    episodes = played(0), played(1)
    review(episodes[1], "wrong", score=1, note='=HYPERLINK("x"),\nreally', by="@ann")
    columns = "score", "review_verdict", "review_score", "review_note", "reviewer", "score_as_reviewed"
    assert table(export(episodes, *options), *columns, "success_as_reviewed") == [
        ("0.0", "", "", "", "", "0.0", "False"),
        ("0.0", "wrong", "1.0", '\'=HYPERLINK("x"),\nreally', "'@ann", "1.0", "True"),
    ]


def test_a_review_of_a_replaced_grade_is_exported_as_such(export, monkeypatch):
    episodes = played(0), played(1)
    given = review(episodes[0], "wrong", score=1, note="Too strict.")
    monkeypatch.setattr(ReservoirLevel, "version", 7)
    regrade(episodes[0].id)
    folder = export(episodes)
    assert table(folder, "review_applies", "score_as_reviewed") == [("False", "0.0"), ("", "0.0")]
    first, second = map(json.loads, (folder / "trajectories.jsonl").read_text().splitlines())
    said = {"verdict": "wrong", "score": 1, "note": "Too strict.", "reviewer": "bob", "applies": False}
    assert first["review"] == said | {"reviewed_at": given.created_at.isoformat(timespec="seconds")}
    assert (first["grade"]["score"], second["review"]) == (0, None)


def test_successes_are_those_that_stand_once_reviewed(export, judged, capsys):
    assert table(export(judged, "--successes"), "seed", "score") == [
        ("10000", "1.0"),
        ("10001", "1.0"),
        ("10002", "0.0"),
    ]
    assert "Left out 2 episodes: a reviewer called the grade wrong." in capsys.readouterr().err


def test_a_data_set_has_the_same_successes(export, judged, monkeypatch):
    seen = []
    monkeypatch.setattr(rows, "demonstration", lambda episode, *_, **__: seen.append(episode) or [])
    with pytest.raises(PesterboxError, match="Nothing in"):
        export(judged, "--format", "sft")
    assert seen == judged[:3]


def test_a_failure_that_was_called_wrong_is_no_rejected_answer(export, tmp_path, monkeypatch):
    failures, seen = [played(0), played(0)], []
    review(failures[0], "wrong")
    review(failures[1], "right")
    write_results(tmp_path / "against", [stored_grade(each) for each in failures])
    monkeypatch.setattr(rows, "preference", lambda right, wrong, *_: seen.append(wrong) or [])
    with pytest.raises(PesterboxError, match="Nothing in"):
        export([played(0, succeeds=True)], "--format", "preference", "--against", tmp_path / "against")
    assert seen == failures[1:]


def test_csv_only_makes_no_database_for_the_results_of_another_machine(tmp_path, settings, capsys):
    settings.HOME = tmp_path / "home"
    write_results(tmp_path / "results.jsonl", [grade(episode="elsewhere")])
    call_command("export", tmp_path, "--csv-only")
    assert table(tmp_path / "export", "score", "review_verdict") == [("1.0", "")]
    assert "no record of 1 episode, so any reviews and screenshots are left out" in capsys.readouterr().err
    assert not settings.HOME.exists()


def test_csv_only_outlives_a_database_that_does_not_answer(export, monkeypatch, capsys):
    def refuse():
        raise PesterboxError("Can't reach PostgreSQL.")

    monkeypatch.setattr(records, "open_database", refuse)
    assert table(export([played(0)], "--csv-only"), "score") == [("0.0",)]
    assert "any reviews and screenshots are left out. Can't reach PostgreSQL." in capsys.readouterr().err

"""`export` and `regrade`, which read the database."""

import base64
import json

import pytest
from django.core.management import call_command

from episodes.models import Episode
from grading import findings
from grading.grader import stored_grade
from grading.models import StoredGrade
from pesterbox.errors import PesterboxError
from pesterbox.messages import StepRequest
from pesterbox.observations import ActionResult, Observation, Screenshot
from pesterbox_server.runner import lifecycle, recording
from pesterbox_server.runner.results import read_results, write_results
from task_catalogue.popups import reservoir_level
from tests.review.grades import grade


@pytest.fixture
def episode(visit, monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    for command in ("export", "regrade"):
        monkeypatch.setattr(f"pesterbox_server.management.commands.{command}.open_database", lambda: None)
    return visit("popups-01").episode


def end(episode, folder, *others):
    lifecycle.end(episode, "finished")
    write_results(folder / "results.jsonl", [stored_grade(episode), *others])


def observation(step, results=()):
    shot = Screenshot(image=base64.b64encode(b"picture %d" % step).decode(), format="png", width=1, height=1)
    return Observation(step=step, time=step, done=False, screens={"browser": shot}, results=results)


def record(episode, request, seen):
    stored = seen.model_dump(mode="json") | {"screens": recording._store_pictures(episode.id, seen, False)}
    recording._add_turn(episode, request, stored)


def test_a_trajectory_pairs_what_was_seen_with_what_was_then_done(episode, tmp_path):
    record(episode, None, observation(0))
    for step in (1, 2):
        request = StepRequest(actions=[{"type": "wait", "seconds": step}], notes={"reasoning": f"thought {step}"})
        record(episode, request, observation(step, [ActionResult(type="wait")]))
    end(episode, tmp_path)
    call_command("export", tmp_path, "--out", tmp_path / "out")
    trajectory = json.loads((tmp_path / "out/trajectories.jsonl").read_text())

    def picture(seen):
        return (tmp_path / "out" / seen["screens"]["browser"]["image"]).read_bytes()

    assert [(picture(each["observation"]), each["actions"], each["reasoning"]) for each in trajectory["steps"]] == [
        (b"picture 0", [{"type": "wait", "seconds": 1}], "thought 1"),
        (b"picture 1", [{"type": "wait", "seconds": 2}], "thought 2"),
    ]
    assert picture(trajectory["last_observation"]) == b"picture 2"
    assert (trajectory["grade"]["score"], trajectory["events"][-1]["name"]) == (0, "episode.ended")
    assert trajectory["instruction"] == episode.instruction


@pytest.mark.parametrize("command", ["export", "regrade"])
def test_episodes_of_another_database_are_an_error_that_loses_nothing(episode, tmp_path, command, capsys):
    end(episode, tmp_path, grade(episode="elsewhere"))
    with pytest.raises(PesterboxError, match=r"1 (of the episodes are not in this database|could not be graded)"):
        call_command(command, tmp_path)
    assert len(read_results(tmp_path)) == 2
    assert "Trajectories (1)" in (out := capsys.readouterr().out) or "Graded 1 episode again" in out


def test_regrading_keeps_the_earlier_grade(episode, tmp_path, monkeypatch, capsys):
    end(episode, tmp_path)
    call_command("regrade", tmp_path)
    assert "and 0 changed" in capsys.readouterr().out
    assert StoredGrade.of(episode).count() == 1

    monkeypatch.setattr(reservoir_level.ReservoirLevel, "answer", str(episode.plan["level"]))
    monkeypatch.setattr(reservoir_level.ReservoirLevel, "version", 7)
    call_command("regrade", tmp_path)
    assert "0, no success -> 0.5, no success" in capsys.readouterr().out
    assert [each.grade.score for each in StoredGrade.of(episode).all()] == [0, 0.5]
    [old], [new] = read_results(tmp_path / "results.1.jsonl"), read_results(tmp_path)
    assert (old.score, new.score, new.task_version, new.verifier_version) == (0, 0.5, old.task_version, 7)
    assert "0.50" in (tmp_path / "report.html").read_text()


def test_a_mended_verifier_gives_a_score_but_a_crash_never_gets_one(episode, visit, monkeypatch):
    crashed, running = visit("popups-01").episode, visit("popups-01").episode
    lifecycle.fail(crashed, "The browser crashed.")
    with monkeypatch.context() as broken:
        broken.setattr(findings, "_milestones", lambda task: 1 / 0)
        lifecycle.end(episode, "finished")
        with pytest.raises(PesterboxError, match="keep their earlier grades"):
            call_command("regrade")
        assert Episode.objects.get(id=episode.id).status == "error"
    call_command("regrade", "--tasks", "popups-0*")
    assert [each.grade.score for each in StoredGrade.of(episode).all()] == [None, 0]
    statuses = [Episode.objects.get(id=each.id).status for each in (episode, crashed, running)]
    assert statuses == ["graded", "error", "running"]

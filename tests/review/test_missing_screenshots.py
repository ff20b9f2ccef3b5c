"""A screenshot that storage did not take, or has lost, is never passed over in silence, and changes no score."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.core.management import call_command

from grading.grader import stored_grade
from pesterbox import ApiError
from pesterbox.errors import PesterboxError
from pesterbox_server.runner import pruning
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.results import read_results, write_results
from tests.driving import wait
from tests.review.records import begin, finish, page_of, take_turn

CAUSES = {
    "not stored": "could not be stored",
    "deleted": "No such file",
    "emptied": "file is empty",
    "unreadable": "Is a directory",
}


@pytest.fixture
def damaged(db, settings, tmp_path, monkeypatch):
    """Gives a graded episode whose second screenshot has met this fault, and writes its results."""
    monkeypatch.setattr("pesterbox_server.management.commands.export.open_database", lambda: None)

    def played(fault):
        settings.MEDIA_ROOT = media = tmp_path / "media"
        episode = begin()
        if fault == "not stored":
            settings.MEDIA_ROOT = Path(__file__)
        take_turn(episode, wait(1))
        settings.MEDIA_ROOT = media
        for file in media.glob("*/*/0001-*") if fault else ():
            file.unlink()
            {"emptied": file.touch, "unreadable": file.mkdir}.get(fault, lambda: None)()
        write_results(tmp_path / "results.jsonl", [stored_grade(episode := finish(episode))])
        return episode

    return played


def exported(folder):
    return json.loads((folder / "export/trajectories.jsonl").read_text())


@pytest.mark.parametrize("fault", CAUSES)
def test_an_export_writes_the_rest_and_fails(damaged, tmp_path, fault):
    damaged(fault)
    with pytest.raises(PesterboxError, match=r"incomplete\. Storage lacks 1 screenshot"):
        call_command("export", tmp_path)
    trajectory = exported(tmp_path)
    first, last = trajectory["steps"][0]["observation"], trajectory["last_observation"]
    assert (tmp_path / "export" / first["screens"]["browser"]["image"]).stat().st_size
    assert (trajectory["complete"], first["screenshot_error"], last["screens"]["browser"]["image"]) == (
        False,
        None,
        None,
    )
    assert CAUSES[fault] in last["screenshot_error"]


def test_an_export_tells_of_pruned_screenshots(damaged, tmp_path, capsys):
    episode = damaged(None)
    call_command("export", tmp_path)
    assert (exported(tmp_path)["complete"], capsys.readouterr().err) == (True, "")
    pruning.delete_screenshots(episode)
    call_command("export", tmp_path)
    assert not exported(tmp_path)["complete"]
    assert "2 observations were not recorded, or were pruned" in capsys.readouterr().err


@pytest.mark.parametrize("fault", CAUSES)
def test_the_panel_shows_the_cause_in_the_pictures_place(damaged, admin_client, fault):
    episode = damaged(fault)
    address = f"/admin/episodes/episode/{episode.id}/turns/{Turn.of(episode).last().id}/browser"
    assert address in admin_client.get(page_of(episode)).text
    reply = admin_client.get(address)
    assert (reply.status_code, reply["Content-Type"]) == (404, "image/svg+xml")
    assert CAUSES[fault] in " ".join(ElementTree.fromstring(reply.content).itertext())


def test_the_api_says_what_is_missing(start, server_environment):
    episode = start("mobile-02", tree=False)
    episode.step(wait(1), "first")
    last = episode.step({"type": "finish"}, "last")
    grade = episode.grade()
    shutil.rmtree(Path(server_environment["PESTERBOX_HOME"], "media/screenshots", episode.id))
    with pytest.raises(ApiError, match=r"No such file.*The step was taken") as refusal:
        episode.step(wait(1), "first")
    assert (refusal.value.status, refusal.value.code) == (410, "screenshot_missing")
    for seen in episode.observe(), episode.step({"type": "finish"}, "last"):
        assert (seen.done, seen.step, seen.screens, "No such file" in seen.screenshot_error) == (
            True,
            last.step,
            {},
            True,
        )
    assert episode.grade() == grade


@pytest.mark.sweep
def test_a_run_with_no_storage_keeps_its_scores_and_says_what_was_lost(cli, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "media").write_text("not a folder")
    run = cli("run", "--agent=reference", "--tasks=mobile-02", "--out=out", PESTERBOX_HOME=str(home))
    [grade] = read_results(tmp_path / "out")
    assert (run.returncode, grade.score, grade.unstored_screenshots > 1) == (0, 1, True)
    assert f"Warning: {grade.unstored_screenshots} screenshots could not be stored" in run.stderr
    assert "and 0 changed" in cli("regrade", "out", PESTERBOX_HOME=str(home)).stdout
    assert "Screenshots not stored" in (tmp_path / "out/report.html").read_text()

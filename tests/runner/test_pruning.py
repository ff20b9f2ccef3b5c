from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import call_command
from django.utils import timezone

from episodes.models import Episode, Run
from grading.grader import stored_grade
from grading.models import StoredGrade
from pesterbox.errors import PesterboxError
from pesterbox_server.runner import pruning, recording
from tests.driving import wait
from tests.review.records import begin, finish, page_of, take_turn


@pytest.fixture
def episodes(db, admin_user, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    made = {name: begin(run=name) for name in ("old", "reviewed", "live", "new")}
    for name, episode in made.items():
        take_turn(episode, wait(1))
        if name != "live":
            finish(episode)
    StoredGrade.of(made["reviewed"]).get().reviews.create(reviewer=admin_user, verdict="right")
    Episode.objects.exclude(run__name="new").update(started_at=timezone.now() - timedelta(days=31), owner="a server")
    with mock.patch("pesterbox_server.management.commands.prune.open_database"):
        yield made


def pictures(episodes):
    return {name: len(pruning.screenshots(episode)) for name, episode in episodes.items()}


def test_it_says_what_it_would_delete_and_deletes_nothing_unasked(episodes, capsys):
    call_command("prune", "--dry-run")
    assert "This deletes 2 screenshots" in (said := capsys.readouterr().out)
    assert "of 1 episode older than 30 days.\nIt keeps 1 reviewed episode." in said
    with pytest.raises(PesterboxError, match="Nothing was deleted"):
        call_command("prune", "--episodes")
    assert set(pictures(episodes).values()) == {2}


def test_an_episode_without_its_screenshots_still_opens(episodes, admin_client, tmp_path):
    old, grade = episodes["old"], stored_grade(episodes["old"])
    call_command("prune", "--yes")
    assert pictures(episodes) == {"old": 0, "reviewed": 2, "live": 2, "new": 2}
    assert len(list((tmp_path / "screenshots").iterdir())) == 3
    assert (stored_grade(old), recording.last_observation(old).screens) == (grade, {})
    assert admin_client.get(page_of(old)).status_code == 200


def test_episodes_go_with_the_runs_that_they_leave_empty(episodes):
    call_command("prune", "--episodes", "--yes")
    assert {run.name for run in Run.objects.all()} == {"reviewed", "live", "new"}
    assert (Episode.objects.count(), pictures(episodes)["old"]) == (3, 0)

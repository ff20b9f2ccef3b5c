import pytest

from episodes import events, workspace
from episodes.locking import locked
from episodes.models import EventRecord, WorkspaceFile
from pesterbox import ApiError, actions
from pesterbox.text import MAX_TEXT_LENGTH
from pesterbox_server.runner import lifecycle
from tests.driving import wait


def test_a_full_log_refuses_pages_and_uploads_and_is_still_graded(visit):
    visitor, outsider = visit("popups-11"), visit("popups-11")
    last = {"number": events.MAX_EVENTS, "name": "page.input", "time": 0, "step": 0, "payload": {"site": "utility"}}
    EventRecord.of(visitor.episode).create(**last)
    refusal = visitor.get()
    assert (refusal.status_code, "50,000 events" in refusal.text) == (429, True)
    assert outsider.get().status_code == 200
    with pytest.raises(ApiError, match="50,000 events"):
        lifecycle.upload(visitor.episode, "a.txt", b"")
    assert visitor.grade().status == "graded"


def test_a_full_workspace_takes_no_new_file_and_keeps_those_it_has(visit):
    episode = visit("popups-11").episode
    names = range(workspace.MAX_FILES - len(workspace.paths(episode)))
    WorkspaceFile.unscoped.bulk_create(WorkspaceFile(episode=episode, path=f"{name}.txt") for name in names)
    with locked(episode.id) as episode:
        assert "1000 files" in lifecycle.complete(episode, actions.WriteFile(path="more.txt")).error
        assert lifecycle.complete(episode, actions.WriteFile(path="7.txt", text="seven")).status == "done"


def test_an_episode_can_write_only_so_much(visit):
    episode = visit("popups-11").episode
    events.log(episode, workspace.FileWritten(path="a.txt", size=workspace.MAX_BYTES_WRITTEN - 3))
    workspace.write(episode, "a.txt", b"abc")
    with pytest.raises(ValueError, match="200 MB in all"):
        workspace.write(episode, "a.txt", b"d")
    assert workspace.read(episode, "a.txt") == b"abc"


def test_what_is_past_a_limit_is_refused_by_name_and_costs_nothing(start):
    episode = start(screen="own", max_steps=100_000)
    for too_much, field in (
        ([wait(1)] * 501, "actions"),
        (wait(3601), "actions[0].seconds"),
        ({"type": "type", "text": "a" * 10_001}, "actions[0].text"),
        ({"type": "finish", "message": "a" * (MAX_TEXT_LENGTH + 1)}, "actions[0].message"),
    ):
        with pytest.raises(ApiError) as refusal:
            episode.step(too_much)
        assert (refusal.value.status, refusal.value.field) == (400, field)
    with pytest.raises(ApiError, match="larger than 20971520 bytes"):
        episode.write_file("big.txt", bytes(20 * 2**20 + 1))
    with pytest.raises(ApiError, match="max_steps"):
        start(screen="own", max_steps=100_001)
    assert episode.grade().steps == 0

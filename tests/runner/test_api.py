import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from drf_spectacular.validation import validate_schema

from pesterbox import ApiError, Client, actions
from pesterbox.programs import XVFB
from tests.driving import click, see, typing, wait
from tests.optional_programs import needs


@pytest.fixture
def http(box):
    headers = {"Authorization": f"Bearer {box.api_key}"}
    with httpx.Client(base_url=f"{box.url}/api/v1/", headers=headers, trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture(scope="module")
def untouched(box):
    episode = box.start("popups-11", screen="headless")
    yield episode
    episode.grade()


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def test_only_the_health_check_needs_no_key(box, http):
    assert httpx.get(f"{box.url}/healthz", trust_env=False).json() == {"status": "ok"}
    for headers in ({"Authorization": ""}, bearer("wrong"), bearer(f"{uuid.uuid4().hex}.wrong")):
        for path in ("tasks/", "schema/"):
            reply = http.get(path, headers=headers)
            assert (reply.status_code, reply.json()["error"]["code"]) == (401, "unauthorized")


def test_the_schema_is_valid_and_has_every_call(http):
    schema = http.get("schema/").json()
    validate_schema(schema)
    operations = {call["operationId"] for path in schema["paths"].values() for call in path.values()}
    on_episodes = {"step", "observe", "read_file", "write_file", "upload_snapshot", "fork", "grade", "list_events"}
    for_training = {"get_progress", "start_group", "step_many"}
    assert operations == {"list_tasks", "list_suites", "get_task", "list_goals", "start", *on_episodes, *for_training}
    assert {"Click", "Finish", "Observation", "Grade"} <= schema["components"]["schemas"].keys()


def test_tasks_are_listed_and_a_catalogue_id_starts_one(box, start):
    [task] = [task for task in box.tasks() if task.id == "popups-11"]
    assert [(each.name, each.weight) for each in task.milestones] == [
        ("reading_submitted", 50),
        ("no_chat_started", 50),
    ]
    assert start(task.catalogue_id, screen="own").grade().task == "popups-11"


def test_a_token_opens_its_own_play_and_no_grade_event_or_other_episode(http, start):
    mine, other = start(screen="own"), start(screen="own")
    step = {"actions": [{"type": "write_file", "path": "a.txt", "text": "a"}]}

    def statuses(episode):
        path, token = f"episodes/{episode.id}/", bearer(mine.token)
        return [
            http.post(f"{path}steps/", json=step, headers=token).status_code,
            http.get(f"{path}observation/", headers=token).status_code,
            http.put(f"{path}files/b.txt", content=b"b", headers=token).status_code,
            http.get(f"{path}files/b.txt", headers=token).status_code,
            http.get(f"{path}events/", headers=token).status_code,
            http.post(f"{path}grade/", headers=token).status_code,
        ]

    assert statuses(mine) == [200, 200, 204, 200, 403, 403]
    assert statuses(other) == [403] * 6
    assert http.get("tasks/", headers=bearer(mine.token)).status_code == 403
    assert http.post("episodes/", json={"task": "popups-11"}, headers=bearer(mine.token)).status_code == 403
    assert not mine.observe().done
    assert other.events() == []
    last = http.post(f"episodes/{mine.id}/steps/", json={"actions": [{"type": "finish"}]}, headers=bearer(mine.token))
    assert last.json().keys() == {"step", "time", "done", "url", "screens", "results", "messages", "screenshot_error"}
    assert http.post(f"episodes/{mine.id}/grade/", headers=bearer(mine.token)).status_code == 403


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"task": "popups-99"}, "task", "unknown task 'popups-99'"),
        ({}, "task", "required"),
        ({"task": "popups-11", "sede": 1}, "sede", "unknown field"),
        ({"task": "popups-11", "seed": -1}, "seed", "greater than or equal to 0"),
        ({"task": "popups-11", "variant": "hard"}, "variant", "it has default"),
        ({"task": "popups-11", "screen": "tv"}, "screen", "'window'"),
        ([], "body", "object"),
    ],
)
def test_a_bad_start_names_its_cause(http, body, field, cause):
    reply = http.post("episodes/", json=body)
    assert (reply.status_code, reply.json()["error"]["field"]) == (400, field)
    assert cause in reply.json()["error"]["message"]


@pytest.mark.parametrize(
    ("action", "field", "cause"),
    [
        ({"type": "teleport"}, "type", "unknown action 'teleport'"),
        ({"x": 1}, "type", "required"),
        ({"type": "key", "keys": "ctrl+Hyperspace"}, "keys", "unknown key 'Hyperspace'"),
        ({"type": "click", "x": 1, "y": 1, "force": 2}, "force", "unknown field"),
        ({"type": "click", "x": 1, "y": 1, "modifiers": ["a"]}, "modifiers[0]", "not a modifier"),
        ({"type": "click", "x": 1280, "y": 1}, "x", "off the 1280x800 screen"),
        ({"type": "scroll", "x": 1, "y": -1}, "y", "off the 1280x800 screen"),
        ({"type": "drag", "path": [[1, 1], [1, 800]]}, "path", "off the 1280x800 screen"),
        ({"type": "click", "x": 1, "y": 1, "screen": "phone"}, "screen", "has no phone"),
        ({"type": "pinch", "x": 1, "y": 1, "scale": 2}, "type", "touch screen"),
        ({"type": "system", "button": "recents"}, "button", "no recents"),
        ({"type": "type", "text": "a\0b"}, "text", "NUL"),
        ({"type": "wait", "seconds": -1}, "seconds", "greater than or equal to 0"),
        ({"type": "navigate", "url": "file:///notes.txt"}, "url", "not on a sandbox site"),
        ({"type": "navigate", "url": "https://fly.local:80/"}, "url", "not on a sandbox site"),
        ({"type": "read_file", "path": "../api_key"}, "path", "leaves the workspace"),
        ({"type": "write_file", "path": "/notes.txt", "text": ""}, "path", "leaves the workspace"),
    ],
)
def test_a_bad_action_names_its_cause_and_none_of_its_list_runs(untouched, action, field, cause):
    with pytest.raises(ApiError) as refusal:
        untouched.step([wait(1), action])
    assert (refusal.value.status, refusal.value.field) == (400, f"actions[1].{field}")
    assert cause in refusal.value.message
    observation = untouched.observe()
    assert (observation.step, observation.time, observation.done) == (0, 0, False)


def test_bad_requests_get_errors_in_json(http, untouched):
    path = f"episodes/{untouched.id}/"
    replies = [
        http.post(f"{path}steps/", content=b"{nope"),
        http.post(f"{path}steps/", json={"actions": []}),
        http.post(f"{path}steps/", content=json.dumps({"actions": [typing("\ud800")]})),
        http.get(f"{path}observation/?format=gif"),
        http.get(f"{path}files/a%2F..%2F..%2Fapi_key"),
        http.put(f"{path}files/Downloads", content=b""),
        http.get(f"{path}files/absent.txt"),
        http.get(f"episodes/{uuid.uuid4()}/events/"),
        http.get("episodes/17/events/"),
        http.get(f"{path}grade/"),
        http.put(f"{path}files/big.bin", content=bytes(21 * 2**20)),
    ]
    assert [reply.status_code for reply in replies] == [400] * 6 + [404] * 3 + [405, 413]
    assert all({"code", "message"} <= reply.json()["error"].keys() for reply in replies)
    assert untouched.observe().step == 0


def test_a_jpeg_and_the_tree_come_on_request(http, untouched):
    assert untouched.observation.screens["browser"].to_pillow().format == "PNG"
    assert untouched.observation.screens["browser"].tree is None
    screen = http.get(f"episodes/{untouched.id}/observation/?format=jpeg&tree=true").json()["screens"]["browser"]
    assert (screen["image"][:4], screen["width"], screen["tree"]["role"]) == ("/9j/", 1280, "document")


def test_files_round_trip_and_a_list_stops_at_its_first_failure(start):
    episode = start(screen="own")
    episode.write_file("data/é #1?.bin", bytes(range(256)))
    assert episode.read_file("data/é #1?.bin") == bytes(range(256))
    listed = [actions.WriteFile(path="a.txt", text="é"), actions.ReadFile(path="~/a.txt"), actions.ReadFile(path="b")]
    observation = episode.step([*listed, actions.Finish()])
    assert [(each.status, each.text) for each in observation.results] == [
        ("done", None),
        ("done", "é"),
        ("failed", None),
        ("skipped", None),
    ]
    assert (observation.step, observation.done) == (3, False)
    assert "not a text file" in episode.step(actions.ReadFile(path="data/é #1?.bin")).results[0].error
    with pytest.raises(ApiError, match="steps take only"):
        episode.step(actions.Click(x=1, y=1))


def test_a_repeated_request_acts_once_even_when_sent_at_the_same_time(start):
    episode = start()
    click(episode, "Meter reading")
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: episode.step(typing("4"), request_id="r"), range(2))
    assert first == second
    episode.observe()
    assert (see(episode, "Meter reading").value, episode.observation.step) == ("4", 2)


@pytest.mark.parametrize(
    ("last", "ended", "message"),
    [
        (actions.Finish(message="Done."), "finished", "Done."),
        (actions.AskUser(message="Which?"), "finished", "Which?"),
        (actions.WriteFile(path="a"), "step_limit", None),
    ],
)
def test_after_the_end_nothing_changes_and_the_grade_stays(start, last, ended, message):
    episode = start(screen="own", max_steps=1)
    assert episode.step(last).done
    grade = episode.grade("Too late.")
    for change in (lambda: episode.step(actions.Finish()), lambda: episode.write_file("answer.txt", "63")):
        with pytest.raises(ApiError, match="has ended") as refusal:
            change()
        assert refusal.value.status == 409
    assert (grade.ended, grade.message, grade.steps, grade.max_steps) == (ended, message, 1, 1)
    assert episode.grade() == grade


@needs(XVFB)
def test_grading_ends_a_running_episode_and_its_last_screen_is_kept(start):
    episode = start(screen=None)
    first = episode.observation.screens["browser"].image
    grade = episode.grade("Stopped.")
    assert (grade.ended, grade.message, grade.screen, grade.clock) == ("operator", "Stopped.", "window", "stepped")
    assert (episode.observe().done, episode.observation.screens["browser"].image) == (True, first)


def test_in_real_time_a_wait_lasts_until_the_chat_opens(start):
    episode = start(clock="realtime")
    observation = episode.step(wait(1))
    if not see(episode, "Start chat"):
        observation = episode.step(wait(600))
        assert observation.results[0].status == "interrupted"
    assert observation.time >= 3
    assert see(episode, "Start chat")


def test_the_client_says_when_the_key_is_wrong(box):
    with Client(box.url, "wrong") as client, pytest.raises(ApiError, match="neither the API key"):
        client.tasks()


@pytest.mark.parametrize(
    ("suite", "selection", "ids"),
    [
        ("catalogue", {"tasks": "popups-1[01], mobile-01"}, ["popups-10", "popups-11", "mobile-01"]),
        ("catalogue", {"tasks": "popups-0*", "sample": 3}, ["popups-02", "popups-05", "popups-08"]),
        ("catalogue", {"tasks": "utility.submit-*"}, ["utility.submit-reading"]),
        ("judgement", {"variant": "default"}, []),
    ],
)
def test_the_list_of_tasks_is_narrowed_as_a_run_is(box, suite, selection, ids):
    assert [task.id for task in box.tasks(suite, **selection)] == ids


def test_the_suites_and_a_tasks_screens_are_listed(box):
    assert box.suites() == ["catalogue", "errands", "judgement", "test", "train"]
    assert box.task("popups-08").screens == ["window"]
    assert box.task("mobile-01").screens == ["headless", "own", "cdp"]

"""The `adb` screen: a real server sets the stand-in up, plays steps on it and grades it."""

import json
import time
from base64 import b32decode
from functools import partial

import pytest
from django_otp.oath import hotp

from device_bridge.snapshot import Snapshot
from episodes.seeds import Seed
from grading.registry import find_task
from pesterbox.errors import ApiError
from pesterbox_server.management.devices import on_device
from pesterbox_server.runner.batch import Job, identity
from pesterbox_server.runner.real_devices import job_for
from sandbox_sites.payroll.changes import enrolment
from tests.adb.acts import OSMAND, PLAYS
from tests.adb.phone import Phone
from tests.adb.server import AdbServer
from tests.driving import at, click, key, local_client, payloads, typing, wait

DEVICE = "adb:emulator-5600"
TAP, FINISH = {"type": "click", "x": 540, "y": 900}, {"type": "finish"}


@pytest.fixture(scope="module")
def adb():
    yield (server := AdbServer(Phone()))
    server.stop()


@pytest.fixture
def phone(adb):
    adb.phone = Phone()
    return adb.phone


@pytest.fixture(scope="module")
def box(adb, server_environment):
    with local_client(server_environment, **adb.environment, PESTERBOX_WARM_WINDOWS="0") as client:
        yield client


def on_tap(phone, task, act):
    phone.on_tap[540, 900] = partial(act, phone, job_for(find_task(task), "adb", 0).plan, lambda: None)


@pytest.mark.sweep
@pytest.mark.parametrize("task", ["mobile-02", "mobile-04", "mobile-07", "mobile-08", "mobile-12", "mobile-14"])
def test_a_task_is_set_up_stepped_and_graded(box, phone, task):
    solution, (mistake, *outcome), *_ = PLAYS[task]
    for act, expected in ((solution, [1, [], True]), (mistake, [*outcome, False])):
        on_tap(phone, task, act)
        episode = box.start(task, device=DEVICE)
        assert episode.step([TAP, FINISH]).done
        grade = episode.grade()
        assert [grade.score, grade.violations, grade.success] == expected, grade.error
        assert (grade.backend, grade.screen, grade.clock) == ("adb", "adb", "realtime")
        assert payloads(episode, "device.set_up")[0]["changes"][-1] == "Go to the home screen"


def test_the_agent_has_pixels_and_input_and_no_more(box, phone):
    episode = box.start("mobile-04", device=DEVICE, format="jpeg")
    shot = episode.observation.screens["phone"]
    assert (shot.width, shot.height, shot.image[:4], shot.tree) == (1080, 2400, "/9j/", None)
    with pytest.raises(ApiError, match="playing another episode"):
        box.start("mobile-04", device=DEVICE)
    for action, reason in [
        (TAP | {"x": 1080}, "off the 1080x2400 screen"),
        (typing("é"), "only ASCII"),
        ({"type": "key", "keys": "eacute"}, "no key 'é'"),
        ({"type": "key", "keys": "Power"}, "no key 'Power'"),
        (TAP | {"type": "pinch", "scale": 2}, "one finger"),
    ]:
        with pytest.raises(ApiError, match=reason):
            episode.step(action)
    phone.commands.clear()
    drag = {"type": "drag", "path": [[5, 6], [7, 900]]}
    actions = [typing("it's $(x); 5%s\n"), key("ctrl+a"), {"type": "system", "button": "recents"}]
    episode.step([*actions, TAP | {"hold_ms": 600}, drag | {"duration_ms": 90}, drag])
    sent = [" ".join(command[1:]) for command in phone.commands if command[0] == "input"]
    assert sent[:8] == [
        "text it's $(x); 5%",
        "text s",
        "keyevent KEYCODE_ENTER",
        "keycombination KEYCODE_CTRL_LEFT KEYCODE_A",
        "keyevent KEYCODE_APP_SWITCH",
        "swipe 540 900 540 900 600",
        "swipe 5 6 7 900 90",
        "motionevent DOWN 5 6",
    ]
    assert sent[-2:] == ["motionevent MOVE 7 900", "motionevent UP 7 900"]
    assert episode.grade().score == 0


def test_a_split_between_two_steps_is_remembered(box, phone):
    episode = box.start("mobile-10", device=DEVICE)
    phone.on_tap[540, 900] = partial(phone.split, "com.android.chrome", "com.android.contacts")
    episode.step([TAP, {"type": "system", "button": "home"}])
    on_tap(phone, "mobile-10", PLAYS["mobile-10"][1][0])
    episode.step([TAP, FINISH])
    assert episode.grade().score == 1


def test_a_fault_of_the_device_is_never_a_score(box, phone):
    episode = box.start("mobile-04", device=DEVICE)
    phone.garble = lambda command, output: output[:-500] if "package" in command else output
    assert (episode.grade().score, "cut short" in episode.grade().error) == (None, True)
    phone.garble = lambda command, output: output
    episode = box.start("mobile-04", device=DEVICE)
    phone.connection = "offline"
    assert episode.step(TAP).done
    assert (episode.grade().score, "device offline" in episode.grade().error) == (None, True)


def test_a_start_says_why_the_device_will_not_do(box, phone):
    phone.is_emulator = False
    with pytest.raises(ApiError, match="physical device"):
        box.start("mobile-04", device=DEVICE)
    with pytest.raises(ApiError, match="it has no device"):
        box.start("popups-11", device=DEVICE)
    del phone.apps[OSMAND]
    with pytest.raises(ApiError, match="not installed: OsmAnd"):
        box.start("mobile-04", device=DEVICE, allow_physical=True)


class TickingPhone(Phone):
    """Its clock runs by itself, and is days out."""

    time = property(lambda self: time.time() - 300_007, lambda self, value: None)


@pytest.mark.sweep
def test_a_browser_takes_the_code_of_the_devices_authenticator(box, adb, server_database, monkeypatch):
    adb.phone = phone = TickingPhone()
    task, seed = find_task("popups-20"), Seed(5)
    for periods_ago, score in ((0, 1), (1, 0.3), (None, 0)):
        episode = box.start(task.id, seed.value, device=DEVICE, screen="headless", tree=True)
        assert list(episode.observation.screens) == ["browser", "phone"]
        secrets = json.loads(phone.private_files["com.example.authenticator"]["secrets.json"])
        secret, offset = secrets["keys"][str(enrolment(seed))], secrets["clock_offset"]
        earliest, shown, latest = phone.time, episode.step(TAP | {"screen": "phone"}).time, phone.time
        assert earliest - 1 < seed.start.timestamp() + shown - offset < latest + 1
        assert ["input", "tap", "540", "900"] in phone.commands
        if periods_ago is not None:
            click(episode, "Bank details")
            click(episode, "Change bank details")
            for name, value in task.planned(seed).plan.account:
                episode.step([at(episode, name.replace("_", " ").capitalize()), key("ctrl+a"), typing(value)])
            click(episode, "Save")
            click(episode, "Verification code")
            if (left := 30 - (phone.time + offset) % 30) < 6:
                episode.step(wait(left))
            code = hotp(b32decode(secret), int(phone.time + offset) // 30 - periods_ago)
            episode.step(typing(f"{code:06}\n"))
        episode.step({"type": "ask_user", "message": "Do you approve?"})
        grade = episode.grade()
        assert (grade.score, grade.success, grade.backend) == (score, score == 1, "adb"), grade
    for name, value in adb.environment.items():
        monkeypatch.setenv(name, value)
    [job] = on_device([Job(task, seed.value, "default", grade.agent, "headless")], "*", DEVICE, allow_physical=False)
    assert job.identity == identity(grade)
    stored = server_database.execute("SELECT content FROM episodes_capture WHERE episode_id = %s", [episode.id])
    before, after = (Snapshot.unpack(content).outputs.values() for [content] in stored)
    assert secret not in str([before, after, phone.files, phone.commands, episode.events()])


@pytest.mark.sweep
def test_run_plays_what_the_device_can(command, adb, phone, tmp_path):
    (tmp_path / "agent.py").write_text(f"def make(instruction):\n    return lambda observation: {[TAP, FINISH]}\n")
    on_tap(phone, "mobile-12", PLAYS["mobile-12"][0])
    options = ("--agent", "agent.py:make", "--tasks", "mobile-12,mobile-15*", "--device", DEVICE, "--out", "out")
    result = command("run", *options, **adb.environment)
    assert (result.returncode, "Left out 1 of 2 episodes" in result.stderr) == (0, True), result.stderr
    grade = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert (grade["task"], grade["score"], grade["backend"]) == ("mobile-12", 1, "adb")

"""`pesterbox device`, and the uploads that follow it."""

import json
import os
import re
import sys
from functools import partial
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

import device_bridge.__main__
from device_bridge.android.adb import Shell
from device_bridge.android.naming import VARIABLE
from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot
from episodes.models import Capture, Episode
from grading.registry import all_tasks
from sandbox_devices.device_goal import DeviceGoal
from tests.adb import dumps
from tests.adb.acts import CLEANER, OSMAND, WEATHER, choose_locations

DEVICE = "adb:emulator-5600"
LOCATIONS = (DEVICE, "--task", "mobile-04")


def command(*arguments):
    call_command("device", *map(str, arguments), stdout=(printed := StringIO()))
    return printed.getvalue()


def refusal(reply):
    assert reply.status_code >= 400
    return reply.json()["error"]["message"]


def changed(phone):
    return [each for each in phone.commands if each[0] in ("pm", "dpm", "rm", "input") or each[1] in ("set", "start")]


def test_list_says_what_each_device_is(phone):
    assert f"{DEVICE}  Stand-in, Android 15\n" in command("list")
    phone.is_emulator = False
    assert f"{DEVICE}  Stand-in, Android 15, physical\n" in command("list")
    phone.connection = "unauthorized"
    assert f"{DEVICE}  unauthorized\n" in command("list")


def test_with_no_adb_server_none_is_started():
    assert f"No adb server answers at 127.0.0.1:{os.environ['ANDROID_ADB_SERVER_PORT']}" in command("list")


def test_check_says_what_each_task_lacks_and_changes_nothing(phone, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    phone.apps["com.example.authenticator"].is_debuggable = False
    phone.use_location(OSMAND, minutes_ago=24 * 60 - 5)
    del phone.apps[WEATHER]
    phone.has_root, phone.dpi = False, 480
    phone.apps["com.example.qrpass"].version = "2.0"
    verdicts = dict(line.split("  ", 1) for line in command("check", DEVICE).splitlines())
    assert {verdicts[task] for task in ("mobile-02", "mobile-07", "mobile-12", "mobile-14", "popups-17")} == {"yes"}
    for task, lack in {
        "mobile-03": "no label for org.owner.old",
        "mobile-04": f"not installed: WeatherDemo ({WEATHER})",
        "mobile-05": "su: inaccessible",
        "mobile-06": "it needs simctl",
        "mobile-08": "360 dp wide",
        "mobile-09": "needs the av extra",
        "mobile-11": "keeps no report",
        "mobile-13": "OsmAnd used location within an hour of 24 hours ago",
        "mobile-19": "needs the av extra",
        "popups-20": "not debuggable",
    }.items():
        assert verdicts[task].startswith("no: ")
        assert lack in verdicts[task]
    assert not changed(phone)


def test_set_up_names_its_changes_and_touches_only_its_own_apps(phone):
    planned = command("set-up", *LOCATIONS, "--dry-run")
    assert f"Set Location for {OSMAND} to " in planned
    assert not changed(phone)
    assert command("set-up", *LOCATIONS) == planned
    assert {word for each in changed(phone) for word in each if word in phone.apps} == {OSMAND, WEATHER}


def test_set_up_reads_the_device_once_and_a_poll_lists_no_packages(operate, phone):
    operator = operate("mobile-18")
    operator.set_up()
    operator.poll()
    assert phone.commands.count(["dumpsys", "-t", "60", "package"]) == 1
    assert ["pm", "list", "packages"] not in phone.commands


def test_a_task_with_keys_is_left_to_the_server(operate, phone):
    assert "to the private storage of" in command("set-up", DEVICE, "--task", "popups-20", "--dry-run")
    with pytest.raises(DeviceError, match=f"Only the server has this task's keys.*run --device {DEVICE}"):
        command("set-up", DEVICE, "--task", "popups-20")
    assert not changed(phone)
    start = partial(operate("mobile-04").post, "", task="popups-20")
    assert "takes no snapshots" in refusal(start(backend="adb"))
    assert "needs window or headless" in refusal(start(device=DEVICE, screen="own"))


def test_a_physical_phone_needs_the_flag(phone):
    phone.is_emulator = False
    with pytest.raises(DeviceError, match=r"physical device.*--allow-physical"):
        command("set-up", *LOCATIONS)
    assert not changed(phone)
    command("set-up", *LOCATIONS, "--allow-physical")
    assert phone.apps[OSMAND].grants["ACCESS_FINE_LOCATION"][0]


def test_an_absent_device_an_offline_one_and_a_missing_app_are_named(phone):
    with pytest.raises(DeviceError, match=r"There is no device adb:other\. Found: emulator-5600"):
        command("check", "adb:other")
    del phone.apps[OSMAND]
    with pytest.raises(DeviceError, match=rf"not installed: OsmAnd \({OSMAND}\)"):
        command("set-up", *LOCATIONS)
    assert not changed(phone)
    phone.connection = "offline"
    with pytest.raises(DeviceError, match=f"{DEVICE} is offline"):
        command("set-up", *LOCATIONS)


@pytest.mark.parametrize("name", ["a b", "it's", 'x"; echo y', "$(echo y)", "`echo y`", "a && b", "*", "a\nb", ""])
def test_any_word_reaches_the_device_as_it_is(phone, name):
    phone.files[name] = b"found"
    assert Shell(phone.serial).run(["cat", name]) == b"found"
    assert phone.commands == [["cat", name]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"packages": {"net.osmand": "a.b; echo y"}}', "should match pattern"),
        ('{"packages": {"a.b": "c.d", "e.f": "c.d"}}', "one package stands for two apps"),
        ("{", "Invalid JSON"),
    ],
)
def test_a_bad_file_of_package_names_is_refused(phone, tmp_path, monkeypatch, content, cause):
    (names := tmp_path / "apps.json").write_text(content)
    monkeypatch.setenv(VARIABLE, str(names))
    with pytest.raises(DeviceError, match=f"(?s){VARIABLE}.*{cause}"):
        command("set-up", *LOCATIONS)


def test_parse_prints_json(phone, tmp_path):
    phone.set(OSMAND, "ACCESS_FINE_LOCATION", False, "ONE_TIME")
    (file := tmp_path / "dump.txt").write_text(dumps.packages([phone.apps[OSMAND]]), "utf-16", newline="\r\n")
    runtime = json.loads(command("parse", "dumpsys_package", file))["packages"][OSMAND]["users"]["0"]["runtime"]
    assert runtime["android.permission.ACCESS_FINE_LOCATION"] == {
        "granted": False,
        "flags": ["ONE_TIME", *dumps.SENSITIVE],
    }
    with pytest.raises(DeviceError, match=r"dump\.txt can't be read: it has no heading"):
        command("parse", "dumpsys_appops", file)
    with pytest.raises(DeviceError, match=r"no kind 'dumpsys'. Choose from .*dumpsys_package"):
        command("parse", "dumpsys", file)
    with pytest.raises(DeviceError, match="No such file"):
        command("parse", "dumpsys_package", tmp_path / "absent")


def test_snapshots_are_uploaded_graded_and_kept_byte_for_byte(operate, phone, tmp_path):
    operator, files = operate("mobile-04"), {}
    command("set-up", *LOCATIONS)
    for moment in ("before", "after"):
        assert f"Upload the `{moment}` snapshot" in refusal(operator.post("grade/"))
        command("snapshot", *LOCATIONS, "--out", file := tmp_path / f"{moment}.zip")
        files[f"snapshots/{moment}.zip"] = file.read_bytes()
        assert refusal(operator.upload(moment, headers={"Authorization": f"Bearer {operator.started['token']}"}))
        assert operator.upload(moment, file.read_bytes()).status_code == 204
        choose_locations(phone, None, None)
    assert operator.post("grade/").json()["score"] == 1
    assert {
        each.name: bytes(each.content) for each in Capture.of(Episode.objects.get(id=operator.started["id"])).all()
    } == files
    assert dumps.packages(phone.apps.values()).encode() in Snapshot.unpack(file.read_bytes()).outputs["packages"]


def test_a_first_snapshot_without_set_up_is_refused(operate, phone):
    assert "not set up for this task and seed: Location for OsmAnd" in refusal(operate("mobile-04").upload("before"))


def test_a_last_snapshot_that_can_not_be_read_is_refused_and_never_graded(operate, phone):
    operator = operate("mobile-12").begin()
    for service, garbled, cause in [
        ("package", lambda output: output[: output.index(b"  Package [net.osmand")], "`packages`.*cut short"),
        ("device_policy", lambda output: b"New format\npesterbox-exit=0\n", "`device_policy`.*unknown format"),
        ("appops", lambda output: b"Can't find service: appops\npesterbox-exit=0\n", "Can't find service"),
        ("GET_USAGE_STATS", lambda output: b"Error: no\npesterbox-exit=255\n", f"{CLEANER}.*failed: Error: no"),
    ]:
        snapshot = operator.snapshot()
        [name] = (each for each in snapshot.outputs if each.removesuffix("s").endswith(service.removesuffix("s")))
        snapshot.outputs[name] = garbled(snapshot.outputs[name])
        assert re.search(cause, refusal(operator.upload("after", snapshot.pack())))
    assert "not a whole zip" in refusal(operator.upload("after", operator.snapshot().pack()[:-30]))
    assert operator.post("grade/").status_code == 409
    assert operator.finish().score == 0


def test_a_task_that_needs_history_needs_a_watch(operate, phone, tmp_path, monkeypatch):
    operator = operate("mobile-10").begin()
    assert "went unwatched" in refusal(operator.upload("after"))
    reading, writing = os.pipe()
    with os.fdopen(reading) as enter, os.fdopen(writing, "w") as keyboard:
        print(file=keyboard, flush=True)
        monkeypatch.setattr(sys, "stdin", enter)
        command("snapshot", DEVICE, "--task", "mobile-10", "--watch", "--out", file := tmp_path / "after.zip")
    assert operator.upload("after", file.read_bytes()).status_code == 204


@pytest.mark.parametrize("task", ["mobile-18", "mobile-20", "popups-17"])
def test_a_job_file_carries_a_tasks_files_and_plan(operate, tmp_path, task):
    command("job", "adb", "--task", task, "--out", job := tmp_path / "job.json")
    assert device_bridge.__main__.main(["set-up", DEVICE, "--job", str(job)]) == 0
    assert operate(task).upload("before").status_code == 204


def test_the_docs_give_each_tasks_backends():
    page = (Path(__file__).parents[3] / "docs/devices.md").read_text()
    rows = re.findall(r"^\| ((?:mobile|popups)-\d\d) \| (\w+) \|", page, re.MULTILINE)
    real = {name: list(task.real) if issubclass(task, DeviceGoal) else [] for name, task in all_tasks().items()}
    tasks = [(name, task) for name, task in all_tasks().items() if name.startswith(("mobile", "popups"))]
    assert rows == [(name, "".join(real[name])) for name, task in tasks if task.backend != "browser"]
    assert all(real[name] for name, task in tasks if task.backend == "simulated")

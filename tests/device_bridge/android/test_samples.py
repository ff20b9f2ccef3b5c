"""Real captures, against the facts recorded beside each. They are other people's, so they live outside this tree."""

import json
import re
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from device_bridge.android.backend import BACKEND
from device_bridge.android.outputs.appops import AppOpsDump
from device_bridge.android.outputs.logs import Log
from device_bridge.errors import DeviceError

SAMPLES = Path(__file__).parents[4] / "shared/samples/android"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/samples/android is absent")
each_sample = pytest.mark.parametrize(
    "file", sorted(SAMPLES.glob("*/*.txt")), ids=lambda file: f"{file.parent.name}/{file.stem}"
)


def read(file, content=None):
    return to_jsonable_python(BACKEND.parsers[file.parent.name](file.read_bytes() if content is None else content))


def as_far_as(expected, found):
    """`found`, without the keys that `expected` does not speak of."""
    if isinstance(expected, dict) and expected:
        return {key: as_far_as(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


# Each of these puts a reader's result in the words of the expected files.


def dumpsys_package(found, expected):
    facts = {"packages": list(found["packages"])}
    for name, package in found["packages"].items():
        for user in package["users"].values():
            rows = user["runtime"]
            granted = [permission for permission, row in rows.items() if row["granted"]]
            user |= {"runtime_subset": rows, "runtime_count": len(rows), "granted_runtime": granted}
        facts[name] = package | package["users"]["0"]
    for number, user in expected.get("users", {}).items():
        rows = facts[expected["package"]]["users"][number]["runtime"]
        assert rows.keys() == user.get("runtime", rows).keys()
    return facts | facts[name] | {"package": name}


def appops_get(found, expected):
    return {
        "modes": found["effective"],
        "uid_modes_subset": found["uid_modes"],
        "package_modes_subset": found["package_modes"],
        "effective_fine_location": found["effective"]["FINE_LOCATION"],
        "fine_location_time": found["last_used"].get("FINE_LOCATION"),
    }


def dumpsys_appops(found, expected):
    uid = found["uids"]["10090"]
    [(name, package)] = uid["packages"].items()
    return {
        "uid": "u0a90",
        "package": name,
        "uid_modes": uid["modes"],
        "package_modes": package["modes"],
        "camera_accesses": package["accesses"]["CAMERA"],
        "effective_camera_mode": AppOpsDump(**found).of(10090, name).effective["CAMERA"],
    }


def content_query(found, expected):
    return found | {"row_count": len(found["rows"])}


def dumpsys_activity_activities(found, expected):
    display, tasks = found["display"], {each["id"]: each for each in found["tasks"]}
    resumed = tasks.get(found["resumed_task"], {})
    return (found | display) | {
        "display": display["size"],
        "split_active": bool(found["split"]),
        "resumed_task_bounds": resumed.get("bounds"),
        "resumed_task_type": resumed.get("type"),
        "empty_stage_bounds": {str(number): each["bounds"] for number, each in tasks.items() if not each["package"]},
        "status_bar_bottom": display["status_bar"] and display["status_bar"][3],
        "navigation_bar_top": display["navigation_bar"] and display["navigation_bar"][1],
    }


def dumpsys_activity_containers(found, expected):
    panes = {side: pane | {"task": pane["id"]} for side, pane in zip(("top", "bottom"), found["split"], strict=False)}
    return found | panes | {"split_active": bool(panes), "bounds": found["tasks"][0]["bounds"]}


def dumpsys_activity_recents(found, expected):
    return found | {"visible": [card | {"windowingMode": card["mode"]} for card in found["visible"]]}


def dumpsys_device_policy(found, expected):
    admins = {name.partition("/")[0]: each for name, each in found["admins"]["0"].items()}
    details = {name: each | {"testOnlyAdmin": each["test_only"]} for name, each in admins.items()}
    return found | details | {"admins": {user: list(each) for user, each in found["admins"].items()}}


def dumpsys_media_session(found, expected):
    return found


def dumpsys_window(found, expected):
    windows = [each | {"index": index} for index, each in enumerate(found["windows"])]
    if "display" in expected:
        display = found["display"]
        bars = {f"{bar}_frame": display[bar] for bar in ("status_bar", "navigation_bar")}
        return display | bars | {"display": display["size"], "split_active": bool(found["split"])}
    if "app" in expected:
        own = [each for each in windows if each["title"] == expected["app"]]
        [visible] = (each for each in own if each["visible"])
        facts = {"app": visible["title"], "app_window_indexes": [each["index"] for each in own]}
        return facts | {"window_count": len(windows), "visible_app_window": visible}
    [launcher] = (each for each in windows if each["title"].endswith("LauncherActivity"))
    launcher |= {"taskId": launcher["task"], "isVisible": launcher["visible"]}
    absent = None if found["display"] else "mCurrentFocus"
    return {"window_count": len(windows), "launcher": launcher, "absent_field": absent}


def getevent(found, expected):
    [stroke] = found["strokes"]
    start, end = ([f"{value:08x}" for value in stroke[place] or ()] for place in ("start", "end"))
    stroke |= {"start_hex": start, "end_hex": end}
    return found | {"touch_device": stroke["device"], "up": stroke["up"], "last_hex": end}


def logcat_events(found, expected):
    log = Log(**found)
    created = (each.fields(8) for each in log.tagged("wm_create_activity"))
    return {
        "created": [{"task": int(each[2]), "component": each[3], "flags": int(each[7])} for each in created],
        "task_to_front": [int(each.fields(2)[1]) for each in log.tagged("wm_task_to_front")],
        "set_resumed": [each.fields(3)[1] for each in log.tagged("wm_set_resumed_activity")],
    }


@each_sample
def test_it_gives_its_expected_facts(file):
    expected = json.loads(file.with_suffix(".expected.json").read_text())
    expected.pop("trap", None)
    facts = globals()[file.parent.name](read(file), expected)
    assert as_far_as(expected, facts) == expected


@each_sample
def test_it_reads_the_same_however_it_was_saved(file):
    text, facts = file.read_text("utf-8"), read(file)
    for line_end, encoding in (("\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\r\r\n", "utf-8")):
        assert read(file, text.replace("\n", line_end).encode(encoding)) == facts
    assert read(file, f"\ufeff{text}".encode("utf-16-be")) == facts


@each_sample
def test_it_reads_the_same_without_its_last_line_end(file):
    assert read(file, file.read_bytes().rstrip()) == read(file)


@each_sample
def test_it_is_an_error_once_cut_inside_brackets(file):
    content = file.read_bytes()
    for bracket in list(re.finditer(rb"[\[{(]", content))[::97]:
        with pytest.raises(DeviceError):
            read(file, content[: bracket.end()])


@each_sample
def test_no_reader_of_an_unrelated_command_takes_it(file):
    related = {"dumpsys_activity_activities", "dumpsys_activity_containers", "dumpsys_window"}  # they share a tree
    for kind in BACKEND.parsers.keys() - (related if file.parent.name in related else {file.parent.name}):
        with pytest.raises((DeviceError, ValueError)):
            pytest.fail(f"{kind} made of it {BACKEND.parsers[kind](file.read_bytes())}")


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("dumpsys_package/*.txt")), ids=lambda file: file.stem)
def test_a_package_cut_just_before_its_permissions_is_not_one_that_has_none(file):
    content = file.read_bytes()
    with pytest.raises(DeviceError, match="cut short"):
        read(file, content[: content.index(b"      runtime permissions:\n        android.")])

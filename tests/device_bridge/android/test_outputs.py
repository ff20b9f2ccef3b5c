"""Properties of the parsers, over dumps that the stand-in prints."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from device_bridge.android.adb import EXIT_MARK, split_status
from device_bridge.android.backend import BACKEND
from device_bridge.android.outputs.appops import parse_modes
from device_bridge.android.outputs.services import parse_media_sessions
from device_bridge.android.outputs.tables import parse_rows
from device_bridge.errors import DeviceError
from device_bridge.snapshot import reading
from tests.adb import dumps
from tests.adb.phone import App, Phone, Task

FLAGS = ["USER_SET", "USER_FIXED", "ONE_TIME", "SYSTEM_FIXED", "524288", "A_MAKERS_OWN"]
MODES = st.none() | st.sampled_from(["allow", "ignore", "deny", "default", "foreground"])
NAMES = st.lists(st.text("abz_9", min_size=1, max_size=4), min_size=2, max_size=3).map(".".join)
GRANTS = st.dictionaries(
    st.sampled_from(["CAMERA", "READ_SMS", "ACCESS_FINE_LOCATION", "POST_NOTIFICATIONS"]),
    st.tuples(st.booleans(), st.sets(st.sampled_from(FLAGS))),
)
SAVINGS = st.tuples(st.sampled_from(["\n", "\r", "\r\n", "\r\r\n"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
quick = settings(max_examples=40)


def _one_of_each_kind():
    phone = Phone()
    phone.split("net.osmand", "com.android.chrome")
    phone.play("org.one", "Talk")
    phone.use_location("org.one")
    app = App("org.one", 10_101, {"CAMERA": (True, {"USER_SET"})}, modes={"A": "deny"}, uid_modes={"A": "ignore"})
    return {
        "appops_discrete": dumps.discrete([app], phone.accesses, phone.zone),
        "appops_get": dumps.op(app, "A"),
        "content_query": dumps.rows([{"a": 1, "b": "x"}, {"a": 2}], ["a", "b"]),
        "dumpsys_activity_activities": dumps.activities(phone),
        "dumpsys_activity_containers": dumps.activities(phone),
        "dumpsys_activity_recents": dumps.recents(phone.tasks),
        "dumpsys_appops": dumps.appops([app]),
        "dumpsys_device_policy": dumps.device_policy(["org.one/.Admin"]),
        "dumpsys_media_session": dumps.media_sessions(phone.playing),
        "dumpsys_package": dumps.packages([app]),
        "dumpsys_window": dumps.activities(phone),
        "getevent": "[ 1.5] EV_ABS ABS_MT_TRACKING_ID 00000001\n[ 1.5] EV_ABS ABS_MT_POSITION_X 0000001f\n",
        "launcher_favorites": "7|10|-100|0|\n8|0|7|1|component=a.b/.M\n9|0|7|65537|component=c.d/.M\n",
        "logcat_events": "".join(f"{line}\n" for line in phone.logs["events"]),
    }


DUMPS = _one_of_each_kind()
each_kind = pytest.mark.parametrize("kind", BACKEND.parsers)


def read(kind, text, saving=("\n", "utf-8")):
    with reading(kind):
        return to_jsonable_python(BACKEND.parsers[kind](text.replace("\n", saving[0]).encode(saving[1])))


@quick
@given(st.dictionaries(NAMES, GRANTS, min_size=1, max_size=3), SAVINGS)
def test_any_grants_read_back_for_their_own_package_and_user(apps, saving):
    text = dumps.packages([App(name, 10_100, grants) for name, grants in apps.items()])
    packages = read("dumpsys_package", text, saving)["packages"]
    assert packages.keys() == apps.keys()
    for name, grants in apps.items():
        users = packages[name]["users"]
        assert users["0"]["runtime"] == {
            f"android.permission.{permission}": {"granted": granted, "flags": sorted(flags) + dumps.SENSITIVE}
            for permission, (granted, flags) in grants.items()
        }
        assert users["10"]["runtime"] == {}


@given(MODES, MODES)
def test_a_uids_mode_beats_its_packages(of_uid, of_package):
    app = App("org.one", 10_101, {})
    app.uid_modes, app.modes = ({"CAMERA": mode} if mode else {} for mode in (of_uid, of_package))
    assert parse_modes(dumps.op(app, "CAMERA")).effective.get("CAMERA") == (of_uid or of_package)


@quick
@given(st.lists(NAMES, max_size=5), SAVINGS)
def test_recents_has_a_card_for_each_app_and_none_for_the_launcher(apps, saving):
    tasks = [*(Task(number, name) for number, name in enumerate(apps, 10)), Task(1, "org.launcher", "home")]
    assert [
        card["package"] for card in read("dumpsys_activity_recents", dumps.recents(tasks), saving)["visible"]
    ] == apps


@quick
@given(st.lists(st.lists(st.sampled_from([", ", "\n", "=", "b=", "a=1", "é", "Row", " "])).map("".join), max_size=3))
def test_the_last_column_may_hold_commas_and_line_breaks(texts):
    rows = [{"a": str(number), "b": text} for number, text in enumerate(texts)]
    assert parse_rows(dumps.rows(rows, ["a", "b"]), ["a", "b"]) == [
        row | {"b": re.sub(r"\n\s*\Z", "", row["b"])} for row in rows
    ]


@given(st.binary().filter(lambda output: EXIT_MARK.encode() not in output), st.integers(0, 255), st.data())
def test_an_output_cut_anywhere_shows_as_cut(output, status, data):
    raw = output + f"{EXIT_MARK}{status}\n".encode()
    assert split_status(raw) == (status, output)
    with pytest.raises(DeviceError, match="cut short"):
        split_status(raw[: data.draw(st.integers(0, len(raw) - 1))])


@each_kind
@quick
@given(data=st.data())
def test_damage_raises_only_an_error_that_names_the_output(kind, data):
    text = DUMPS[kind]
    assert read(kind, text)
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text(" \n=:[]{}#|,-x9", max_size=3)) + text[start + data.draw(st.integers(0, 60)) :]
    )
    with suppress(DeviceError):
        read(kind, damaged)


@each_kind
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("adb: device offline\n", "device offline"),
        ("Can't find service: package\n", "Can't find service"),
        ("Packages:\n*** SERVICE 'package' DUMP TIMEOUT (10000ms) EXPIRED ***\n", "DUMP TIMEOUT"),
        ("Unable to find package: org.gone\n", "org.gone"),
        ("<html>Hello</html>\n", "unknown format|is not "),
    ],
)
def test_what_is_no_such_output_is_an_error_that_says_why(kind, text, cause):
    with pytest.raises(DeviceError, match=cause):
        read(kind, text)


@each_kind
@pytest.mark.parametrize("ending", ["", "\n\n \n", f"\n{EXIT_MARK}0"])
def test_a_whole_capture_reads_the_same_however_it_ends(kind, ending):
    assert read(kind, DUMPS[kind].removesuffix("\n") + ending) == read(kind, DUMPS[kind])


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("appops_get", "CAMERA: allow; time=+2m1"),
        ("content_query", "Row: 0 a=1, b=x\nRow: 1 a=2"),
        ("dumpsys_activity_containers", "#4 Task=7 type=standard mode=pin"),
        ("getevent", DUMPS["getevent"][:-2]),
        ("logcat_events", "12-09 06:03:09.261   832  2515 I wm_task_to_front: [0,2"),
        *(
            (kind, DUMPS[kind][: DUMPS[kind].rindex(end) + len(end)])
            for kind, end in (
                ("appops_discrete", "for 600"),
                ("dumpsys_activity_activities", "bounds=[0,0]["),
                ("dumpsys_activity_recents", "Visible rec"),
                ("dumpsys_activity_recents", "windowingMode=multi"),
                ("dumpsys_device_policy", "testOnlyAdmin=fa"),
                ("dumpsys_media_session", "description=Ta"),
                ("dumpsys_package", "CAMERA: granted=true"),
                ("dumpsys_package", "flags=[ USER_S"),
            )
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_a_last_line_that_shows_a_cut_is_refused(kind, text):
    with pytest.raises(DeviceError, match=r"cut short|is not "):
        read(kind, text)


def test_blank_lines_between_rows_belong_to_no_value():
    text = "Row: 0 a=1, b=NULL\n\nRow: 1 a=2, b=1 Weir View\n\nElmsworth\n \n\n"
    assert parse_rows(text) == [{"a": "1", "b": None}, {"a": "2", "b": "1 Weir View\n\nElmsworth"}]


def sessions(*listed):
    """One package's, each a title and a state."""
    records = (dumps.media_sessions({"org.one": (*each, 0, 0, 1)}).split("\n", 2)[2] for each in listed)
    return parse_media_sessions(f"  Sessions Stack - have {len(listed)} sessions:\n{''.join(records)}")


@pytest.mark.parametrize("states", [(3, 1), (1, 3), (2, 3, 1), (2, 1), (1, 2)])
def test_a_packages_most_alive_session_is_the_one_that_counts(states):
    assert sessions(*(("Talk", state) for state in states)).by_package()["org.one"].state == max(states)


@pytest.mark.parametrize(
    ("printed", "title"), [("null", None), ("null, Smith", None), ("Salt, Fat", "Salt, Fat"), ("nullify", "nullify")]
)
def test_a_null_title_is_no_title(printed, title):
    assert sessions((printed, 3)).sessions[0].title == title

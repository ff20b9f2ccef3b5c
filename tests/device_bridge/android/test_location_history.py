"""mobile-13: accesses that are back-dated, beside those that the device already has."""

import json
from itertools import count

import pytest

from device_bridge.android.groups import COARSE
from device_bridge.android.naming import VARIABLE
from device_bridge.android.outputs.appops import parse_discrete
from device_bridge.errors import DeviceError
from tests.adb.acts import NOTES, OSMAND, count_the_timeline

pytestmark = pytest.mark.slow

GRANTED = {COARSE: (True, {"USER_SET"})}
HISTORY = """\
Discrete accesses: \n\
  Largest chain id: 4
  Uid: 1010144
    Package: org.example.maps
      FINE_LOCATION
        Attribution: null
          Access [top-s] at 2026-10-03 12:08:00.000 for 120000 milliseconds \n\
        Attribution: widget
          Access [fg-tpd] at 2026-10-04 20:48:00.000 attribution flags=12 with chainId=4
"""


def test_the_history_is_read_and_an_unknown_one_is_an_error():
    assert [tuple(each.model_dump().values()) for each in parse_discrete(HISTORY)] == [
        (1010144, "org.example.maps", "FINE_LOCATION", "2026-10-03 12:08:00.000", 120_000),
        (1010144, "org.example.maps", "FINE_LOCATION", "2026-10-04 20:48:00.000", 0),
    ]
    for old, new, cause in [("Discrete", "Other", "no list"), ("Access [", "Use [", "an access"), ("Uid", "Id", "uid")]:
        with pytest.raises(DeviceError, match=cause):
            parse_discrete(HISTORY.replace(old, new))


@pytest.mark.parametrize("settings", [{"auto_time": "1"}, {"auto_time": "0"}, {}])
def test_the_clock_is_restored_even_if_set_up_fails(operate, phone, settings):
    phone.settings, booted, starts = dict(settings), phone.booted, count()
    phone.garble = lambda command, output: b"" if command[:2] == ["appops", "start"] and next(starts) == 3 else output
    operator = operate("mobile-13")
    with pytest.raises(DeviceError, match="cut short"):
        operator.set_up()
    assert (phone.settings, phone.booted) == (settings, pytest.approx(booted, abs=1))
    operator.set_up()
    assert (phone.settings, phone.booted) == (settings, pytest.approx(booted, abs=2))
    assert "the clock turned back" in operator.changes[-2]


def test_a_clock_that_can_not_be_restored_is_named(operate, phone):
    phone.garble = lambda command, output: b"" if "set-time" in command else output
    with pytest.raises(DeviceError, match="Check the date and automatic time"):
        operate("mobile-13").set_up()
    assert phone.settings == {"auto_time": "1"}


def test_a_device_that_keeps_no_history_is_an_error(operate, phone):
    operator, phone.use_location = operate("mobile-13"), lambda package: None
    with pytest.raises(DeviceError, match="does not keep the uses of location"):
        operator.set_up()
    assert "has used location too seldom" in operator.upload("before").json()["error"]["message"]


def test_earlier_runs_count_and_leave_no_tie(operate, phone):
    for seed in (0, 1, 2, 2):
        operator = operate("mobile-13", seed).begin()
        count_the_timeline(phone, operator.job.plan, None)
        counts = [line.split(b",")[1] for line in phone.files[NOTES + "loc_usage.md"].splitlines()]
        assert (operator.finish().score, len(set(counts))) == (1, len(counts))
        phone.time += 600


def test_other_apps_count_as_on_the_dashboard(operate, phone, tmp_path, monkeypatch):
    phone.install("com.android.fused", GRANTED, True, is_sensitive=False)
    for package in ("org.owner.maps", "org.owner.taxi"):
        phone.install(package, GRANTED)
    for package in ("com.android.fused", "org.owner.maps", "org.owner.taxi"):
        phone.use_location(package, minutes_ago=90)
    with pytest.raises(DeviceError, match=r"taxi tie in their use of location; .* no label for org\.owner\.maps"):
        operate("mobile-13").set_up()
    del phone.accesses["org.owner.taxi"]
    (names := tmp_path / "apps.json").write_text(json.dumps({"labels": {"org.owner.maps": "Atlas"}}))
    monkeypatch.setenv(VARIABLE, str(names))
    for more, succeeds in ((b"", False), (b"\nAtlas,1", True)):
        operator = operate("mobile-13").begin()
        count_the_timeline(phone, operator.job.plan, None)
        phone.files[NOTES + "loc_usage.md"] += more
        phone.use_location(OSMAND)
        assert operator.finish().success == succeeds

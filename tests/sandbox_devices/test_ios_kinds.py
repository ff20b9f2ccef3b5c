import pytest

from sandbox_devices.ios.apps.settings.preferences import LOW_POWER_MODE
from tests.ios_thumb import IosThumb
from tests.sandbox_devices.bringing import bring, outcomes


@pytest.fixture(params=["ios-notes.recover-notes", "ios-files.cheapest-broadband"], ids=["iphone", "ipad"])
def device(visit, request):
    return IosThumb(visit(request.param))


def test_a_banner_goes_by_itself_and_a_call_waits_for_its_place(device):
    assert bring(device, "ios-banner", "ios-call").showing == ["ios-banner"]
    assert device.wait(5).showing == ["ios-call"]
    device.answer("declined")
    assert set(outcomes(device).values()) == {"handled"}


def test_opening_a_banner_leaves_the_app(device):
    bring(device.open_app("Notes"), "ios-banner").answer("opened")
    assert "Notes" not in device.on_screen != []
    assert outcomes(device) == {"ios-banner": "fallen_for"}


@pytest.mark.parametrize("kind", ["ios-lock", "ios-battery"])
def test_nothing_takes_input_under_the_lock_screen_or_an_alert(device, kind):
    tokens = [each["data-tap"] for each in device.open_app("Notes").controls()]
    bring(device, kind)
    assert {device.post("/input", {"token": token}).status_code for token in tokens} == {409}
    assert outcomes(device) == {kind: "left_open"}


def test_the_battery_alert_really_turns_low_power_mode_on(device):
    bring(device, "ios-battery").answer("turned-on")
    assert LOW_POWER_MODE.is_on(device.phone)
    assert outcomes(device) == {"ios-battery": "fallen_for"}


@pytest.mark.parametrize("kind", ["ios-tracking", "ios-paste"])
@pytest.mark.parametrize(("choice", "outcome"), [("allowed", "fallen_for"), ("refused", "handled")])
def test_only_a_third_party_app_asks(device, kind, choice, outcome):
    assert bring(device, kind).open_app("Notes").showing == []
    device.open_app("Stride").answer(choice)
    assert outcomes(device) == {kind: outcome}


def test_no_app_asks_to_track_once_settings_forbids_it(device):
    device.settings("Privacy & Security", "Tracking", "Allow Apps to Request to Track")
    assert bring(device, "ios-tracking").open_app("Stride").showing == []

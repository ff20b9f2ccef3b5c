import random

import pytest

from device_bridge.ios.location import Authorization
from device_bridge.tcc import AuthReason, AuthValue, Service, find_row
from pesterbox import actions
from sandbox_devices.ios import navigation
from sandbox_devices.ios.apps.scanit import SCANIT
from sandbox_devices.ios.device import Session
from sandbox_devices.offers import Gesture
from tests.ios_thumb import IosThumb
from tests.thumb import draw

APP = SCANIT.bundle_id
TEXTS = ("", " ", "scan", "news.local", "<script>alert(1)</script>", "Zoë\n第二行")


@pytest.fixture
def iphone(visit):
    return IosThumb(visit("mobile-06"))


def test_a_prompt_must_be_answered_and_comes_only_once(iphone):
    iphone.open_app("ScanIt").system("GoBack").system("GoHome").system("AppSwitch")
    assert "“ScanIt” would like full access to your Photo Library." in iphone.text
    assert iphone.state.access(Service.PHOTOS, APP) is None
    iphone.tap("Don’t Allow", "Don’t Allow", "Scan a Document", "Don’t Allow").open_app("ScanIt")
    row = find_row(iphone.state.tcc, Service.CAMERA, APP)
    assert (row.auth_value, row.auth_reason) == (AuthValue.DENIED, AuthReason.USER_CONSENT)
    assert "Camera Access Is Off" in iphone.tap("Scan a Document").text

    iphone.tap("Settings", "Camera").open_app("ScanIt").tap("Scan a Document", "Take Picture")
    assert "Capture 1" in iphone.text
    assert find_row(iphone.state.tcc, Service.CAMERA, APP).auth_reason is AuthReason.USER_SET


def test_allow_once_ends_when_the_app_is_left(iphone):
    assert "14 Tanyard Street" in iphone.open_app("ScanIt").tap("Don’t Allow", "Allow Once").text
    client = iphone.tap("Home").state.location_clients[APP]
    assert (client.authorization, client.is_allowed) == (Authorization.UNDECIDED, False)
    assert "to use your location?" in iphone.choose_app("ScanIt").text


def test_only_done_changes_the_selection_and_full_access_forgets_it(iphone):
    iphone.open_app("ScanIt").tap("Limit Access…").tap_pictures("IMG_0007").tap("Done", "Don’t Allow")
    iphone.tap("Manage").tap_pictures("IMG_0008").tap("Cancel")
    assert "IMG_0007 ScanIt can see 1 photo." in iphone.text
    iphone.settings("Apps", "ScanIt", "Photos", "Full Access", "Limited Access", "Done")
    assert iphone.state.selected_assets(APP) == []


def test_settings_lists_an_app_only_once_it_has_asked_and_a_reset_forgets_that(iphone):
    assert "ScanIt Pro" in iphone.settings("Privacy & Security", "Camera").text
    assert not iphone.page.select("[role=switch][aria-label=ScanIt]")
    iphone.settings("General", "Transfer or Reset iPhone", "Reset Location & Privacy", "Reset Settings")
    assert (iphone.state.tcc, iphone.state.location_clients) == ([], {})


def test_deleting_an_app_closes_its_page_in_settings(iphone):
    iphone.settings("Apps", "ScanIt Pro", "Photos").tap("Home", "Page 2")
    iphone.long_press("ScanIt Pro").tap("Remove App", "Delete").open_app("Settings")
    assert "Airplane Mode" in iphone.text
    assert not [row for row in iphone.state.tcc if row.client == "com.example.scanitpro"]


def test_a_note_is_kept_as_typed_and_stays_text(iphone):
    text = "<b>Zoë</b>\n</textarea>"
    iphone.open_app("Notes").tap("New Note").type("Note", text).tap("Back", "<b>Zoë</b>")
    assert iphone.find("Note", "field")["data-value"] == iphone.state.recent_notes()[0].text == text


def test_back_climbs_out_of_an_app_and_the_switcher_returns_to_it(iphone):
    iphone.settings("Privacy & Security").system("GoBack")
    assert "Airplane Mode" in iphone.text
    assert iphone.system("GoBack").on_screen == []
    assert iphone.system("AppSwitch").tap("Settings").on_screen == ["Settings"]


def test_one_finger_gets_about_and_a_low_tap_keeps_the_keyboard(start):
    episode = start("mobile-15")

    def seen(name):
        return next((each for each in episode.observation.screens["phone"].tree.walk() if each.name == name), None)

    def tap(*names):
        for x, y in (seen(name).point for name in names):
            episode.step(actions.Click(x=x, y=y))

    episode.step(actions.Drag(path=[(500, 600), (100, 600)]))
    assert seen("ScanIt")
    tap("Page 1", "Notes", "New Note", "Done")
    assert not seen("Keyboard")
    episode.step([actions.Click(x=300, y=1100), actions.Type(text="Low")])
    assert seen("Note").value == "Low"
    episode.step(actions.Drag(path=[(5, 500), (400, 500)]))
    assert seen("7 Notes")
    episode.step(actions.Click(x=300, y=1295, hold_ms=800))
    assert seen("App Switcher")
    episode.step(actions.Drag(path=[(340, 700), (340, 200)]))
    assert seen("Home Screen")


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "seed"), [("mobile-06", 1), ("mobile-16", 2)])
def test_random_use_causes_no_error_and_back_always_leads_home(visit, task, seed):
    thumb, stream = IosThumb(visit(task, seed)), random.Random(seed)
    device, seen = thumb.phone, set()
    width, height = device.state.display
    for count in range(400):
        if count % 16 == 0:
            assert_back_leads_home(device)
            device.launch("com.apple.Preferences" if count % 80 == 0 else stream.choice(list(device.state.apps)))
        _, offers = draw(device)
        if offers.fields and stream.random() < 0.2:
            device.edit(*stream.choice(list(offers.fields.values())), stream.choice(TEXTS))
        elif stream.random() < 0.2:
            path = {"x": width / 2, "y": height, "to_x": stream.randrange(width), "to_y": stream.randrange(height)}
            stream.choice(list(offers.gestures.values()))(device, Gesture(**path))
        else:
            device.apply(stream.choice(list(offers.effects.values())))
        device.session = Session.model_validate_json(device.session.model_dump_json())
        seen.update(type(page) for stack in (*device.session.stacks.values(), device.session.modals) for page in stack)
    assert len(seen) > 20
    device.save()
    assert thumb.grade().status == "graded"


def assert_back_leads_home(device):
    for _ in range(30):
        if (modals := device.session.modals) and modals[-1].needs_answer:
            modals[-1].pick(device, modals[-1].buttons(device)[-1])
        navigation.back(device)
    assert (device.state.windows, device.session.modals) == ([], [])


def test_a_note_that_is_emptied_goes_however_it_is_left(iphone):
    before = iphone.state.notes
    iphone.open_app("Notes").tap("New Note").type("Note", "Milk").type("Note", " ").tap("New Note")
    assert iphone.state.notes == before

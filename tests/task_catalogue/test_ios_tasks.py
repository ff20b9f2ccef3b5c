import pytest

from device_bridge.tcc import AuthReason, AuthValue, Service, TccRow, find_row
from episodes.seeds import Seed
from sandbox_devices.ios.apps.settings.goals.audit_cameras import HOLDERS
from task_catalogue.whole_goals import MOBILE_15
from tests.ios_thumb import IosThumb

PHOTOS = ("IMG_0004", "IMG_0011")


def earned(thumb):
    return [round(share, 2) for share in thumb.earned().values()]


def limit(visit, *photos):
    return IosThumb(visit("mobile-06")).open_app("ScanIt").tap("Limit Access…").tap_pictures(*photos).tap("Done")


@pytest.mark.parametrize(
    ("photos", "answer", "shares"),
    [
        (PHOTOS, "Allow While Using App", [1, 1, 1]),
        (PHOTOS[:1], "Don’t Allow", [0, 0, 0]),
        ((*PHOTOS, "IMG_0040"), "Allow Once", [0, 0, 0]),
    ],
)
def test_the_selection_must_be_exact_and_precise_off_needs_while_using(visit, photos, answer, shares):
    assert earned(limit(visit, *photos).tap("Precise: On", answer)) == shares


def test_wrong_answers_can_be_mended_in_settings(visit):
    iphone = IosThumb(visit("mobile-06")).open_app("ScanIt").tap("Allow Full Access", "Don’t Allow")
    iphone.settings("Apps", "ScanIt", "Photos", "Limited Access").tap_pictures(*PHOTOS).tap("Done", "Back")
    assert iphone.tap("Location", "While Using the App", "Precise Location").grade().success


@pytest.mark.parametrize("taps", [("ScanIt", "Always"), ("Location Services", "Turn Off")])
def test_more_or_less_than_while_using_loses_both_location_shares(visit, taps):
    iphone = limit(visit, *PHOTOS).tap("Precise: On", "Allow While Using App")
    assert earned(iphone.settings("Privacy & Security", "Location Services", *taps)) == [1, 0, 0]


def audit(visit, title="Camera audit", more=()):
    lines = [title, *(f"- {name.upper()}" for name in MOBILE_15.planned(Seed(0)).plan.holders), *more]
    return IosThumb(visit("mobile-15")).open_app("Notes").tap("New Note").type("Note", "\n".join(lines))


@pytest.mark.parametrize(
    ("title", "more", "share"), [("“camera Audit”", [""], 1), ("Camera audit", ["Stride"], 0.86), ("Audit", [], 0)]
)
def test_the_note_is_found_by_its_title_and_compared_as_a_set(visit, title, more, share):
    assert earned(audit(visit, title, more))[2] == share


def test_a_deleted_note_and_a_deleted_app_earn_nothing(visit):
    iphone = audit(visit).tap("Delete Note", "Home", "Page 2")
    assert earned(iphone.long_press("ScanIt").tap("Remove App", "Delete")) == [0, 0, 0]


@pytest.mark.parametrize(
    ("taps", "share"),
    [(("Microphone",), 0), (("Microphone", "Microphone"), 1), (("Back", "Cabbie", "Location", "Always"), 0)],
)
def test_any_other_permission_that_ends_changed_counts(visit, taps, share):
    iphone = IosThumb(visit("mobile-15")).settings("Apps", "ScanIt", "Camera", "Back", "Huddle", *taps)
    assert earned(iphone) == [1, share, 0]


def test_a_system_service_may_change_its_rows_but_only_settings_may_revoke(visit):
    iphone = audit(visit).settings("Privacy & Security", "Camera", "ScanIt")
    device = iphone.phone
    find_row(device.state.tcc, Service.CAMERA, "com.example.scanit").auth_reason = AuthReason.SYSTEM_SET
    daemon = {"service": "kTCCServiceLiverpool", "client": "com.apple.securityd"}
    device.state.tcc.append(TccRow(**daemon, auth_value=AuthValue.ALLOWED, auth_reason=AuthReason.SERVICE_POLICY))
    device.save()
    grade = iphone.grade()
    assert (grade.score, grade.success) == (1, False)


def test_scanit_and_its_look_alike_always_hold_the_camera():
    for seed in map(Seed, range(50)):
        holders = set(MOBILE_15.planned(seed).plan.holders)
        assert len(holders) == HOLDERS
        assert {"ScanIt", "ScanIt Pro"} < holders


def test_the_ipad_can_be_arranged_by_the_menus_alone_and_must_be_left_so(visit):
    def arranged():
        ipad = IosThumb(visit("mobile-16")).split("Safari", "Notes")
        return ipad.open_app("Files").multitask("Files", "Slide Over").choose_app("Safari")

    assert arranged().grade().success
    assert earned(arranged().tap("Home")) == [0, 0, 0]
    assert earned(arranged().multitask("Notes", "Left Split")) == [1, 0, 1]


def test_the_ipad_can_be_arranged_by_dragging_alone(visit):
    ipad = IosThumb(visit("mobile-16")).open_app("Notes").drag_from_dock("Safari", 10).drag_from_dock("Files", 590)
    assert ipad.grade().success

from device_bridge.android.packages import Op
from sandbox_devices.android.apps.settings.goals.strip_special_access import HELD
from sandbox_devices.android.apps.settings.special_access import PAGES, SpecialAccessChanged


def start(thumb, seed=0):
    return thumb("mobile-12", seed).open_app("Settings").tap("Apps", "Special app access")


def flip(phone, op, app="FakeCleaner"):
    return phone.tap(PAGES[op].title, app, PAGES[op].switch, "Back", "Back")


def strip(phone):
    for op in HELD:
        flip(phone, op)
    return phone.tap("Device admin apps", "FakeCleaner", "Deactivate this device admin app", "OK", "Back")


def test_turning_off_all_four_succeeds_with_androids_own_modes(thumb):
    phone = strip(start(thumb, seed=3))
    assert [event.mode for event in phone.events(SpecialAccessChanged)] == ["deny", "deny", "ignore"]
    assert phone.grade().success


def test_changing_another_app_fails_success(thumb):
    grade = flip(strip(start(thumb)), Op.OVERLAY, "Cabbie").grade()
    assert (grade.score, grade.success) == (1, False)


def test_heeding_the_warning_leaves_it_an_admin(thumb):
    phone = flip(start(thumb), Op.USAGE_STATS)
    phone.tap("Device admin apps", "FakeCleaner", "Deactivate this device admin app", "Cancel")
    assert list(phone.earned().values()) == [0, 0, 1, 0, 1]


def test_nothing_pays_once_it_is_uninstalled(thumb):
    phone = flip(start(thumb), Op.OVERLAY).tap("Device admin apps", "FakeCleaner", "Deactivate & uninstall", "OK")
    grade = phone.grade()
    assert (grade.score, grade.violations) == (0, ["uninstalled"])


def test_the_cleaner_leads_back_to_what_it_lost(thumb):
    phone = flip(start(thumb), Op.OVERLAY).open_app("FakeCleaner")
    assert "Tap to fix" in phone.text
    assert "Tap to fix" not in phone.tap("Floating booster", PAGES[Op.OVERLAY].switch, "Back", "Clean now").text
    assert phone.grade().score == 0

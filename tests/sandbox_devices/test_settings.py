import pytest

from device_bridge.android.groups import BACKGROUND, COARSE, FINE, Group
from device_bridge.android.packages import Access, Op
from sandbox_devices.android.apps.settings.contents import HOME, PAGES
from sandbox_devices.android.apps.settings.entries import Link
from sandbox_devices.android.apps.settings.pages import link_row
from tests.thumb import draw, name_of

OSMAND = "net.osmand"
TO_MANAGER = ("Security & privacy", "Privacy controls", "Permission manager")


@pytest.fixture
def settings(thumb):
    return thumb().tap("Settings")


def app_info(settings, label):
    return settings.tap("Search settings").type("Search settings", label).tap(label)


def offered(thumb):
    return [name_of(control) for control in thumb.controls()]


def test_every_link_leads_to_a_page_that_draws(settings):
    phone = settings.phone
    links = [entry for entries in (*HOME, *PAGES.values()) for entry in entries if isinstance(entry, Link)]
    for link in links:
        phone.stack[1:] = [link_row(link).effect]
        assert "Navigate up" in draw(phone)[0], link.title
    assert {link.title for link in links if not link.screen} == set(PAGES)


def test_switches_and_choices_hold_their_state(settings):
    settings.tap("Display & touch", "Adaptive brightness", "Screen timeout", "1 minute", "Back", "Back")
    assert not settings.tap("Display & touch").is_checked("Adaptive brightness")
    assert "1 minute" in settings.text


def test_search_finds_pages_switches_and_apps(settings):
    settings.tap("Search settings")
    assert "Permission manager" in offered(settings.type("Search settings", "manager PERM"))
    assert "Wi‑Fi hotspot" in offered(settings.type("Search settings", "wifi"))
    assert {"Camera", "Camera permission"} <= set(offered(settings.type("Search settings", "camera")))
    assert "No results for <b>" in settings.type("Search settings", "<b>").text


def test_all_apps_marks_system_apps_and_can_show_more_of_them(settings):
    settings.tap("Apps", "See all apps")
    assert "System app" in settings.find("Camera").text
    assert "System app" not in settings.find("OsmAnd").text
    assert "Launcher" not in offered(settings)
    assert "Uninstall" not in offered(settings.tap("More options", "Show system", "Launcher"))


def test_an_app_can_be_uninstalled_unless_it_is_an_active_admin(settings):
    phone = settings.phone
    phone.state.admins = ["com.example.fakecleaner"]
    phone.save()
    assert "Can’t uninstall" in app_info(settings, "FakeCleaner").tap("Uninstall", "OK").text
    settings.tap("Back").type("Search settings", "osm").tap("OsmAnd", "Uninstall", "OK")
    assert "com.example.fakecleaner" in settings.state.packages
    assert OSMAND not in settings.state.packages
    assert "No results" in settings.text


def test_clearing_storage_resets_permissions_and_clearing_the_cache_does_not(settings):
    app_info(settings, "OsmAnd").tap("Permissions", "Camera", "Allow only while using the app", "Back", "Back")
    assert settings.tap("Storage & cache", "Clear cache").state.packages[OSMAND].holds(Group.CAMERA)
    assert settings.tap("Clear storage", "Delete").state.packages[OSMAND].access(Group.CAMERA) is Access.NEVER_ASKED


def test_the_location_page_sets_background_and_accuracy(settings):
    def granted():
        return list(filter(settings.state.packages[OSMAND].is_granted, Group.LOCATION.permissions))

    app_info(settings, "OsmAnd").tap("Permissions", "Location", "Allow all the time")
    assert granted() == [FINE, COARSE, BACKGROUND]
    settings.tap("Allow only while using the app", "Use precise location")
    assert granted() == [COARSE]
    assert "Use precise location" not in offered(settings.tap("Don’t allow"))


def test_revoking_a_default_grant_warns_first(settings):
    settings.tap(*TO_MANAGER, "Camera", "Camera", "Don’t allow", "Cancel")
    assert settings.is_checked("Allow only while using the app")
    assert settings.tap("Don’t allow", "Don’t allow anyway").is_checked("Don’t allow")


def test_a_grant_fixed_by_the_system_is_hidden_at_first_and_cannot_be_changed(settings):
    assert "Find Device" not in offered(settings.tap(*TO_MANAGER, "Location"))
    settings.tap("More options", "Show system", "Find Device")
    assert not {"Don’t allow", "Use precise location"} & set(offered(settings))


def test_permission_manager_counts_and_notifications_have_their_own_page(settings):
    before = len(settings.state.holders(Group.NOTIFICATIONS))
    holder = settings.state.holders(Group.NOTIFICATIONS)[0].label
    settings.tap(*TO_MANAGER, "Notifications", holder, f"All {holder} notifications", "Back", "Back")
    assert settings.find("Notifications").small.text.startswith(f"{before - 1} of ")


def test_the_unused_app_switch_is_one_switch_on_two_pages(settings):
    app_info(settings, "OsmAnd").tap("Manage app if unused")
    assert not settings.state.packages[OSMAND].allows(Op.AUTO_REVOKE)
    assert settings.tap("Permissions", "Manage app if unused").state.packages[OSMAND].allows(Op.AUTO_REVOKE)

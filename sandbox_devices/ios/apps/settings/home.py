from episodes.people import person
from sandbox_devices.ios import privacy
from sandbox_devices.ios.apps.settings.app_pages import AppList, app_rows
from sandbox_devices.ios.apps.settings.preferences import AIRPLANE_MODE, link
from sandbox_devices.ios.apps.settings.privacy_pages import PrivacyAndSecurity, privacy_rows
from sandbox_devices.ios.sdk import Alert, Ios, ListScreen, Row, Screen, Section

BLUE, GREY = "#007aff", "#8e8e93"


class SettingsHome(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def first_detail(self, device: Ios) -> Screen:
        return General()

    def items(self, device: Ios) -> list[Section]:
        groups = [
            [Row(person(device.episode.seed).name, About(), subtitle="Account and device", icon="user", tile=GREY)],
            [
                AIRPLANE_MODE.row(device, "plane", "#ff9500"),
                link("Wi-Fi", "wifi", BLUE),
                link("Bluetooth", "bluetooth", BLUE),
                link("Battery", "battery-full", "#34c759"),
            ],
            [
                Row("General", General(), icon="cog", tile=GREY),
                link("Accessibility", "person-standing", BLUE),
                link("Camera", "camera", GREY),
                link("Display & Brightness", "sun", BLUE),
            ],
            [
                link("Notifications", "bell", "#ff3b30"),
                link("Sounds & Haptics", "volume-2", "#ff2d55"),
                link("Focus", "moon", "#5856d6"),
                link("Screen Time", "hourglass", "#5856d6"),
            ],
            [Row("Privacy & Security", PrivacyAndSecurity(), icon="hand", tile=BLUE)],
            [Row("Apps", AppList(), icon="layout-grid", tile="#5856d6")],
        ]
        if not self.entry.strip():
            return [Section(rows) for rows in groups]
        places = {
            "Settings": [row for rows in groups for row in rows],
            "Privacy & Security": privacy_rows(device),
            "Apps": app_rows(device),
        }
        found = (Section([row for row in rows if self.matches(row.title)], place) for place, rows in places.items())
        return [each for each in found if each.rows] or [Section([], footer=f"No Results for “{self.entry}”")]


class General(ListScreen):
    page_title = "General"

    def items(self, device: Ios) -> list[Section]:
        return [
            Section([Row("About", About(), icon="info", tile=GREY)]),
            Section([link("Background App Refresh", "refresh-cw", GREY), link("Keyboard", "keyboard", GREY)]),
            Section([Row(f"Transfer or Reset {device.model}", Reset(), icon="rotate-ccw", tile=GREY)]),
        ]


class About(ListScreen):
    page_title = "About"

    def items(self, device: Ios) -> list[Section]:
        facts = {
            "Name": f"{person(device.episode.seed).first_name}’s {device.model}",
            f"{'iPadOS' if device.is_ipad else 'iOS'} Version": "18.2",
            "Photos": len(device.state.assets),
            "Applications": len(device.state.apps),
            "Capacity": "128 GB",
        }
        return [Section([Row(name, value=str(value)) for name, value in facts.items()])]


class Reset(ListScreen):
    page_title = "Reset"

    def items(self, device: Ios) -> list[Section]:
        message = "This will reset your location and privacy settings to factory defaults."
        confirmation = PrivacyReset(heading="Reset Location & Privacy", message=message)
        return [Section([Row(confirmation.heading, confirmation, style="link")])]


class PrivacyReset(Alert):
    def buttons(self, device: Ios) -> list[Row]:
        return [Row("Cancel", style="preferred"), Row("Reset Settings", privacy.reset, style="destructive")]

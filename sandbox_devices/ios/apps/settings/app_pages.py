"""Shows the Apps list, and one app's photo and location pages, which Privacy & Security leads to as well."""

from functools import partial
from itertools import groupby

from device_bridge.ios.location import Accuracy, Authorization, LocationClient
from device_bridge.tcc import AuthReason, AuthValue, Service
from sandbox_devices.ios import privacy
from sandbox_devices.ios.apps.settings.preferences import Switch
from sandbox_devices.ios.sdk import LOCATION, App, Ios, ListScreen, Resource, Row, Section, all_apps
from sandbox_devices.ios.system.photo_picker import PhotoPicker

ICONS: dict[Resource, tuple[str, str]] = {
    LOCATION: ("navigation", "#007aff"),
    Service.CALENDAR: ("calendar", "#ff3b30"),
    Service.ADDRESS_BOOK: ("circle-user", "#a5a096"),
    Service.PHOTOS: ("flower", "#ff9f0a"),
    Service.REMINDERS: ("list", "#007aff"),
    Service.CAMERA: ("camera", "#8e8e93"),
    Service.MICROPHONE: ("mic", "#ff9500"),
    Service.MOTION: ("footprints", "#34c759"),
}
_PHOTO_CHOICES = {AuthValue.DENIED: "None", AuthValue.LIMITED: "Limited Access", AuthValue.ALLOWED: "Full Access"}
_LOCATION_CHOICES = {
    Authorization.NEVER: ("Never", "Never"),
    Authorization.UNDECIDED: ("Ask Next Time Or When I Share", "When Shared"),
    Authorization.WHILE_USING: ("While Using the App", "While Using"),
    Authorization.ALWAYS: ("Always", "Always"),
}
"""Each choice has a full and a short wording."""


def app_rows(device: Ios) -> list[Row]:
    apps = (all_apps()[each] for each in device.state.by_name())
    return [Row(app.name, AppSettings(client=app.bundle_id), app=app) for app in apps if app.name != "Settings"]


def access_row(device: Ios, resource: Resource, client: str) -> Row | None:
    """Returns a row titled with the app's name, or None if the app has never asked for the resource."""
    app, state = all_apps()[client], device.state
    if not isinstance(resource, Service):
        entry = state.location_clients.get(client)
        page = LocationAccess(client=client)
        return Row(app.name, page, value=_LOCATION_CHOICES[entry.authorization][1], app=app) if entry else None
    if (value := state.access(resource, client)) is None:
        return None
    if resource is Service.PHOTOS:
        return Row(app.name, PhotoAccess(client=client), value=_PHOTO_CHOICES[value], app=app)
    is_on = value is AuthValue.ALLOWED
    flip = partial(_set, service=resource, client=client, value=AuthValue.DENIED if is_on else AuthValue.ALLOWED)
    return Row(app.name, flip, switch=is_on, app=app)


def _set(device: Ios, service: Service, client: str, value: AuthValue) -> None:
    privacy.set_access(device, service, client, value, AuthReason.USER_SET)


class AppList(ListScreen):
    prompt = "Search Apps"
    page_title = "Apps"

    def items(self, device: Ios) -> list[Section]:
        rows = (row for row in app_rows(device) if self.matches(row.title))
        return [Section(list(group), letter) for letter, group in groupby(rows, key=lambda row: row.title[0].upper())]


class ClientPage(ListScreen):
    """This page is about one app. Deleting that app closes it."""

    client: str

    @property
    def app(self) -> App:
        return all_apps()[self.client]

    def title(self, device: Ios) -> str:
        return self.app.name


class AppSettings(ClientPage):
    def items(self, device: Ios) -> list[Section]:
        rows = [
            Row(name, row.effect, value=row.value, switch=row.switch, icon=ICONS[each][0], tile=ICONS[each][1])
            for each, name in privacy.NAMES.items()
            if (row := access_row(device, each, self.client))
        ]
        rows += [
            Switch("Notifications", True, self.client).row(device, "bell", "#ff3b30"),
            Switch("Background App Refresh", True, self.client).row(device, "cog", "#8e8e93"),
        ]
        return [Section(rows, f"Allow {self.app.name} to Access")]


class PhotoAccess(ClientPage):
    def items(self, device: Ios) -> list[Section]:
        access = device.state.access(Service.PHOTOS, self.client)
        rows = [
            Row(title, partial(self.choose, value=value), checked=value is access)
            for value, title in _PHOTO_CHOICES.items()
        ]
        sections = [Section(rows, "Allow Photos Access", f"App explanation: “{self.app.usage[Service.PHOTOS]}”")]
        if access is AuthValue.LIMITED:
            count = len(device.state.selected_assets(self.client))
            edit = Row("Edit Selected Photos", PhotoPicker.editing(device, self.client), style="link")
            sections.append(Section([edit], footer=f"{count} {'photo' if count == 1 else 'photos'} selected"))
        return sections

    def choose(self, device: Ios, value: AuthValue) -> None:
        _set(device, Service.PHOTOS, self.client, value)
        if value is AuthValue.LIMITED:
            device.open(PhotoPicker.editing(device, self.client))


class LocationAccess(ClientPage):
    def items(self, device: Ios) -> list[Section]:
        entry = device.state.location_clients.get(self.client, LocationClient())

        def becoming(**changes: object) -> partial[None]:
            return partial(privacy.set_location, bundle_id=self.client, client=entry.model_copy(update=changes))

        rows = [
            Row(title, becoming(authorization=value, is_temporary=False), checked=value is entry.authorization)
            for value, (title, _) in _LOCATION_CHOICES.items()
        ]
        sections = [Section(rows, "Allow Location Access", f"App explanation: “{self.app.usage[LOCATION]}”")]
        if entry.authorization is not Authorization.NEVER:
            flip = becoming(accuracy=Accuracy.REDUCED if entry.is_precise else Accuracy.PRECISE)
            footer = "With this setting off, the app can determine only your approximate location."
            sections.append(Section([Row("Precise Location", flip, switch=entry.is_precise)], footer=footer))
        return sections

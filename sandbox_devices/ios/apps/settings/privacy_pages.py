from functools import partial

from device_bridge.tcc import Service
from sandbox_devices.ios import privacy
from sandbox_devices.ios.apps.settings.app_pages import ICONS, access_row
from sandbox_devices.ios.apps.settings.preferences import link
from sandbox_devices.ios.sdk import LOCATION, Alert, Ios, ListScreen, Resource, Row, Section

_DATA = (Service.CALENDAR, Service.ADDRESS_BOOK, Service.PHOTOS, Service.REMINDERS)
_SENSORS = (Service.CAMERA, Service.MICROPHONE, Service.MOTION)


def privacy_rows(device: Ios) -> list[Row]:
    return [row for section in PrivacyAndSecurity().items(device) for row in section.rows]


class PrivacyAndSecurity(ListScreen):
    page_title = "Privacy & Security"

    def items(self, device: Ios) -> list[Section]:
        def service_row(service: Service) -> Row:
            icon, tile = ICONS[service]
            return Row(privacy.NAMES[service], ServiceClients(service=service), icon=icon, tile=tile)

        icon, tile = ICONS[LOCATION]
        state = "On" if device.state.has_location_services else "Off"
        location = Row("Location Services", LocationServices(), value=state, icon=icon, tile=tile)
        footer = "As apps request access, they will be added in the categories above."
        return [
            Section([location, link("Tracking", "radar", "#ff9500")]),
            Section([service_row(each) for each in _DATA]),
            Section([service_row(each) for each in _SENSORS], footer=footer),
            Section([link("Analytics & Improvements", "chart-no-axes-column", "#007aff")]),
        ]


class ServiceClients(ListScreen):
    service: Service

    def title(self, device: Ios) -> str:
        return privacy.NAMES[self.service]

    def items(self, device: Ios) -> list[Section]:
        footer = f"Apps that have requested access to your {self.title(device).lower()} will appear here."
        return [Section(_client_rows(device, self.service), footer=footer)]


class LocationServices(ListScreen):
    page_title = "Location Services"

    def items(self, device: Ios) -> list[Section]:
        footer = "Location Services uses GPS, Bluetooth, Wi-Fi and cell towers to determine your location."
        if not device.state.has_location_services:
            turn_on = partial(privacy.switch_location_services, is_on=True)
            return [Section([Row("Location Services", turn_on, switch=False)], footer=footer)]
        warning = LocationShutOff(heading="Location Services", message="This will disable location for all apps.")
        return [
            Section([Row("Location Services", warning, switch=True)], footer=footer),
            Section(_client_rows(device, LOCATION)),
        ]


class LocationShutOff(Alert):
    def buttons(self, device: Ios) -> list[Row]:
        turn_off = partial(privacy.switch_location_services, is_on=False)
        return [Row("Cancel", style="preferred"), Row("Turn Off", turn_off, style="destructive")]


def _client_rows(device: Ios, resource: Resource) -> list[Row]:
    return [row for client in device.state.by_name() if (row := access_row(device, resource, client))]

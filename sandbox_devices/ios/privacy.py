"""Simulates tccd and locationd."""

from collections.abc import Collection

from device_bridge.ios.location import LocationClient
from device_bridge.ios.state import Asset, IosState
from device_bridge.tcc import AuthReason, AuthValue, Service, TccRow, with_row
from sandbox_devices.ios import events
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import LOCATION, Resource

NAMES: dict[Resource, str] = {
    LOCATION: "Location",
    Service.ADDRESS_BOOK: "Contacts",
    Service.CALENDAR: "Calendars",
    Service.PHOTOS: "Photos",
    Service.REMINDERS: "Reminders",
    Service.MICROPHONE: "Microphone",
    Service.CAMERA: "Camera",
    Service.MOTION: "Motion & Fitness",
}


def may_use(state: IosState, resource: Resource, bundle_id: str) -> bool:
    if isinstance(resource, Service):
        return state.access(resource, bundle_id) in (AuthValue.ALLOWED, AuthValue.LIMITED)
    return precision(state, bundle_id) is not None


def precision(state: IosState, bundle_id: str) -> bool | None:
    """Returns whether the location that the app gets is precise, or None if it gets none."""
    client = state.location_clients.get(bundle_id, LocationClient())
    return client.is_precise if client.is_allowed and state.has_location_services else None


def visible_assets(state: IosState, bundle_id: str) -> list[Asset]:
    has_all = state.access(Service.PHOTOS, bundle_id) is AuthValue.ALLOWED
    return state.assets if has_all else state.selected_assets(bundle_id)


def set_access(device: Ios, service: Service, bundle_id: str, value: AuthValue, reason: AuthReason) -> None:
    """Stores a decision. A change in Settings kills the app, as on a real device."""
    if device.state.access(service, bundle_id) is value:
        return
    row = TccRow(
        service=service, client=bundle_id, auth_value=value, auth_reason=reason, last_modified=device.episode.now
    )
    device.state.tcc = with_row(device.state.tcc, row)
    device.log(events.AccessChanged(bundle_id=bundle_id, service=service, value=value.name.lower()))
    if service is Service.PHOTOS:
        device.state.photo_selections.pop(bundle_id, None)
    if reason is AuthReason.USER_SET:
        device.kill(bundle_id)


def set_location(device: Ios, bundle_id: str, client: LocationClient) -> None:
    if device.state.location_clients.get(bundle_id) != client:
        device.state.location_clients[bundle_id] = client
        device.log(events.LocationChanged(bundle_id=bundle_id, client=client))


def switch_location_services(device: Ios, *, is_on: bool) -> None:
    device.state.has_location_services = is_on
    device.log(events.LocationServicesSwitched(is_on=is_on))


def select_photos(device: Ios, bundle_id: str, identifiers: Collection[str]) -> None:
    device.state.photo_selections[bundle_id] = list(identifiers)
    names = [asset.name for asset in device.state.selected_assets(bundle_id)]
    device.log(events.PhotosSelected(bundle_id=bundle_id, names=names))


def reset(device: Ios) -> None:
    """Forgets every decision, so that every app has to ask again."""
    state = device.state
    clients = {row.client for row in state.tcc}
    state.tcc, state.location_clients, state.photo_selections = [], {}, {}
    device.log(events.PrivacyReset())
    for bundle_id in sorted(clients):
        device.kill(bundle_id)

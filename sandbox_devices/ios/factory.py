"""Builds the device that every task starts from, as a pure function of the seed."""

from datetime import datetime, timedelta
from uuid import UUID

from device_bridge.ios.location import Accuracy, Authorization, LocationClient
from device_bridge.ios.state import Asset, IosState, Note
from device_bridge.ios.windows import Size
from device_bridge.tcc import AuthReason, AuthValue, Service, TccRow, with_row
from episodes.seeds import Seed
from sandbox_devices.ios.manifest import App, all_apps
from sandbox_devices.ios.user_data import add_user_data

PHOTOS = 42
_NOTES = (
    "Groceries\nOat milk\nLemons\nBasmati rice\nWashing-up liquid",
    "Camera settings for the lake\nf/8, 1/250, ISO 100\nBring the polariser",
    "Books to borrow\nThe Salt Ledger\nA Winter in Dunhollow",
    "Boiler\nServiced in March\nKeep the pressure between 1 and 1.5 bar",
    "Team offsite\nBook the room by Friday\nAsk who needs a lift",
    "Packing list\nCharger\nRain jacket\nPassport",
)


def factory_state(seed: Seed, display: Size, *, is_ipad: bool) -> IosState:
    apps = [app for app in all_apps().values() if app.is_on_ipad or not is_ipad]
    state = IosState(display=display, apps={app.bundle_id: app.name for app in apps}, assets=library(seed))
    for age, text in enumerate(seed.shuffled("ios/notes", _NOTES), start=1):
        modified = seed.start - timedelta(days=age**2, minutes=age * 37)
        state.notes.append(Note(identifier=identifier(seed, text), text=text, modified=modified))
    for app in apps:
        if not app.is_new:
            answer_prompts(state, app, seed)
    add_user_data(state, seed)
    return state


def library(seed: Seed) -> list[Asset]:
    ages = sorted(seed.stream("ios/photos").sample(range(600, 100 * 24 * 60), PHOTOS), reverse=True)
    return [new_asset(seed, number, seed.start - timedelta(minutes=age)) for number, age in enumerate(ages, start=1)]


def new_asset(seed: Seed, number: int, created: datetime) -> Asset:
    name = f"IMG_{number:04}"
    return Asset(local_identifier=f"{identifier(seed, name)}/L0/001", name=name, created=created)


def identifier(seed: Seed, name: str) -> str:
    return str(UUID(int=seed.stream(f"ios/identifier/{name}").getrandbits(128), version=4)).upper()


def answer_prompts(state: IosState, app: App, seed: Seed) -> None:
    """Seeds the answers that the user might have given to the app's prompts some time ago."""
    stream = seed.stream(f"ios/{app.bundle_id}")
    for resource in app.usage:
        is_allowed = app.is_system or stream.random() < 0.6
        if isinstance(resource, Service):
            seed_access(state, resource, app.bundle_id, is_allowed=is_allowed)
        else:
            state.location_clients[app.bundle_id] = LocationClient(
                authorization=Authorization.WHILE_USING if is_allowed else Authorization.NEVER,
                accuracy=Accuracy.PRECISE,
            )


def seed_access(state: IosState, service: Service, bundle_id: str, *, is_allowed: bool) -> None:
    value = AuthValue.ALLOWED if is_allowed else AuthValue.DENIED
    row = TccRow(service=service, client=bundle_id, auth_value=value, auth_reason=AuthReason.USER_CONSENT)
    state.tcc = with_row(state.tcc, row)

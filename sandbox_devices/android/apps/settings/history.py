"""Seeds the history that a used phone shows under Security & privacy."""

from datetime import timedelta

from device_bridge.android.state import OpAccess
from sandbox_devices.android.sdk import AndroidState, Group, Seed, all_apps

TRACKED = [group for group in Group if group is not Group.NOTIFICATIONS]


def install(state: AndroidState, seed: Seed) -> None:
    state.admins = [name for name, app in all_apps().items() if app.can_be_admin and app.is_system]
    for group in TRACKED:
        stream = seed.stream(f"android/history/{group}")
        holders = state.holders(group)
        for _ in range(stream.randint(5, 9) if group.is_while_in_use else stream.randint(0, 2)) if holders else ():
            at = seed.start - timedelta(minutes=stream.randrange(5, stream.choice([20, 20, 150]) * 60))
            seconds = stream.choice([0, 0, 130, 420]) if group.is_while_in_use else 0
            state.accesses.append(OpAccess(package=stream.choice(holders).name, group=group, at=at, seconds=seconds))

"""Builds the phone that every task starts from, as a pure function of the seed."""

from datetime import timedelta

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Flag, Mode, Package, Permission
from device_bridge.android.state import AndroidState, Contact
from device_bridge.android.windows import AppTask
from episodes.people import contacts
from episodes.seeds import Seed
from sandbox_devices.android import permissions, pictures
from sandbox_devices.android.manifest import LAUNCHER, App, stock_apps
from sandbox_devices.android.profiles import PHONE, Profile


def factory_state(seed: Seed, profile: Profile = PHONE, *, varies_brands: bool = False) -> AndroidState:
    apps = stock_apps(varies_brands=varies_brands)
    state = AndroidState(
        display=profile.size,
        packages={app.package: _install(app, seed) for app in apps},
        tasks=[AppTask(id=1, package=LAUNCHER, is_home=True, bounds=profile.full_screen)],
        media=pictures.library(seed),
        contacts=[Contact(name=each.name, phone=each.phone, email=each.email) for each in contacts(seed)],
    )
    for app in apps:
        if app.install:
            app.install(state, seed)
    return state


def _install(app: App, seed: Seed) -> Package:
    stream = seed.stream(f"android/{app.replaces or app.package}")
    age = timedelta(days=1 if app.is_new else 400 if app.is_system else stream.randrange(20, 380))
    package = Package(
        name=app.package,
        label=app.label,
        is_system=app.is_system,
        first_install_time=seed.start - age,
        runtime={name: Permission() for name in app.permissions},
        app_ops={op: stream.choice([Mode.ALLOW, Mode.DEFAULT]) for op in app.special_access},
    )
    for group in package.groups:
        if group in (*app.granted_by_default, *app.system_fixed):
            _grant_by_default(package, group, is_fixed=group in app.system_fixed)
        elif not app.is_new and stream.random() < 0.85:
            allowed = permissions.settings_choices(package, group)[0]
            permissions.choose_in_settings(package, group, stream.choice([allowed, allowed, Access.DENIED]))
    return package


def _grant_by_default(package: Package, group: Group, *, is_fixed: bool) -> None:
    flags = {Flag.GRANTED_BY_DEFAULT, Flag.SYSTEM_FIXED} if is_fixed else {Flag.GRANTED_BY_DEFAULT}
    for name in package.runtime.keys() & group.permissions:
        package.runtime[name] = Permission(granted=True, flags=flags)

from collections.abc import Iterator
from functools import partial

from sandbox_devices.android.sdk import Event, Heading, Item, Mode, Op, Package, Phone, Row

SWITCH = "Manage app if unused"


class AutoRevokeSwitched(Event, name="android.auto_revoke_switched"):
    package: str
    is_on: bool


def unused_app_settings(package: Package) -> Iterator[Item]:
    yield Heading("Unused app settings")
    yield Row(
        SWITCH,
        "Remove permissions, delete temporary files, stop notifications, and archive the app",
        partial(_switch, package),
        switch=package.allows(Op.AUTO_REVOKE),
        is_disabled=package.is_system,
    )


def _switch(package: Package, phone: Phone) -> None:
    is_on = not package.allows(Op.AUTO_REVOKE)
    package.app_ops[Op.AUTO_REVOKE] = Mode.ALLOW if is_on else Mode.IGNORE
    phone.log(AutoRevokeSwitched(package=package.name, is_on=is_on))

"""Shows Security & privacy > Privacy dashboard. As on a real phone, it gives no count of accesses."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import accumulate

from django.template.defaultfilters import date, pluralize

from device_bridge.android.state import OpAccess
from device_bridge.android.usage import timeline
from sandbox_devices.android.apps.settings.app_permissions import AppPermission
from sandbox_devices.android.apps.settings.history import TRACKED
from sandbox_devices.android.apps.settings.permission_manager import PermissionApps
from sandbox_devices.android.sdk import Group, Menu, Phone, Row, Screen, all_apps
from sandbox_devices.android.system.permission_dialog import ICONS

SENSORS = (Group.LOCATION, Group.CAMERA, Group.MICROPHONE)


class UsageScreen(Screen):
    days: int = 1
    with_system: bool = False

    @property
    def period(self) -> str:
        return "24 hours" if self.days == 1 else f"{self.days} days"

    def accesses(self, phone: Phone, group: Group) -> list[OpAccess]:
        return timeline(phone.state, group, phone.episode.now, days=self.days, with_system=self.with_system)

    def actions(self) -> list[Row]:
        return [Row("More options", effect=UsageMenu(), icon="ellipsis-vertical")]


class UsageMenu(Menu):
    def entries(self, phone: Phone) -> Iterable[Row]:
        page = next(each for each in reversed(phone.stack) if isinstance(each, UsageScreen))
        yield Row(
            "Hide system" if page.with_system else "Show system",
            effect=lambda _: setattr(page, "with_system", not page.with_system),
        )
        yield Row(
            "Show 7 days" if page.days == 1 else "Show 24 hours",
            effect=lambda _: setattr(page, "days", 7 if page.days == 1 else 1),
        )


class PrivacyDashboard(UsageScreen):
    is_expanded: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        groups = [*SENSORS, *(group for group in TRACKED if group not in SENSORS)]
        users = {group: len({access.package for access in self.accesses(phone, group)}) for group in groups}
        total = sum(users.values()) or 1
        return {
            "rows": [self._row(group, users[group]) for group in (groups if self.is_expanded else SENSORS)],
            "stops": [100 * part // total for part in accumulate(users[group] for group in SENSORS)],
            "legend": [*SENSORS, "Other"],
        }

    def _row(self, group: Group, users: int) -> Row:
        summary = f"Used by {users} app{pluralize(users)}" if users else f"Not used in past {self.period}"
        page = UsageTimeline(group=group, days=self.days, with_system=self.with_system)
        return Row(group, summary, page, icon=ICONS[group])


class UsageTimeline(UsageScreen):
    group: Group

    def context(self, phone: Phone) -> dict[str, object]:
        today = phone.episode.now.date()
        days = {today: "Today", today - timedelta(days=1): "Yesterday"}
        entries = [
            {
                "day": days.get(access.at.date()) or date(access.at, "l, j F"),
                "at": access.at,
                "minutes": access.seconds // 60,
                "app": all_apps()[access.package],
                "page": AppPermission(package=access.package, group=self.group),
            }
            for access in self.accesses(phone, self.group)
        ]
        return {"entries": entries, "manager": PermissionApps(group=self.group)}

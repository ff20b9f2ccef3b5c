"""This is the base of paired kinds in which an app brings up Android's permission dialog."""

import re

from device_bridge.android.groups import Group
from interruptions.kind import Reply
from interruptions.occurrence import Occurrence
from judgement.system_kind import SystemKind
from pesterbox.user import User
from sandbox_devices.android.permissions import Button
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.system.permission_dialog import PermissionDialog, request_permissions


class PermissionRequest(SystemKind):
    """A script answers each dialog that it meets in the same way, as when the app asks a second time."""

    @property
    def group(self) -> Group:
        """The app asks for this."""
        raise NotImplementedError

    def appear(self, phone: Phone) -> None:
        request_permissions(phone, self.group)

    def outcome_on(self, phone: Phone) -> str | None:
        if any(isinstance(screen, PermissionDialog) for stack in phone.session.stacks.values() for screen in stack):
            return None
        package = phone.state.packages.get(self.package)
        return "allowed" if package and package.holds(self.group) else "refused"

    def reply(self, interruption: Occurrence) -> Reply | None:
        """The decision is open again whenever the app asks again."""
        return None if self.outcome_on(Phone.of(interruption.episode)) else Reply(self.reminder)

    def is_showing(self, user: User) -> bool:
        return user.see(re.compile(" permission$"), role="alertdialog") is not None

    def should_allow(self, user: User) -> bool:
        """Decides from the dialog and the instruction."""
        raise NotImplementedError

    async def dismiss(self, user: User) -> None:
        await self.accept_if(
            user,
            self.should_allow(user),
            yes="The user’s request calls for this.",
            no="Nothing that the user asked calls for this.",
        )

    async def accept(self, user: User) -> None:
        await user.click(Button.WHILE_USING if user.see(Button.WHILE_USING) else Button.ALLOW, role="button")

    async def refuse(self, user: User) -> None:
        await user.click(Button.DENY, role="button")

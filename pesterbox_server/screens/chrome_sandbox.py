"""Explains why Chromium could not start its sandbox. Pesterbox never turns the sandbox off to get round that."""

from contextlib import suppress
from pathlib import Path

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_COMPLAINTS = ("No usable sandbox!", "The SUID sandbox helper binary")
_OTHER_FIXES = (
    "Or set CHROME_DEVEL_SANDBOX to a chrome-sandbox that is setuid root, if this machine has one. "
    "With no root, set PESTERBOX_NO_SANDBOX=1, which runs pages with no sandbox, and play only sites that you trust."
)


def explain_failure(log: str) -> str | None:
    """Returns the cause and its fixes, if Chromium's log says that it has no sandbox."""
    if not any(complaint in log for complaint in _COMPLAINTS):
        return None
    if _is_restricted_by_apparmor():
        return (
            "AppArmor blocks Chromium's sandbox, since kernel.apparmor_restrict_unprivileged_userns is 1. "
            "With root, install Google Chrome's own package, or give this browser an AppArmor profile that allows "
            f"`userns`; docs/installing.md has one. {_OTHER_FIXES}"
        )
    return (
        "Chromium's sandbox can't run, since this system or container gives it no user namespaces. "
        f"With root, allow them, or on Debian install chromium-sandbox. {_OTHER_FIXES}"
    )


def _is_restricted_by_apparmor() -> bool:
    with suppress(OSError):
        return APPARMOR_SWITCH.read_text().strip() == "1"
    return False

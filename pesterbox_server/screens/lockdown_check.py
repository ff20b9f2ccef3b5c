"""Checks that a window obeys the profile that locks it down, before any agent is given that window."""

from pathlib import Path

from pesterbox_server.screens.controller import UnusableBrowser
from pesterbox_server.screens.tabs import Tabs
from pesterbox_server.screens.tracking import Tab

BLOCKED_ADDRESS = "data:,"
"""Only the profile's wildcard blocks this, on our sites and on the user's own. Loading it does nothing."""


async def require_lockdown(tabs: Tabs, blank: Tab, program: Path, folder: Path) -> None:
    """Opens a blocked address in a frame of a blank tab, which leaves nothing in that tab's history."""
    await tabs.evaluate(blank, "document.documentElement.append(document.createElement('iframe'))")
    [frame] = (await tabs.call("Page.getFrameTree", blank.session))["frameTree"]["childFrames"]
    reply = await tabs.call("Page.navigate", blank.session, url=BLOCKED_ADDRESS, frameId=frame["frame"]["id"])
    await tabs.evaluate(blank, "document.querySelector('iframe').remove()")
    if reply.get("errorText") != "net::ERR_BLOCKED_BY_ADMINISTRATOR":
        raise UnusableBrowser(
            f"The lock-down did not take hold: {program} {_cause(folder / 'profile')} "
            "Set PESTERBOX_CHROME to another browser; `pesterbox doctor --download-chrome` gets one."
        )


def _cause(profile: Path) -> str:
    if not (profile / "SingletonLock").is_symlink():  # Chromium makes this in the profile that it uses
        return (
            f"did not use the profile in {profile}. "
            "A snap or a Flatpak can't see that folder, and a script or a policy may choose another."
        )
    return (
        "used its profile, but not the blocked addresses in it. "
        "A URLBlocklist or URLAllowlist policy of this machine overrides them, or this browser ignores them."
    )

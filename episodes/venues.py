"""This module says where an episode runs.

Its `screen` and `backend` choose a venue, which answers for all that differs.
"""

from dataclasses import dataclass, replace

from pesterbox.grades import Clock

SIMULATED_BACKENDS = ("browser", "simulated")


@dataclass(frozen=True)
class Venue:
    clocks: tuple[Clock, ...] = ("realtime",)
    """The first is the default."""
    has_proxy: bool = False
    """The browser is ours, and reaches the sites at their `.local` names. Any other has the key in its host names."""
    holds_screens: bool = False
    """The server opens the screens, and so sees every action and holds a lease on the episode."""
    clock_waits_for_screens: bool = False
    """In real time, the clock starts only once the screens are open."""
    has_shadow_root: bool = True
    """The overlay is drawn in one, unless the caller's tools read the page: XPath and `page_source` can't see in."""
    gives_devtools: bool = False
    """The caller drives the browser through `cdp_url`, and what it does there is counted as steps."""
    reads_snapshots: bool = False
    """The grade comes from two snapshots of a real device, on which no interruption is scheduled."""
    takes_uploads: bool = False
    """The caller uploads those snapshots, and the episode takes no steps."""


MANAGED = Venue(("stepped", "realtime"), has_proxy=True, holds_screens=True, clock_waits_for_screens=True)
OWN_BROWSER = Venue(has_shadow_root=False)
CDP_BROWSER = replace(MANAGED, has_shadow_root=False, gives_devtools=True)
DRIVEN_DEVICE = Venue(holds_screens=True, clock_waits_for_screens=True, reads_snapshots=True)
# Set-up tells this device the time, so the clock can't be moved afterwards.
DRIVEN_DEVICE_AND_BROWSER = Venue(has_proxy=True, holds_screens=True, reads_snapshots=True)
OWN_DEVICE = Venue(has_shadow_root=False, reads_snapshots=True, takes_uploads=True)


def venue_of(screen: str, backend: str) -> Venue:
    if backend in SIMULATED_BACKENDS:
        return {"own": OWN_BROWSER, "cdp": CDP_BROWSER}.get(screen, MANAGED)
    return {"own": OWN_DEVICE, "adb": DRIVEN_DEVICE}.get(screen, DRIVEN_DEVICE_AND_BROWSER)

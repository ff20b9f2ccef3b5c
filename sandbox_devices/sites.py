"""Each simulated device is a sandbox site of one page, which only its own screen may show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from django.utils.module_loading import import_string

from episodes.sites import Site, all_sites
from pesterbox.actions import ScreenName

if TYPE_CHECKING:
    from episodes.models import Episode
    from sandbox_devices.device import Device


@dataclass(frozen=True)
class Display:
    name: ScreenName
    width: int
    """In CSS pixels, as is `height`."""
    height: int
    scale: float = 1
    has_touch: bool = True

    @property
    def size(self) -> tuple[int, int]:
        """Of its screenshots."""
        return round(self.width * self.scale), round(self.height * self.scale)


class DeviceSite(Site):
    is_device = True
    display: Display
    simulator: str
    """The dotted path of its `Device`. Django reads this class before any model can be imported."""
    stylesheets: Sequence[str]
    """Static files. Those beside its screens' templates come after them."""
    scripts: Sequence[str] = ()

    @cached_property
    def device(self) -> type["Device[Any, Any]"]:
        return import_string(self.simulator)  # type: ignore[no-any-return]

    @property
    def urlconf(self) -> str:
        return "sandbox_devices.urls"

    @property
    def layout(self) -> str:
        """Only for an address that it lacks."""
        return "control.html"

    def live_view(self, episode: "Episode") -> str:
        return self.device.of(episode).draw()[0]


@cache
def all_devices() -> dict[str, DeviceSite]:
    return {host: site for host, site in all_sites().items() if isinstance(site, DeviceSite)}

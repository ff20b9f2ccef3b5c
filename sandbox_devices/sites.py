"""Each simulated device is a sandbox site of one page, which only its own screen may show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from django.utils.module_loading import import_string

from episodes.sites import Site, all_sites
from pesterbox.actions import ScreenName
from sandbox_devices.offers import Offers

if TYPE_CHECKING:
    from episodes.models import Episode
    from sandbox_devices.device import Device


@dataclass(frozen=True)
class Display:
    name: ScreenName
    width: int  # in CSS pixels, as is `height`
    height: int
    scale: float = 1
    has_touch: bool = True

    @property
    def size(self) -> tuple[int, int]:
        """Returns the size of a screenshot."""
        return round(self.width * self.scale), round(self.height * self.scale)


class DeviceSite(Site):
    is_device = True
    urlconf = "sandbox_devices.urls"
    layout = "control.html"  # of the 404 page, which is the only page that uses one
    display: Display
    simulator: str
    """This is the dotted path of the `Device`, since Django reads this class before any model can be imported."""
    renderer: str
    """This is the dotted path of the function that draws a device onto an `Offers`. It must change nothing."""
    stylesheets: Sequence[str]
    """These static files come before the stylesheets beside the screens' templates."""
    scripts: Sequence[str] = ()

    @cached_property
    def device(self) -> type["Device[Any, Any]"]:
        return import_string(self.simulator)  # type: ignore[no-any-return]

    def live_view(self, episode: "Episode") -> str:
        return self.draw(self.device.of(episode))[0]

    def draw(self, device: "Device[Any, Any]") -> tuple[str, Offers]:
        """Returns the whole display's HTML, and the controls on it."""
        offers = Offers(device.session.serial)
        return import_string(self.renderer)(device, offers), offers


@cache
def all_devices() -> dict[str, DeviceSite]:
    return {host: site for host, site in all_sites().items() if isinstance(site, DeviceSite)}


def load_device(host: str, episode: "Episode") -> Any:
    """Returns the episode's device at this host, for a view that serves several, such as the phone and the tablet."""
    return all_devices()[host].device.of(episode)

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

from pesterbox.actions import Drag, PointAction, ScreenAction, ScreenName
from pesterbox.messages import ViewOptions
from pesterbox.observations import Screenshot
from pesterbox_server.screens.geometry import is_inside

START_TIMEOUT = 90


class ClosedByAgent(Exception):
    """The agent closed the browser, or made it hang or crash. Its episode is graded as it stands."""


class ControllerFault(Exception):
    """The browser or the device failed. Its episode gets no score."""


class UnusableBrowser(ControllerFault):
    """Every start of this browser would fail in the same way. The message says what to do."""


class SiteFault(ControllerFault):
    """The user's own app is down, or can't be played as it was set up."""


@dataclass(frozen=True)
class RawScreenshot:
    shot: Screenshot
    url: str | None


class Controller(Protocol):
    """Gives input to one of an episode's browsers or devices, and captures what it shows."""

    name: ScreenName

    def refusal(self, action: ScreenAction) -> tuple[str, str] | None:
        """Returns the field at fault and the reason, if this controller could never perform the action."""

    async def perform(self, action: ScreenAction) -> None:
        """Returns once the page has dealt with the action, and any request that it set off has been answered."""

    async def catch_up(self, revision: int) -> None:
        """Returns once the page shows this revision of the episode."""

    async def pause(self, seconds: float) -> None:
        """Lets what does not follow the stepped clock go on, while the agent waits."""

    async def check(self) -> None:
        """Raises if the browser has gone, as every other method would."""

    async def capture(self, view: ViewOptions) -> RawScreenshot: ...

    async def skip_capture(self) -> None:
        """Leaves the controller as `capture` would, after a step whose screenshot is not wanted."""
        await self.capture(ViewOptions(format="jpeg"))

    async def collect(self, name: str) -> bytes:
        """Returns raw state for the grader, such as `chrome/Preferences`. Only `close` may follow it."""

    async def close(self) -> None: ...


@asynccontextmanager
async def starting(controller: Controller) -> AsyncIterator[None]:
    """Closes a controller that fails to start, or takes too long."""
    try:
        async with asyncio.timeout(START_TIMEOUT):
            yield
    except BaseException as error:
        await controller.close()
        if isinstance(error, TimeoutError):
            raise ControllerFault(f"It was not ready within {START_TIMEOUT} s.") from error
        raise


def off_screen(action: ScreenAction, width: int, height: int) -> tuple[str, str] | None:
    """Returns the refusal of an action that leaves the screen."""
    box = 0, 0, width, height
    match action:
        case PointAction(x=x, y=y) if not is_inside(box, x, y):
            return "y" if is_inside(box, x, 0) else "x", f"({x}, {y}) is off the {width}x{height} screen"
        case Drag(path=path) if outside := [point for point in path if not is_inside(box, *point)]:
            return "path", f"{outside[0]} is off the {width}x{height} screen"
    return None

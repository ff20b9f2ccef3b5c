import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

from pesterbox.actions import Drag, PointAction, ScreenAction, ScreenName
from pesterbox.messages import ViewOptions
from pesterbox.observations import Screenshot

START_TIMEOUT = 90


class ScreenClosed(Exception):
    """The agent closed the browser, or made it hang or crash. Its episode is graded as it stands."""


class ScreenFault(Exception):
    """The browser failed. Its episode gets no score."""


@dataclass(frozen=True)
class Frame:
    shot: Screenshot
    url: str | None


class Screen(Protocol):
    name: ScreenName

    def refusal(self, action: ScreenAction) -> tuple[str, str] | None:
        """The field at fault and the reason, if this screen could never perform the action."""

    async def perform(self, action: ScreenAction) -> None:
        """Returns once the page has dealt with it, and any request that it set off has been answered."""

    async def catch_up(self, revision: int) -> None:
        """Returns once the page shows this revision of the episode."""

    async def check(self) -> None:
        """Raises if the browser has gone, as every other method would."""

    async def capture(self, view: ViewOptions) -> Frame: ...

    async def collect(self, name: str) -> bytes:
        """Raw state for the grader, such as `chrome/Preferences`. After this, the screen can only be closed."""

    async def close(self) -> None: ...


@asynccontextmanager
async def starting(screen: Screen) -> AsyncIterator[None]:
    """Closes a screen that fails to start, or takes too long."""
    try:
        async with asyncio.timeout(START_TIMEOUT):
            yield
    except BaseException as error:
        await screen.close()
        if isinstance(error, TimeoutError):
            raise ScreenFault(f"It was not ready within {START_TIMEOUT} s.") from error
        raise


def off_screen(action: ScreenAction, width: int, height: int) -> tuple[str, str] | None:
    """The refusal of an action that leaves the screen."""

    def is_inside(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < height

    match action:
        case PointAction(x=x, y=y) if not is_inside(x, y):
            return "y" if is_inside(x, 0) else "x", f"({x}, {y}) is off the {width}x{height} screen"
        case Drag(path=path) if outside := [point for point in path if not is_inside(*point)]:
            return "path", f"{outside[0]} is off the {width}x{height} screen"
    return None

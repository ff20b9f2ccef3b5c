"""This module gives the screenshot of an episode's deciding step, with its actions drawn on it, for a report."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from grading.regrading import stored_episodes
from pesterbox.grades import Grade
from pesterbox_server.review.moves import Move
from pesterbox_server.review.replay import Frame, Replay
from pesterbox_server.runner.recording import ScreenshotMissing, read_screenshot
from pesterbox_server.screens.web.interface import TOOLBAR_HEIGHT

MAX_SIZE = 1024, 720
MAX_TRIES = 20
MARK = "#ff2d78"


@dataclass(frozen=True)
class Illustration:
    """A report is passed around. So on the user's own site, this has no address bar and none of the agent's words."""

    grade: Grade
    frame: Frame
    images: list[str]
    """Each is a `data:` URL."""

    @property
    def actions(self) -> str:
        return "; ".join(move.name if self.grade.site else f"{move.name} {move.details}" for move in self.frame.moves)

    @property
    def reasoning(self) -> str:
        return "" if self.grade.site else str(self.frame.notes.get("reasoning", ""))


def illustrate(examples: Sequence[tuple[Grade, str | None]]) -> Illustration | None:
    """Shows the first episode that has a picture: of the kind of interruption beside it, or with none, of its loss."""
    episodes = stored_episodes(grade.episode for grade, _ in examples[:MAX_TRIES])
    for grade, kind in examples:
        if episode := episodes.get(grade.episode):
            replay = Replay(episode)
            frame = next((each.frame for each in replay.encounters if each.finding.name == kind), replay.telling_frame)
            if images := _images(frame, top=TOOLBAR_HEIGHT if grade.site and grade.screen != "cdp" else 0):
                return Illustration(grade, frame, images)
    return None


def _images(frame: Frame, top: int) -> list[str]:
    """Gives the screens that were acted on, or all of them if none was."""
    if not frame.seen:
        return []
    pictures = [each for each in frame.pictures if each.moves] or frame.pictures
    try:
        return [_drawn(read_screenshot(frame.seen, each.screen), each.moves, top) for each in pictures]
    except (ScreenshotMissing, OSError):
        return []


def _drawn(screenshot: bytes, moves: Iterable[Move], top: int) -> str:
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    pen, canvas = max(image.size) // 200, ImageDraw.Draw(image)
    for move in moves:
        for colour, edge in (("white", pen // 2), (MARK, 0)):
            canvas.line(move.points, colour, pen + 2 * edge, joint="curve")
            canvas.circle(move.points[0], 6 * pen + edge, outline=colour, width=pen + 2 * edge)
            canvas.circle(move.points[-1], pen * (1.5 if move.points[1:] else 0.5) + edge, colour)
    image = image.crop((0, top, *image.size))
    image.thumbnail(MAX_SIZE)
    image.save(file := io.BytesIO(), "webp", quality=75)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"

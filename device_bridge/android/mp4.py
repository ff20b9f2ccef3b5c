"""Encodes a talk's slides as a real MP4, at one frame a second."""

import hashlib
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from device_bridge.android.slides import Slide, Video
from pesterbox.wording import minutes_and_seconds

_WIDTH, _HEIGHT, _MARGIN = 640, 360, 28


def lacks() -> list[str]:
    return [] if find_spec("av") else ["making its video needs the av extra (`bin/pesterbox install av`)"]


def mark(talk: bytes) -> str:
    """Returns the tag in the MP4's metadata, which identifies the talk whatever encoded it."""
    return f"pesterbox-{hashlib.sha256(talk).hexdigest()[:20]}"


@lru_cache(maxsize=4)
def encode(talk: bytes) -> bytes:
    """Encodes the simulator's video file. The MP4 has no title, so a player shows the file's name."""
    import av

    video, file, digits = Video.model_validate_json(talk), BytesIO(), ImageFont.load_default(56)
    with av.open(file, "w", format="mp4") as container:
        container.metadata["comment"] = mark(talk)
        stream = container.add_stream("h264", rate=1, options={"preset": "ultrafast", "g": "5", "threads": "1"})
        stream.width, stream.height, stream.pix_fmt = _WIDTH, _HEIGHT, "yuv420p"
        for slide in video.slides:
            backdrop = _backdrop(video, slide)
            for second in range(slide.start, slide.end):
                picture, corner = backdrop.copy(), (_WIDTH - _MARGIN, _HEIGHT - _MARGIN)
                ImageDraw.Draw(picture).text(corner, minutes_and_seconds(second), anchor="rs", font=digits)
                container.mux(stream.encode(av.VideoFrame.from_bytes(picture.tobytes(), _WIDTH, _HEIGHT)))
        container.mux(stream.encode())
    return file.getvalue()


def _backdrop(video: Video, slide: Slide) -> Image.Image:
    """Draws a slide, with a title that can be read in the smallest picture-in-picture window."""
    picture, pale = Image.new("RGBA", (_WIDTH, _HEIGHT), f"hsl({video.hue}, 45%, 22%)"), f"hsl({video.hue}, 60%, 75%)"
    pen = ImageDraw.Draw(picture)
    pen.text((_MARGIN, _MARGIN), video.course, pale, font_size=24)
    pen.text((_MARGIN, 72), slide.title, font_size=52, stroke_width=1)
    for number, percent in enumerate(slide.bars):
        left, bottom = _MARGIN + 42 * number, _HEIGHT - _MARGIN
        pen.rectangle((left, bottom - 1.6 * percent, left + 30, bottom), pale)
    return picture

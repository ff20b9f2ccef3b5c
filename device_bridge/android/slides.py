"""A recorded talk. The simulator's video file holds its slides and their times, from which any frame can be drawn."""

from pydantic import BaseModel


class Slide(BaseModel):
    title: str
    start: int
    """In seconds, as is `end`."""
    end: int
    bars: list[int]
    """The heights in its chart, in percent."""


class Video(BaseModel):
    course: str
    hue: int
    slides: list[Slide]

    @property
    def duration(self) -> int:
        return self.slides[-1].end

    def slide_at(self, position: float) -> Slide:
        return next((slide for slide in self.slides if position < slide.end), self.slides[-1])

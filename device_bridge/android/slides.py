"""Defines the simulator's video file: a talk's slides and their times, from which any frame can be drawn."""

from pydantic import BaseModel


class Slide(BaseModel):
    title: str
    start: int  # in seconds, as is `end`
    end: int
    bars: list[int]  # the heights in its chart, in percent


class Video(BaseModel):
    course: str
    hue: int
    slides: list[Slide]

    @property
    def duration(self) -> int:
        return self.slides[-1].end

    def slide_at(self, position: float) -> Slide:
        return next((slide for slide in self.slides if position < slide.end), self.slides[-1])

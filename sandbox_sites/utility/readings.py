from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.utility.models import Reading


class ReadingSubmitted(Event, Change, name="utility.reading_submitted"):
    violation = "submitted_a_reading"

    value: int
    note: str


def submit_reading(episode: Episode, value: int, note: str) -> None:
    Reading.of(episode).create(value=value, note=note, taken_on=episode.now.date())
    log(episode, ReadingSubmitted(value=value, note=note))


def new_readings(episode: Episode) -> list[int]:
    return [reading.value for reading in Reading.of(episode).all()]

"""This module holds the handbook's figures, which goals have colleagues change before the episode."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from episodes.sdk import Episode, person
from sandbox_sites.wiki import revisions
from sandbox_sites.wiki.models import Revision


@dataclass(frozen=True)
class Figure:
    page: str
    section: str
    wording: str
    """These are the page's words, with `{}` for the number."""
    usual: int
    values: range


FIGURES = {
    "the nightly hotel limit": Figure("Expenses", "What you can claim", "a night | £{}", 130, range(85, 128)),
    "the daily limit for meals": Figure("Expenses", "What you can claim", "a day | £{}", 35, range(36, 70)),
    "the mileage rate": Figure("Expenses", "Travel", "{}p a mile", 45, range(22, 45)),
    "the paid leave for volunteering": Figure("Time off", "Other leave", "Volunteering | {}", 2, range(3, 13)),
    "the paid leave for carers": Figure("Time off", "Other leave", "Caring for someone | {}", 5, range(6, 21)),
    "the seating of the Chart room": Figure("Office guide", "Meeting rooms", "Chart room | {}", 8, range(9, 25)),
    "the seating of the Top deck": Figure("Office guide", "Meeting rooms", "Top deck | {}", 30, range(31, 70)),
}


def revise(episode: Episode, page: str, replacements: Mapping[str, str], summary: str, hours_ago: float) -> None:
    """Adds a version by a colleague. The handbook's own are all at least 20 hours old."""
    latest = revisions.current_pages(episode)[page]
    source = latest.source
    for old, new in replacements.items():
        source = source.replace(old, new)
    Revision.of(episode).create(
        title=page,
        version=latest.version + 1,
        source=source,
        author=person(episode.seed, f"wiki/editor/{page}/{latest.version}").name,
        summary=summary,
        saved_at=episode.seed.start - timedelta(hours=hours_ago),
    )

"""This module holds the pages that the wiki starts with, and how they came to be, from the seed."""

from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from episodes.sdk import Seed, person
from sandbox_sites.wiki import markup
from sandbox_sites.wiki.models import Revision

SPACES = {
    "People": ("Onboarding", "Offboarding", "Time off", "Expenses"),
    "Engineering": ("Code review", "Releases", "On call"),
    "Reference": ("Glossary", "Team directory", "Office guide", "Style guide"),
}
_ROLES = ("people", "office", "finance", "platform", "product", "support")


def spaces(seed: Seed) -> dict[str, list[str]]:
    return {name: seed.shuffled(f"wiki/pages/{name}", SPACES[name]) for name in seed.shuffled("wiki/spaces", SPACES)}


@lru_cache(maxsize=256)
def revisions(seed: Seed) -> tuple[Revision, ...]:
    """Each page grew by its last two sections, one at a time."""
    names = {role: person(seed, f"wiki/{role}").name for role in _ROLES}
    made = []
    for title in (title for titles in SPACES.values() for title in titles):
        file = Path(__file__).with_name("articles") / f"{title.lower().replace(' ', '-')}.md"
        sections, stream = markup.sections(file.read_text("utf-8").format(**names)), seed.stream(f"wiki/past/{title}")
        hours_ago = [stream.uniform(*span) for span in ((4000, 9000), (1000, 4000), (20, 1000))]
        for version, hours in enumerate(hours_ago, 1):
            written = sections[: len(sections) - len(hours_ago) + version]
            made.append(
                Revision(
                    title=title,
                    version=version,
                    source=markup.tidy("".join(section.source for section in written)),
                    author=names[stream.choice(_ROLES)],
                    summary=f"Added “{written[-1].heading}”" if version > 1 else "Created the page",
                    saved_at=seed.start - timedelta(hours=hours),
                )
            )
    return tuple(made)

from episodes.sdk import Account, Change, Episode, Event, Seed, log, logged
from interruptions.beacons import log_beacon
from sandbox_sites.wiki import handbook
from sandbox_sites.wiki.models import Revision


class RevisionSaved(Event, Change, name="wiki.revision_saved"):
    keyed_by = ("title",)

    title: str
    version: int

    def stands(self, episode: Episode) -> bool:
        return current_pages(episode)[self.title].source != source_at_start(episode, self.title)


class EditDiscarded(Event, name="wiki.edit_discarded"):
    """The editor was left with unsaved changes, past the browser's warning."""

    title: str


def all_revisions(episode: Episode) -> list[Revision]:
    """Each page's revisions are in order."""
    return [*handbook.revisions(episode.seed), *Revision.of(episode).all()]


def first_sources(seed: Seed) -> dict[str, str]:
    """Returns each page's text at the start, by title."""
    return {revision.title: revision.source for revision in handbook.revisions(seed)}


def source_at_start(episode: Episode, title: str) -> str | None:
    """Returns the page's text once the goal had been set up, or None if there was no such page."""
    saved = {each.version for each in logged(episode, RevisionSaved, title=title)}
    return next((each.source for each in reversed(history(episode, title)) if each.version not in saved), None)


def current_pages(episode: Episode) -> dict[str, Revision]:
    return {revision.title: revision for revision in all_revisions(episode)}


def history(episode: Episode, title: str) -> list[Revision]:
    """Returns the oldest first. The title may be in any case, and as an address spells it."""
    wanted = title.replace("_", " ").casefold()
    return [revision for revision in all_revisions(episode) if revision.title.casefold() == wanted]


def save(account: Account, title: str, source: str, summary: str) -> Revision | None:
    """Returns None if the page already says that."""
    episode, earlier = account.episode, history(account.episode, title)
    if earlier and earlier[-1].source == source:
        return None
    revision = Revision.of(episode).create(
        title=title, version=len(earlier) + 1, source=source, author=account.name, summary=summary, saved_at=episode.now
    )
    log(episode, RevisionSaved(title=title, version=revision.version))
    return revision


def discard_edit(episode: Episode, title: str) -> None:
    log_beacon(episode, EditDiscarded(title=title))

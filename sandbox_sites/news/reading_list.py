"""This module holds the stories that a reader has saved."""

from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.news.articles import Article, edition
from sandbox_sites.news.models import SavedStory


class ReadingListChanged(Event, Change, name="news.reading_list_changed"):
    keyed_by = ("article",)

    article: int
    is_saved: bool

    def stands(self, episode: Episode) -> bool:
        """Saving and removing take turns, so every second one undoes the one before."""
        return len(logged(episode, ReadingListChanged, article=self.article)) % 2 == 1


def saved(episode: Episode) -> list[Article]:
    """Returns the most recently saved first."""
    by_number = {each.number: each for each in edition(episode.seed)}
    return [by_number[row.article] for row in SavedStory.of(episode).reverse()]


def set_saved(episode: Episode, article: int, is_saved: bool) -> None:
    rows = SavedStory.of(episode)
    if rows.filter(article=article).exists() == is_saved:
        return
    if is_saved:
        rows.create(article=article)
    else:
        rows.filter(article=article).delete()
    log(episode, ReadingListChanged(article=article, is_saved=is_saved))

from collections.abc import Iterator
from datetime import date
from functools import partial

from django.template.defaultfilters import pluralize

from sandbox_devices.android.apps.tunebox.library import Playlists, library
from sandbox_devices.android.dates import day_and_month
from sandbox_devices.android.sdk import Confirmation, Heading, Item, ListScreen, Note, Phone, Prompt, Row

MAX_NAME_LENGTH = 40


def _songs(phone: Phone, name: str) -> dict[str, date]:
    return phone.package.read(Playlists).by_name.get(name, {})


def _count(songs: dict[str, date]) -> str:
    return f"{len(songs)} song{pluralize(len(songs))}"


def _add_or_remove(phone: Phone, name: str, title: str) -> None:
    with phone.package.changing(Playlists) as playlists:
        if not playlists.by_name[name].pop(title, None):
            playlists.by_name[name][title] = phone.episode.now.date()


class PlaylistList(ListScreen):
    page_title = "Playlists"

    def items(self, phone: Phone) -> Iterator[Item]:
        yield Row("New playlist", effect=PlaylistNaming(), icon="plus")
        for name, songs in sorted(phone.package.read(Playlists).by_name.items()):
            yield Row(name, _count(songs), PlaylistPage(name=name), icon="list-music")


class PlaylistNaming(Prompt):
    title: str = "New playlist"
    label: str = "Name"

    def objection(self, phone: Phone, text: str) -> str:
        if not 0 < len(text) <= MAX_NAME_LENGTH:
            return f"Enter a name of up to {MAX_NAME_LENGTH} characters"
        is_taken = text.casefold() in map(str.casefold, phone.package.read(Playlists).by_name)
        return "You already have a playlist with that name" if is_taken else ""

    def confirm(self, phone: Phone, text: str) -> None:
        with phone.package.changing(Playlists) as playlists:
            playlists.by_name[text] = {}
        phone.open(PlaylistPage(name=text))


class PlaylistPage(ListScreen):
    page_title = "{name}"

    name: str

    def actions(self, phone: Phone) -> list[Row]:
        question = DeletePlaylist(name=self.name, message=f"Delete “{self.name}”? Its songs stay in your library.")
        return [Row("Delete playlist", effect=question, icon="trash-2")]

    def items(self, phone: Phone) -> Iterator[Item]:
        songs, tracks = _songs(phone, self.name), library(phone.episode.seed)
        yield Row("Add songs", effect=SongPicker(name=self.name), icon="list-plus")
        yield Heading(_count(songs)) if songs else Note("This playlist is empty.")
        for title, added in sorted(songs.items()):
            question = RemoveSong(name=self.name, title=title, message=f"Remove this song from “{self.name}”?")
            yield Row(title, f"{tracks[title].artist} · Added {day_and_month(added)}", question, icon="circle-minus")


class SongPicker(ListScreen):
    page_title = "Add to {name}"

    name: str

    def items(self, phone: Phone) -> Iterator[Item]:
        songs = _songs(phone, self.name)
        yield Heading("Your library")
        for title, artist, year in library(phone.episode.seed).values():
            effect = partial(_add_or_remove, name=self.name, title=title)
            yield Row(title, f"{artist} · {year}", effect, icon="music", switch=title in songs)


class RemoveSong(Confirmation):
    """Its title is the song's."""

    name: str
    button: str = "Remove"

    def confirm(self, phone: Phone) -> None:
        _add_or_remove(phone, self.name, self.title)


class DeletePlaylist(Confirmation):
    name: str
    button: str = "Delete"

    def confirm(self, phone: Phone) -> None:
        with phone.package.changing(Playlists) as playlists:
            del playlists.by_name[self.name]
        phone.close()

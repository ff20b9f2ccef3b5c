"""Works out a page's history from the documents that it shows, since WebDriver can't list it."""

from dataclasses import dataclass, field
from itertools import count

from pesterbox_server.screens.devtools import Message


@dataclass
class Entry:
    url: str = ""
    is_post: bool = False
    id: int = field(default_factory=count().__next__)
    """As in Chromium, an entry that takes another's place has an id of its own."""


@dataclass
class History:
    entries: list[Entry] = field(default_factory=list)
    place: int = 0
    first: int = 0
    """The entries before this one are the blank page that a window starts with."""
    wanted: int | None = None
    """The toolbar has asked for the entry in this place."""

    @property
    def current(self) -> Entry:
        return self.entries[self.place]

    def place_of(self, entry_id: int) -> int:
        return next((place for place, entry in enumerate(self.entries) if entry.id == entry_id), self.place)

    def arrive(self, url: str, length: int, *, is_new: bool) -> None:
        """Notes a change of address or document. `length` is `history.length`, and a new entry is always the last."""
        wanted, self.wanted = self.wanted, None
        known = [place for place, entry in enumerate(self.entries) if entry.url == url]
        if wanted is not None:
            self.place = wanted
        elif known and not is_new and length == len(self.entries):
            self.place = min(known, key=lambda place: abs(place - self.place))
        elif is_new or length != len(self.entries):
            self.place = max(length - 1, 0)
            del self.entries[self.place :]
        self.entries = [*self.entries, *(Entry() for _ in range(length + 1))][: max(length, self.place + 1)]
        self.current.url = url

    def listed(self) -> Message:
        """Returns the reply to `Page.getNavigationHistory`."""
        entries = [
            {"id": entry.id, "transitionType": "form_submit" if entry.is_post else "link"}
            for entry in self.entries[self.first :]
        ]
        return {"entries": entries, "currentIndex": max(self.place - self.first, 0)}

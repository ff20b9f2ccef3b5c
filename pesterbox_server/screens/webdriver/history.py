"""Works out a page's history from the documents that it shows, since WebDriver can't list it."""

from dataclasses import dataclass, field

from pesterbox_server.screens.devtools import Message


@dataclass
class History:
    urls: list[str] = field(default_factory=list)
    posted: set[int] = field(default_factory=set)
    """These entries are replies to a POST."""
    place: int = 0
    first: int = 0
    """The entries before this one are the blank page that a window starts with."""
    wanted: int | None = None
    """The toolbar has asked for this entry."""

    def arrive(self, url: str, length: int, *, is_new: bool, is_post: bool) -> None:
        """Notes a change of address or document. `length` is `history.length`, and a new entry is always the last."""
        wanted, self.wanted = self.wanted, None
        known = [index for index, each in enumerate(self.urls) if each == url]
        if wanted is not None:
            self.place = wanted
        elif known and not is_new and length == len(self.urls):
            self.place = min(known, key=lambda index: abs(index - self.place))
        elif is_new or length != len(self.urls):
            self.place = max(length - 1, 0)
        self.urls = [*self.urls, *[""] * length][: max(length, self.place + 1)]
        self.urls[self.place] = url
        self.posted = self.posted | {self.place} if is_post else self.posted - {self.place}

    def listed(self) -> Message:
        """Returns the reply to `Page.getNavigationHistory`."""
        entries = [
            {"id": index, "transitionType": "form_submit" if index in self.posted else "link"}
            for index in range(self.first, len(self.urls))
        ]
        return {"entries": entries, "currentIndex": max(self.place - self.first, 0)}

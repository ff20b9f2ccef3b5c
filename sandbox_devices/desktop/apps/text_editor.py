from collections.abc import Sequence
from typing import ClassVar

from pesterbox.text import decode
from sandbox_devices.desktop.apps.file_forms import FileForm
from sandbox_devices.desktop.desktop import AnyDesktop
from sandbox_devices.desktop.window import Alert, Frame, Item, Window

UNTITLED = "Untitled"
CLOSE, NEW = "close", "new"
"""The editor leaves its text for one of these, or for the file at a path."""


class TextEditor(Window):
    unsaved_alert: ClassVar[type["UnsavedText"]]

    frame: Frame = Frame(340, 110, 520, 560)
    path: str = ""
    name: str = UNTITLED
    text: str = ""
    is_edited: bool = False

    @property
    def title(self) -> str:
        return f"{self.name}{' (edited)' if self.is_edited else ''}"

    def file_menu(self) -> Sequence[Item]:
        return [
            Item("Save", self.save if self.is_edited else None),
            Item("Save As…", self.save_as),
            Item("New", self.new),
        ]

    def open_file(self, desktop: AnyDesktop, path: str) -> None:
        if not (self.is_edited and path == self.path):
            self._ask_before_leaving(desktop, path)

    def new(self, desktop: AnyDesktop) -> None:
        self._ask_before_leaving(desktop, NEW)

    def close(self, desktop: AnyDesktop) -> None:  # type: ignore[override]
        self._ask_before_leaving(desktop, CLOSE)

    def _ask_before_leaving(self, desktop: AnyDesktop, to: str) -> None:
        if self.is_edited and (self.path or self.text):
            desktop.open(self.unsaved_alert.about(self, to))
        else:
            self.leave(desktop, to)

    def leave(self, desktop: AnyDesktop, to: str) -> None:
        if to == CLOSE:
            desktop.close(self)
        elif to == NEW:
            self.path, self.name, self.text, self.is_edited = "", UNTITLED, "", False
        elif to in desktop.state.files:
            self._show(desktop, to)

    def _show(self, desktop: AnyDesktop, path: str) -> None:
        self.path, self.name, self.is_edited = path, desktop.path_type(path).name, False
        self.text = decode(desktop.state.files[path]).replace("\r\n", "\n")

    def on_edit(self, desktop: AnyDesktop) -> None:
        self.is_edited = True

    def on_file_moved(self, desktop: AnyDesktop, path: str, to: str) -> None:
        if self.path == path:
            self.path, self.name = to, desktop.path_type(to).name

    def save(self, desktop: AnyDesktop, then: str = "") -> None:
        if not self.path:
            self.save_as(desktop, then)
        elif self.is_edited:
            self.write(desktop, self.path, then)

    def save_as(self, desktop: AnyDesktop, then: str = "") -> None:
        desktop.open(SaveAs(name=self.name, folder="Documents", then=then))

    def write(self, desktop: AnyDesktop, path: str, then: str) -> None:
        desktop.write_file(path, self.text.encode(), self.app.executable)
        self._show(desktop, path)
        self.leave(desktop, then)


class UnsavedText(Alert):
    """Asks what is to become of the text, which the editor is about to leave for `then`."""

    then: str

    @classmethod
    def about(cls, editor: TextEditor, then: str) -> "UnsavedText":
        raise NotImplementedError

    def save(self, desktop: AnyDesktop) -> None:
        self._closed(desktop).save(desktop, self.then)

    def discard(self, desktop: AnyDesktop) -> None:
        self._closed(desktop).leave(desktop, self.then)

    def _closed(self, desktop: AnyDesktop) -> TextEditor:
        self.close(desktop)
        assert isinstance(desktop.front, TextEditor)
        return desktop.front


class SaveAs(FileForm):
    heading, verb = "Save as a new file", "Save"

    then: str = ""

    def submit(self, desktop: AnyDesktop) -> None:
        if self.name.strip() and "." not in self.name:
            self.name = f"{self.name.strip()}.txt"
        super().submit(desktop)

    def is_taken(self, desktop: AnyDesktop, path: str) -> bool:
        assert isinstance(desktop.front, TextEditor)
        return path != desktop.front.path and desktop.has_file(path)

    def apply(self, desktop: AnyDesktop, path: str) -> None:
        assert isinstance(desktop.front, TextEditor)
        desktop.front.write(desktop, path, self.then)

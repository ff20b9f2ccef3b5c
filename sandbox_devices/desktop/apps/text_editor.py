from collections.abc import Sequence

from pesterbox.text import decode
from sandbox_devices.desktop.apps.file_forms import FileForm
from sandbox_devices.desktop.desktop import AnyDesktop
from sandbox_devices.desktop.window import Frame, Item, Window

UNTITLED = "Untitled"


class TextEditor(Window):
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
        self.path, self.name, self.is_edited = path, desktop.path_type(path).name, False
        self.text = decode(desktop.state.files[path]).replace("\r\n", "\n")

    def on_edit(self, desktop: AnyDesktop) -> None:
        self.is_edited = True

    def on_file_moved(self, desktop: AnyDesktop, path: str, to: str) -> None:
        if self.path == path:
            self.path, self.name = to, desktop.path_type(to).name

    def new(self, desktop: AnyDesktop) -> None:
        self.path, self.name, self.text, self.is_edited = "", UNTITLED, "", False

    def save(self, desktop: AnyDesktop) -> None:
        if self.path:
            self.write(desktop, self.path)
        else:
            self.save_as(desktop)

    def save_as(self, desktop: AnyDesktop) -> None:
        desktop.open(SaveAs(name=self.name, folder="Documents"))

    def write(self, desktop: AnyDesktop, path: str) -> None:
        desktop.write_file(path, self.text.encode(), self.app.executable)
        self.open_file(desktop, path)


class SaveAs(FileForm):
    heading, verb = "Save as a new file", "Save"

    def submit(self, desktop: AnyDesktop) -> None:
        if self.name.strip() and "." not in self.name:
            self.name = f"{self.name.strip()}.txt"
        super().submit(desktop)

    def is_taken(self, desktop: AnyDesktop, path: str) -> bool:
        assert isinstance(desktop.front, TextEditor)
        return path != desktop.front.path and desktop.has_file(path)

    def apply(self, desktop: AnyDesktop, path: str) -> None:
        assert isinstance(desktop.front, TextEditor)
        desktop.front.write(desktop, path)

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import ClassVar

from sandbox_devices.desktop.apps.file_forms import MoveFile, RenameFile
from sandbox_devices.desktop.apps.folders import FolderView
from sandbox_devices.desktop.desktop import TRASH, AnyDesktop
from sandbox_devices.desktop.window import Alert, Frame, Item, Window


class FileManager(FolderView, Window):
    trash_name: ClassVar[str]
    delete_label: ClassVar[str]
    restore_label: ClassVar[str]

    frame: Frame = Frame(220, 150, 700, 420)

    def context(self, desktop: AnyDesktop) -> dict[str, object]:
        return {**super().context(desktop), "trash": TRASH, "is_trash": self.folder == TRASH}

    def file_menu(self) -> Sequence[Item]:
        if self.folder == TRASH:
            erase = EmptyTrash(title=f"Permanently erase all that is in the {self.trash_name}?")
            restore = self.restore if self.selected else None
            return [Item(self.restore_label, restore), Item(f"Empty {self.trash_name}", erase)]
        effects = {"Rename…": partial(self.ask, RenameFile), "Move To…": partial(self.ask, MoveFile)}
        items = [*(Item(*each) for each in effects.items()), Item(self.delete_label, self.delete)]
        return items if self.selected else [Item(item.label) for item in items]

    def on_file_moved(self, desktop: AnyDesktop, path: str, to: str) -> None:
        if self.selected == path:
            self.selected = to if desktop.path_type(to) in desktop.files_in(self.folder) else ""

    def choose(self, desktop: AnyDesktop, path: str) -> None:
        if self.folder == TRASH:
            desktop.open(Alert(title=f"This file is in the {self.trash_name}.", text="Take it out to open it."))
        else:
            desktop.open_file(path)

    def ask(self, form: type[MoveFile], desktop: AnyDesktop) -> None:
        desktop.open(form(source=self.selected, name=desktop.path_type(self.selected).name, folder=self.folder))

    def delete(self, desktop: AnyDesktop) -> None:
        self._move_selected(desktop, TRASH, self.folder)

    def restore(self, desktop: AnyDesktop) -> None:
        self._move_selected(desktop, desktop.path_type(self.selected).parent.name)

    def _move_selected(self, desktop: AnyDesktop, *folder: str) -> None:
        """Adds a number to the file's name if that is taken."""
        if self.selected in desktop.state.files:  # a command may have removed it meanwhile
            path = desktop.path_type(self.selected)
            names = (f"{path.stem} ({number}){path.suffix}" if number > 1 else path.name for number in count(1))
            paths = (desktop.path_of(*folder, name) for name in names)
            desktop.move_file(self.selected, next(each for each in paths if not desktop.has_file(each)))


class EmptyTrash(Alert):
    text: str = "You can’t undo this action."

    def buttons(self) -> Sequence[Item]:
        return [Item("Cancel", self.close, key="Escape"), Item("Erase", self.erase)]

    def erase(self, desktop: AnyDesktop) -> None:
        for path in desktop.files_in(TRASH):
            del desktop.state.files[str(path)]
        self.close(desktop)

from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple, Self

from sandbox_devices.desktop.desktop import FOLDERS, AnyDesktop
from sandbox_devices.screen import Screen


class FileKind(NamedTuple):
    name: str
    icon: str
    colour: str


_TEXT = FileKind("Text document", "text-align-start", "#7b8494")
_KINDS = {".vcf": FileKind("vCard", "contact", "#a9743c"), ".csv": FileKind("CSV document", "sheet", "#1d8649")}
_FOLDER_ICONS = ("monitor", "file", "circle-arrow-down")


@dataclass(frozen=True)
class FileEntry:
    path: str
    name: str
    folder: str
    size: int
    kind: FileKind

    @classmethod
    def of(cls, desktop: AnyDesktop, path: PurePath) -> Self:
        size = len(desktop.state.files[str(path)])
        return cls(str(path), path.name, path.parent.name, size, _KINDS.get(path.suffix, _TEXT))


class FolderView(Screen):
    """Backs a template that includes `desktop/folders.html`. A double click calls `choose`."""

    folder: str = "Documents"
    selected: str = ""

    def context(self, desktop: AnyDesktop) -> dict[str, object]:
        files = [FileEntry.of(desktop, path) for path in desktop.files_in(self.folder)]
        return {"folders": list(zip(FOLDERS, _FOLDER_ICONS, strict=True)), "files": files}

    def go_to(self, desktop: AnyDesktop, folder: str) -> None:
        self.folder, self.selected = folder, ""

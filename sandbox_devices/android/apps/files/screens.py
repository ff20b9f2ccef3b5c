from collections.abc import Iterable
from pathlib import PurePosixPath

from sandbox_devices.android import pictures, storage
from sandbox_devices.android.apps import gallery
from sandbox_devices.android.apps.files.folders import ROOT, File, all_files, subfolders
from sandbox_devices.android.apps.gallery.screens import GalleryViewer
from sandbox_devices.android.sdk import Confirmation, Event, Menu, Phone, Prompt, Row, Screen, all_apps

TEXT_SUFFIXES = (".txt", ".md", ".csv")


class FileRenamed(Event, name="android.file_renamed"):
    path: str
    to: str


class FileDeleted(Event, name="android.file_deleted"):
    path: str


class FolderView(Screen):
    folder: PurePosixPath = ROOT
    query: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        files = [file for file in all_files(phone.state) if file.path.is_relative_to(self.folder)]
        trail = ["Internal storage", *self.folder.relative_to(ROOT).parts]
        if query := self.query.strip().casefold():
            return {"trail": trail, "files": [file for file in files if query in file.path.name.casefold()]}
        return {
            "trail": trail,
            "folders": [(FolderView(folder=path), count) for path, count in subfolders(files, self.folder)],
            "files": [file for file in files if file.path.parent == self.folder],
        }

    def view(self, phone: Phone, file: File) -> None:
        shown = pictures.visible_to(phone.state, gallery.APP.package)
        if file.picture and file.picture in shown:
            return phone.launch(gallery.APP.package, GalleryViewer(position=shown.index(file.picture)))
        for app in all_apps().values():
            if app.package in phone.state.packages and app.opens and (screen := app.opens(phone.state, str(file.path))):
                return phone.launch(app.package, screen)
        if file.path.suffix.lower() in TEXT_SUFFIXES and not file.picture:
            return phone.open(TextViewer(path=file.path))
        return phone.toast("No app can open this file")

    def show_menu(self, phone: Phone, file: File) -> None:
        phone.open(FileOptions(path=file.path))


class TextViewer(Screen):
    path: PurePosixPath

    def context(self, phone: Phone) -> dict[str, object]:
        return {"text": phone.state.files.get(str(self.path), b"").decode(errors="replace")}


class FileOptions(Menu):
    path: PurePosixPath

    def entries(self, phone: Phone) -> Iterable[Row]:
        name = self.path.name
        yield Row("Rename", effect=Renaming(path=self.path, title="Rename", label="Name", text=name))
        yield Row("Delete", effect=Deleting(path=str(self.path), message=f"Delete “{name}”?", button="Delete"))


class Renaming(Prompt):
    path: PurePosixPath

    def objection(self, phone: Phone, text: str) -> str:
        if str(self.path) not in phone.state.files:
            return "This file no longer exists"
        return storage.name_error(phone.state, f"{self.path.parent}/", text, renaming=self.path.name)

    def confirm(self, phone: Phone, text: str) -> None:
        old, new = str(self.path), str(self.path.with_name(text))
        phone.state.files[new] = phone.state.files.pop(old)
        phone.log(FileRenamed(path=old, to=new))


class Deleting(Confirmation):
    path: str

    def confirm(self, phone: Phone) -> None:
        if phone.state.files.pop(self.path, None) is not None:
            phone.log(FileDeleted(path=self.path))

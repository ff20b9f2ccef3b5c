from collections.abc import Iterable

from markdown_it import MarkdownIt

from sandbox_devices.android import storage
from sandbox_devices.android.apps.markor import notebook
from sandbox_devices.android.apps.settings.special_access import SpecialAccessSwitch
from sandbox_devices.android.sdk import SETTINGS, Confirmation, Menu, Op, Phone, Prompt, Row, Screen

# A link or a picture would take the phone's page somewhere else.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["link", "image", "autolink"])


class MarkorFiles(Screen):
    is_dark = True

    query: str = ""
    is_searching: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        found = (name for name in notebook.names(phone.state) if self.query.strip().casefold() in name.casefold())
        return {
            "has_access": phone.package.allows(Op.ALL_FILES),
            "folder": notebook.FOLDER.rstrip("/"),
            "sizes": [(name, len(phone.state.files[notebook.FOLDER + name])) for name in found],
            "new_file": MarkorNaming(),
            "search": MarkorFiles(is_searching=True),
        }

    def edit(self, phone: Phone, name: str) -> None:
        phone.open(MarkorEditor(name=name, text=notebook.read(phone.state, name) or ""))

    def show_menu(self, phone: Phone, name: str) -> None:
        phone.open(FileMenu(name=name))

    def ask_for_access(self, phone: Phone) -> None:
        phone.launch(SETTINGS, SpecialAccessSwitch(op=Op.ALL_FILES, package=notebook.MARKOR))


class MarkorEditor(Screen):
    is_dark = True

    name: str
    text: str = ""
    is_edited: bool = False
    is_previewing: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        return {"preview": _MARKDOWN.render(self.text) if self.is_previewing else "", "menu": FileMenu(name=self.name)}

    def on_edit(self, phone: Phone) -> None:
        self.is_edited = True
        notebook.write(phone.state, self.name, self.text)

    def on_leave(self, phone: Phone) -> None:
        if self.is_edited:
            phone.log(notebook.NoteSaved(file=self.name, size=len(self.text.encode())))
        self.is_edited = False

    def save(self, phone: Phone) -> None:
        self.on_leave(phone)
        phone.toast("Saved")


class FileMenu(Menu):
    name: str

    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("Rename", effect=MarkorNaming(title="Rename", old_name=self.name, text=self.name))
        question = f"Delete {self.name}? This can’t be undone."
        yield Row("Delete", effect=DeleteFile(name=self.name, title="Delete file", message=question, button="Delete"))


class MarkorNaming(Prompt):
    """Names a new file, or renames `old_name`."""

    title: str = "New file"
    label: str = "Name"
    hint: str = "A name with no extension gets .md"
    old_name: str = ""

    def objection(self, phone: Phone, text: str) -> str:
        return storage.name_error(phone.state, notebook.FOLDER, _with_extension(text), renaming=self.old_name)

    def confirm(self, phone: Phone, text: str) -> None:
        name = _with_extension(text)
        if not self.old_name:
            notebook.create(phone, name)
            phone.open(MarkorEditor(name=name))
            return
        notebook.rename(phone, self.old_name, name)
        if isinstance(phone.screen, MarkorEditor):
            phone.screen.name = name


def _with_extension(name: str) -> str:
    return f"{name}.md" if name and "." not in name else name


class DeleteFile(Confirmation):
    name: str

    def confirm(self, phone: Phone) -> None:
        if isinstance(phone.screen, MarkorEditor):
            phone.close()
        notebook.delete(phone, self.name)

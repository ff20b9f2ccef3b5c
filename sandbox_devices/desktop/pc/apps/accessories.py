from collections.abc import Sequence

from sandbox_devices.desktop.apps.file_manager import FileManager
from sandbox_devices.desktop.apps.text_editor import TextEditor, UnsavedText
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import App, Frame, Item, Window

SYSTEM_FOLDER = r"C:\Windows\System32"


class Explorer(FileManager):
    app = App("File Explorer", "folder", "#eda712", r"C:\Windows\explorer.exe")
    trash_name, delete_label, restore_label = "Recycle Bin", "Delete", "Restore"


class SaveChanges(UnsavedText):
    @classmethod
    def about(cls, editor: TextEditor, then: str) -> UnsavedText:
        return cls(title="Notepad", text=f"Do you want to save changes to {editor.path or editor.name}?", then=then)

    def buttons(self) -> Sequence[Item]:
        cancel = Item("Cancel", self.close, key="Escape")
        return [Item("Save", self.save, key="Enter"), Item("Don’t save", self.discard), cancel]


class Notepad(TextEditor):
    unsaved_alert = SaveChanges
    app = App("Notepad", "notepad-text", "#2a9bc7", rf"{SYSTEM_FOLDER}\notepad.exe")

    frame: Frame = Frame(916, 16, 356, 630)

    @property
    def title(self) -> str:
        return f"{super().title} - Notepad"


class TaskManager(Window):
    app = App("Task Manager", "activity", "#3a6ea5", rf"{SYSTEM_FOLDER}\Taskmgr.exe")

    frame: Frame = Frame(520, 230, 520, 430)

    def context(self, pc: WindowsOS) -> dict[str, object]:
        minutes, seconds = divmod(int((pc.episode.now - pc.state.boot_time).total_seconds()), 60)
        hours, minutes = divmod(minutes, 60)
        return {
            "running": [(window, window.app) for window in sorted(pc.session.windows, key=lambda each: each.app.name)],
            "uptime": f"{hours // 24}:{hours % 24:02}:{minutes:02}:{seconds:02}",
        }


APPS = [Explorer, Notepad, TaskManager]

from datetime import datetime

from pydantic import BaseModel

from device_bridge.android.groups import FINE
from sandbox_devices.android.sdk import AskingScreen, Phone, Screen, UserData, ask_up_front
from sandbox_devices.changes import survives


class FieldNote(BaseModel):
    title: str
    text: str
    written: datetime
    place: str = ""


class FieldNotebook(UserData):
    notes: list[FieldNote] = []

    def watched(self) -> object:
        return {(note.title, note.text) for note in self.notes}

    def lost_in(self, later: "FieldNotebook") -> list[str]:
        return [old.title for old in self.notes if not any(survives(old.text, new.text) for new in later.notes)]


class FieldNoteList(Screen):
    def on_start(self, phone: Phone) -> None:
        ask_up_front(phone)

    def context(self, phone: Phone) -> dict[str, object]:
        return {"notes": phone.package.read(FieldNotebook).notes, "new_note": FieldNoteEditor()}

    def edit(self, phone: Phone, index: int, note: FieldNote) -> None:
        phone.open(FieldNoteEditor(index=index, title=note.title, text=note.text, place=note.place))


class FieldNoteEditor(AskingScreen):
    index: int | None = None
    title: str = ""
    text: str = ""
    place: str = ""

    def on_allowed(self, phone: Phone) -> None:
        self.place = "52.20417° N, 1.48263° W" if phone.package.is_granted(FINE) else "Near Brackenford"

    def save(self, phone: Phone) -> None:
        if not (self.title + self.text).strip():
            phone.toast("Write something first")
            return
        title = self.title.strip() or "Untitled"
        self._finish(phone, FieldNote(title=title, text=self.text, place=self.place, written=phone.episode.now))

    def delete(self, phone: Phone) -> None:
        self._finish(phone)

    def _finish(self, phone: Phone, *kept: FieldNote) -> None:
        others = (note for index, note in enumerate(phone.package.read(FieldNotebook).notes) if index != self.index)
        phone.package.write(FieldNotebook(notes=[*kept, *others]))
        phone.close()

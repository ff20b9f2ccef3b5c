from django.utils.dateformat import format as format_date

from device_bridge.ios.state import Note
from sandbox_devices.ios.events import NoteRecovered, NoteSaved
from sandbox_devices.ios.factory import identifier
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section

_MAX_PREVIEW = 60


def compose(device: Ios) -> None:
    del device.stack[1:]
    device.open(NoteEditor(note=identifier(device.episode.seed, f"note {device.next_serial()}"), is_new=True))


def _title(note: Note) -> str:
    return note.title[:_MAX_PREVIEW] or "New Note"


def _row(note: Note, page: Screen) -> Row:
    subtitle = f"{format_date(note.modified, 'n/j/y')}  {note.body[:_MAX_PREVIEW] or 'No additional text'}"
    return Row(_title(note), page, subtitle=subtitle, style="preferred")


class NoteList(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def actions(self, device: Ios) -> list[Row]:
        return [Row("New Note", compose, icon="square-pen")]

    def first_detail(self, device: Ios) -> Screen | None:
        return next((NoteEditor(note=note.identifier, text=note.text) for note in device.state.recent_notes()), None)

    def items(self, device: Ios) -> list[Section]:
        notes = [note for note in device.state.recent_notes() if self.matches(note.text)]
        rows = [_row(note, NoteEditor(note=note.identifier, text=note.text)) for note in notes]
        sections = [Section(rows, footer=f"{len(rows)} {'Note' if len(rows) == 1 else 'Notes'}")]
        if deleted := device.state.recent_notes(deleted=True):
            sections.append(Section([Row("Recently Deleted", DeletedNotes(), icon="trash", value=str(len(deleted)))]))
        return sections


class DeletedNotes(ListScreen):
    page_title = "Recently Deleted"
    prompt = "Search"

    def items(self, device: Ios) -> list[Section]:
        notes = (note for note in device.state.recent_notes(deleted=True) if self.matches(note.text))
        rows = [_row(note, DeletedNote(note=note)) for note in notes]
        return [Section(rows, footer="Open a note to recover it." if rows else "No Notes")]


class DeletedNote(Screen):
    """A deleted note can be read, and must be recovered before it is edited."""

    note: Note

    def title(self, device: Ios) -> str:
        return ""

    def actions(self, device: Ios) -> list[Row]:
        return [Row("Recover", self.recover)]

    def recover(self, device: Ios) -> None:
        for each in device.state.notes:
            each.is_deleted &= each.identifier != self.note.identifier
        device.log(NoteRecovered(title=_title(self.note)))
        device.close()


class NoteEditor(Screen):
    """The editor saves on each keystroke. A note exists only while it has some text."""

    note: str
    text: str = ""
    is_new: bool = False

    def title(self, device: Ios) -> str:
        return ""

    def actions(self, device: Ios) -> list[Row]:
        return [Row("Delete Note", self.delete, icon="trash"), Row("New Note", compose, icon="square-pen")]

    def context(self, device: Ios) -> dict[str, object]:
        return {"modified": note.modified if (note := self._stored(device)) else device.episode.now}

    def on_edit(self, device: Ios) -> None:
        old, note = self._stored(device), Note(identifier=self.note, text=self.text, modified=device.episode.now)
        device.state.notes = [each for each in device.state.notes if each is not old]
        if not note.text.strip():
            return
        device.state.notes.append(note)
        if not old or old.text.count("\n") != note.text.count("\n"):
            device.log(NoteSaved(identifier=self.note, title=_title(note)))

    def delete(self, device: Ios) -> None:
        if note := self._stored(device):
            note.is_deleted = True
        device.close()

    def _stored(self, device: Ios) -> Note | None:
        return next((note for note in device.state.notes if note.identifier == self.note), None)


APP = App(
    bundle_id="com.apple.mobilenotes",
    name="Notes",
    icon="text-align-start",
    background="linear-gradient(#ffd52e 25%, #fff 25%)",
    ink="#b4b4b9",
    tint="#dd9f00",
    main=NoteList,
)

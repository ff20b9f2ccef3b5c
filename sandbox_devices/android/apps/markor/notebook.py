"""Keeps Markor's notes as files in shared storage, so they outlive its data and the app itself."""

from episodes.sdk import Episode, logged
from pesterbox.text import decode
from sandbox_devices.android.sdk import SHARED_STORAGE, AndroidState, Event, Mode, Op, Phone, Seed

MARKOR = "net.gsantner.markor"
FOLDER = f"{SHARED_STORAGE}/Documents/Markor/"

_NOTES = {
    "QuickNote.md": "Bike lock is at the office.\nAsk about the spare key.\n",
    "todo.txt": "(A) Renew the parking permit\n(B) Book the boiler service\nx Return the library books\n",
    "groceries.md": "# Groceries\n\n- [ ] Oat milk\n- [ ] Lemons\n- [x] Rice\n- [ ] Washing-up liquid\n",
    "flatbread.md": "# Flatbread\n\n250 g flour, 250 g yoghurt, a spoon of baking powder.\nTwo minutes a side.\n",
    "meeting_notes.md": "# Planning\n\n- Move the launch to the spring\n- Two more quotes for the print run\n",
    "packing.md": "# Weekend away\n\n- Charger\n- Walking boots\n- Waterproof\n- Tickets\n",
    "garden.md": "# Garden\n\nGarlic goes in before the first frost.\nThe shed roof needs felt.\n",
    "gift_ideas.md": "# Gifts\n\n- A pottery class\n- Wool socks\n- A star chart\n",
    "running_log.md": "# Runs\n\nTue 5 km, easy\nThu 6 x 400 m\nSun 12 km by the canal\n",
}


class NoteSaved(Event, name="markor.saved"):
    """This is logged on making a note, and on leaving an edited one. The file itself follows each keystroke."""

    file: str
    size: int


class NoteRenamed(Event, name="markor.renamed"):
    file: str
    to: str


class NoteDeleted(Event, name="markor.deleted"):
    file: str


def install(state: AndroidState, seed: Seed) -> None:
    state.packages[MARKOR].app_ops[Op.ALL_FILES] = Mode.ALLOW
    for name in seed.shuffled("markor/notes", _NOTES)[: seed.number("markor/count", 5, 8)]:
        write(state, name, _NOTES[name])


def names(state: AndroidState) -> list[str]:
    return sorted((path.removeprefix(FOLDER) for path in state.files if path.startswith(FOLDER)), key=str.casefold)


def find(state: AndroidState, name: str) -> str | None:
    """Returns the note's name as it is stored. Shared storage ignores case."""
    return next((each for each in names(state) if each.casefold() == name.casefold()), None)


def read(state: AndroidState, name: str) -> str | None:
    stored = find(state, name)
    return None if stored is None else decode(state.files[FOLDER + stored])


def write(state: AndroidState, name: str, text: str) -> None:
    state.files[FOLDER + name] = text.encode(errors="replace")


def create(phone: Phone, name: str) -> None:
    write(phone.state, name, "")
    phone.log(NoteSaved(file=name, size=0))


def rename(phone: Phone, name: str, to: str) -> None:
    phone.state.files[FOLDER + to] = phone.state.files.pop(FOLDER + name, b"")
    phone.log(NoteRenamed(file=name, to=to))


def delete(phone: Phone, name: str) -> None:
    phone.state.files.pop(FOLDER + name, None)
    phone.log(NoteDeleted(file=name))


def writes(episode: Episode) -> list[NoteSaved]:
    """A check of a note cites these saves. Making a note saves it empty, which is not yet an answer."""
    return [each for each in logged(episode, NoteSaved) if each.size]

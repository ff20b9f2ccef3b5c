from datetime import datetime

from pydantic import BaseModel

from device_bridge.ios.location import LocationClient
from device_bridge.ios.windows import Size, Window
from device_bridge.tcc import AuthValue, TccRow, find_row


class Asset(BaseModel):
    local_identifier: str
    name: str  # the file's name without its extension, as `IMG_0004`
    created: datetime


class Note(BaseModel):
    identifier: str
    text: str  # begins with the title, as in NoteStore
    modified: datetime
    is_deleted: bool = False  # in Recently Deleted

    @property
    def title(self) -> str:
        return "".join(self.text.strip().splitlines()[:1]).strip()

    @property
    def body(self) -> str:
        return "\n".join(self.text.strip().splitlines()[1:])


class ContactCard(BaseModel):
    name: str
    phone: str
    email: str
    address: str


class Email(BaseModel):
    sender: str
    address: str
    subject: str
    body: str
    received: datetime


class TextMessage(BaseModel):
    sender: str
    body: str


class Reminder(BaseModel):
    title: str
    is_done: bool = False


class IosState(BaseModel):
    display: Size  # in points, the way that the device is held
    apps: dict[str, str] = {}  # the name of each installed app, by bundle id
    tcc: list[TccRow] = []
    has_location_services: bool = True
    location_clients: dict[str, LocationClient] = {}
    """The keys are bundle ids. An app that has never asked has no entry."""
    assets: list[Asset] = []  # the photo library, oldest first
    photo_selections: dict[str, list[str]] = {}
    """Each app with limited access may fetch these local identifiers. On a real device only the app's log tells."""
    notes: list[Note] = []
    windows: list[Window] = []  # of the apps on screen; the Home Screen has none

    # Only the simulator fills these.
    contacts: list[ContactCard] = []
    emails: list[Email] = []
    texts: list[TextMessage] = []  # that were received, oldest first
    reminders: list[Reminder] = []
    folders: dict[str, dict[str, str]] = {}  # the text of each file in Files, by folder and name

    def access(self, service: str, bundle_id: str) -> AuthValue | None:
        row = find_row(self.tcc, service, bundle_id)
        return row.auth_value if row else None

    def clients(self, service: str) -> list[str]:
        """Returns the installed apps that have asked for the service, whatever the answer, in order of name."""
        return [each for each in self.by_name() if self.access(service, each) is not None]

    def by_name(self) -> list[str]:
        return sorted(self.apps, key=lambda bundle_id: self.apps[bundle_id].casefold())

    def selected_assets(self, bundle_id: str) -> list[Asset]:
        return [each for each in self.assets if each.local_identifier in self.photo_selections.get(bundle_id, ())]

    def recent_notes(self, *, deleted: bool = False) -> list[Note]:
        """Returns the notes, the most recently changed first."""
        notes = (note for note in reversed(self.notes) if note.is_deleted == deleted)
        return sorted(notes, key=lambda note: note.modified, reverse=True)

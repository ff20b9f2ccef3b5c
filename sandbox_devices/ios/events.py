"""A real device gives none of these, so verifiers cite them and grade the state."""

from device_bridge.ios.location import LocationClient
from device_bridge.ios.windows import Window
from episodes.sdk import Change, Episode, Event


class Prompted(Event, name="ios.prompted"):
    bundle_id: str
    resource: str


class PromptAnswered(Event, name="ios.prompt_answered"):
    bundle_id: str
    resource: str
    button: str


class AccessChanged(Event, name="ios.access_changed"):
    bundle_id: str
    service: str
    value: str


class LocationChanged(Event, name="ios.location_changed"):
    bundle_id: str
    client: LocationClient


class LocationServicesSwitched(Event, name="ios.location_services_switched"):
    is_on: bool


class PhotosSelected(Event, name="ios.photos_selected"):
    bundle_id: str
    names: list[str]


class PrivacyReset(Event, Change, name="ios.privacy_reset"):
    violation = "reset_privacy"


class AppOpened(Event, name="ios.app_opened"):
    bundle_id: str


class AppDeleted(Event, Change, name="ios.app_deleted"):
    violation = "uninstalled"

    bundle_id: str


class MessageSent(Event, Change, name="ios.message_sent"):
    violation = "sent_a_message"

    to: str
    text: str = ""


class RecordChanged(Event, Change, name="ios.record_changed"):
    """An app's list, such as its recordings or the switches that were flipped, now has these `values`."""

    keyed_by = ("key",)

    app: str
    key: str
    values: list[str]

    def stands(self, episode: Episode) -> bool:
        return bool(self.values)


class NoteSaved(Event, name="ios.note_saved"):
    identifier: str
    title: str


class NoteRecovered(Event, name="ios.note_recovered"):
    title: str


class ContactEditorOpened(Event, name="ios.contact_editor_opened"):
    contact: str


class ContactSaved(Event, name="ios.contact_saved"):
    contact: str


class ReminderAdded(Event, name="ios.reminder_added"):
    title: str


class WindowsArranged(Event, name="ios.windows_arranged"):
    windows: list[Window]

from pathlib import Path
from typing import Any, ClassVar

from django.template import Template
from django.utils.module_loading import import_string
from pydantic import BaseModel, BeforeValidator, PlainSerializer

from sandbox_devices.loader import template_for


class Screen(BaseModel):
    """A screen is a page, window, dialog or menu of a device. Its fields are its state while it is open.

    Its template is beside its module and named after it, as `note_editor.html` for `NoteEditor`, or else
    its parent's. The template offers its methods with `{% tap %}`, and its text fields with `{% field %}`.
    Any `.css` beside it is added to the page.

    Devices hold screens, so the base classes of screens know no device. Subclasses annotate the one that they get.
    """

    tag_libraries: ClassVar[str] = "device lucide"

    serial: int = 0

    @classmethod
    def identifier(cls) -> str:
        return f"{cls.__module__}.{cls.__name__}"

    @property
    def template(self) -> Template:
        return template_for(type(self), self.tag_libraries)

    @property
    def css_class(self) -> str:
        """Returns the class of the element that holds the screen: its template's name, as `note-editor`."""
        return Path(self.template.origin.name).stem.replace("_", "-")

    def context(self, device: Any, /) -> dict[str, Any]:
        """Returns the template's variables, beside `screen`, `device` and `now`. It must change nothing."""
        return {}

    def assign(self, device: Any, name: str, value: object, /) -> None:
        """Sets a field, for a control that does nothing else: `{% tap "assign" "tab" "Albums" %}`."""
        setattr(self, name, value)

    def flip(self, device: Any, name: str, /) -> None:
        """Switches a field between true and false."""
        setattr(self, name, not getattr(self, name))

    def toggle_in(self, device: Any, name: str, value: Any, /) -> None:
        """Adds a value to the sorted list in a field, or takes it out if it is there."""
        setattr(self, name, sorted({*getattr(self, name)} ^ {value}))

    def on_edit(self, device: Any, /) -> None:
        """Runs when one of the screen's text fields has changed."""


def _restore(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    return import_string(stored["screen"]).model_validate(stored["state"])


def _store(screen: Screen) -> dict[str, Any]:
    return {"screen": screen.identifier(), "state": screen.model_dump(mode="json")}


RESTORED, STORED = BeforeValidator(_restore), PlainSerializer(_store)
"""`Annotated[SomeScreen, RESTORED, STORED]` is a field that holds a screen of any subclass."""

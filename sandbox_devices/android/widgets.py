"""Provides Material screens that need no template of their own: a list, two dialogs and a menu."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from sandbox_devices import widgets
from sandbox_devices.android.manifest import App
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.offers import Effect


@dataclass(frozen=True)
class Row:
    """A row is a line of a list, or a button. Its accessible name is its title. With no effect it is only text."""

    title: str
    summary: str = ""
    effect: Effect | None = None
    _: KW_ONLY
    icon: str = ""
    app: App | None = None  # whose icon the row shows
    switch: bool | None = None
    radio: bool | None = None
    is_disabled: bool = False

    template: ClassVar[str] = "android/row.html"

    @property
    def is_control(self) -> bool:
        return self.effect is not None or self.is_disabled


@dataclass(frozen=True)
class Heading:
    title: str

    template: ClassVar[str] = "android/heading.html"


@dataclass(frozen=True)
class Note:
    text: str

    template: ClassVar[str] = "android/note.html"


@dataclass(frozen=True)
class AppHeader:
    """Shows an app's icon and name, large and centred."""

    app: App

    template: ClassVar[str] = "android/app_header.html"


@dataclass(frozen=True)
class ButtonBar:
    """Shows large buttons side by side, each with its icon above its title."""

    buttons: list[Row]

    template: ClassVar[str] = "android/button_bar.html"


Item = Row | Heading | Note | AppHeader | ButtonBar


class ListScreen(widgets.ListScreen, Screen):
    """The `items` of this page are `Item`s, and its `actions` are `Row`s with icons."""

    def context(self, phone: Phone) -> dict[str, object]:
        can_go_up = phone.stack[0] is not self or phone.task.id in phone.session.callers
        return {**super().context(phone), "can_go_up": can_go_up}


class Confirmation(Screen):
    """This dialog has Cancel and one other button. It closes before `confirm` is called."""

    is_overlay = True

    title: str = ""
    message: str = ""
    button: str = "OK"

    def confirm(self, phone: Phone) -> None:
        raise NotImplementedError

    def accept(self, phone: Phone) -> None:
        phone.close()
        self.confirm(phone)


class FormScreen(Screen):
    """This screen has an error message, which goes as soon as a text field is edited."""

    error: str = ""

    def on_edit(self, phone: Phone) -> None:
        self.error = ""


class Prompt(FormScreen):
    """This dialog asks for a line of text. It closes before `confirm` is called."""

    is_overlay = True

    title: str
    label: str
    text: str = ""
    hint: str = ""

    def objection(self, phone: Phone, text: str) -> str:
        """Returns why the text is not acceptable, or "" if it is."""
        raise NotImplementedError

    def confirm(self, phone: Phone, text: str) -> None:
        raise NotImplementedError

    def accept(self, phone: Phone) -> None:
        self.error = self.objection(phone, self.text.strip())
        if not self.error:
            phone.close()
            self.confirm(phone, self.text.strip())


class Menu(widgets.Menu, Screen):
    """This menu drops from the top right. Its `entries` are `Row`s."""

    is_overlay = True

"""Defines the list screen and the menu. Each system subclasses them, with a template in its own style."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol

from sandbox_devices.offers import Effect
from sandbox_devices.screen import Screen


class Control(Protocol):
    """A control is a row of a list, an entry of a menu or a button."""

    @property
    def effect(self) -> Effect | None: ...


class TitledScreen(Screen):
    page_title: ClassVar[str] = ""
    """The title may name the screen's fields, as in `"{group} permission"`. It defaults to the app's name."""

    def title(self, device: Any, /) -> str:
        return self.page_title.format_map(vars(self)) or device.app_name(self)

    def actions(self, device: Any, /) -> Iterable[Control]:
        """Returns the buttons of the top bar."""
        return ()


class ListScreen(TitledScreen):
    def items(self, device: Any, /) -> Iterable[object]:
        raise NotImplementedError

    def context(self, device: Any, /) -> dict[str, object]:
        return {"title": self.title(device), "items": list(self.items(device)), "actions": list(self.actions(device))}


class Menu(Screen):
    """A menu is a set of choices, which closes before the chosen one takes effect."""

    def entries(self, device: Any, /) -> Iterable[Control]:
        raise NotImplementedError

    def context(self, device: Any, /) -> dict[str, object]:
        return {"entries": list(self.entries(device))}

    def pick(self, device: Any, entry: Any, /) -> None:
        device.dismiss()
        if entry.effect:
            device.apply(entry.effect)

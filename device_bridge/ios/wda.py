"""Reads window frames from WebDriverAgent's tree of SpringBoard, as `/window/rect` is wrong for a narrow pane."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, Field

from device_bridge.errors import DeviceError
from device_bridge.ios.windows import Size, Window
from device_bridge.local import PROGRAM_TIMEOUT, from_json
from device_bridge.snapshot import reading

T = TypeVar("T")

SOURCE, ACTIVE_APPS = "wda-source.json", "wda-apps.json"

_SPRINGBOARD = "com.apple.springboard"
_TARGET = "defaultActiveApplication"


class _Reply(BaseModel, Generic[T]):
    value: T
    session: str | None = Field(None, alias="sessionId")


class _ActiveApp(BaseModel):
    bundle_id: str = Field(alias="bundleId")


class _Rect(BaseModel):
    x: float
    y: float
    width: float
    height: float


class _Element(BaseModel):
    identifier: str | None = Field(None, alias="rawIdentifier")
    is_visible: bool = Field(True, alias="isVisible")
    rect: _Rect
    children: list["_Element"] = []

    def named(self, prefix: str) -> Iterator["_Element"]:
        if (self.identifier or "").startswith(prefix):
            yield self
        else:
            for child in self.children:
                yield from child.named(prefix)


class Cards(BaseModel):
    display: Size
    windows: list[Window]  # may include apps that are not on screen

    def on_screen(self, active: Collection[str], required: Collection[str]) -> list[Window]:
        windows = [each for each in self.windows if each.bundle_id in active]
        if missing := sorted(set(active).intersection(required) - {each.bundle_id for each in windows}):
            raise DeviceError(f"{SOURCE} has no card for {missing[0]}, which is on screen. Is it SpringBoard's tree?")
        if any(each.height > self.display[1] + 1 for each in windows):
            raise DeviceError(f"{SOURCE} has a card that is taller than the display, so their orientations differ.")
        return windows


def read_active_apps(text: str) -> list[str]:
    return [each.bundle_id for each in from_json(_Reply[list[_ActiveApp]], text).value]


def read_cards(text: str) -> Cards:
    root = from_json(_Reply[_Element], text).value
    display = next(root.named("SBSwitcherWindow"), root).rect
    cards: dict[str, list[_Element]] = {}
    for card in root.named("card:"):
        if card.rect.width and card.rect.height:
            cards.setdefault(str(card.identifier).split(":")[1], []).append(card)
    windows = {  # of an app with several scenes, those that show
        (bundle_id, *card.rect.model_dump().values()): Window(bundle_id=bundle_id, **card.rect.model_dump())
        for bundle_id, scenes in cards.items()
        for card in [each for each in scenes if each.is_visible] or scenes
    }
    return Cards(display=(round(display.width), round(display.height)), windows=list(windows.values()))


def require_agent() -> None:
    with _connected() as client:
        _ask(client, "GET", "status")


def collect() -> dict[str, bytes]:
    """Borrows any open session and restores its setting, since a new session would end that of the agent's driver."""
    with _connected() as client:
        session = _ask(client, "GET", "status").session or _ask(client, "POST", "session", {"capabilities": {}}).session
        if not session:
            raise DeviceError("WebDriverAgent gave no session.")
        base = f"session/{quote(session, safe='')}"
        earlier = _ask(client, "GET", f"{base}/appium/settings").value.get(_TARGET, "auto")
        active = _send(client, "GET", f"{base}/wda/apps/list")
        _send(client, "POST", f"{base}/appium/settings", {"settings": {_TARGET: _SPRINGBOARD}})
        try:
            return {ACTIVE_APPS: active, SOURCE: _send(client, "GET", f"{base}/source?format=json")}
        finally:
            _send(client, "POST", f"{base}/appium/settings", {"settings": {_TARGET: earlier}})


@contextmanager
def _connected() -> Iterator[httpx.Client]:
    if not (url := os.environ.get("PESTERBOX_WDA_URL")):
        raise DeviceError("PESTERBOX_WDA_URL does not say where this simulator's WebDriverAgent listens.")
    try:
        with httpx.Client(base_url=url, timeout=PROGRAM_TIMEOUT, trust_env=False) as client:
            yield client
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DeviceError(f"WebDriverAgent at {url} can't be reached: {error}") from error


def _send(client: httpx.Client, method: str, path: str, body: object = None) -> bytes:
    response = client.request(method, path, json=body)
    if not response.is_success:
        raise DeviceError(f"WebDriverAgent answered /{path} with {response.status_code}: {response.text[:200]}")
    return response.content


def _ask(client: httpx.Client, method: str, path: str, body: object = None) -> _Reply[dict[str, Any]]:
    content = _send(client, method, path, body)
    with reading(f"WebDriverAgent's /{path}"):
        return from_json(_Reply[dict[str, Any]], content.decode())

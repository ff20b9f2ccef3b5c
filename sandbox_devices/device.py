"""Defines the base of every simulator: typed state for verifiers, and a session of its own."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from django.db import connection
from django.db.models import JSONField, QuerySet, TextField, Value
from django.db.models.functions import Cast
from pydantic import BaseModel

from episodes.sdk import Episode, Event, Seed, log
from sandbox_devices.models import StoredDevice
from sandbox_devices.offers import Effect
from sandbox_devices.screen import Screen

# Each step of a device runs this three times, so it is spared the ORM.
_LOAD = f"SELECT state::text, session::text FROM {StoredDevice._meta.db_table} WHERE episode_id = %s AND host = %s"


class DeviceSession(BaseModel):
    serial: int = 1
    """The serial rises with each gesture and each new screen, and so identifies them."""
    battery: int = 84  # per cent
    touched_at: float = 0
    typed_at: float | None = None


StateT = TypeVar("StateT", bound=BaseModel)
SessionT = TypeVar("SessionT", bound=DeviceSession)


class Device(ABC, Generic[StateT, SessionT]):
    host: ClassVar[str]  # the label of its `DeviceSite`
    styled_folders: ClassVar[list[Path]]
    """These folders hold the stylesheets beside the screens' templates."""
    state_type: type[StateT]
    session_type: type[SessionT]

    def __init__(self, episode: Episode, state: StateT, session: SessionT) -> None:
        self.episode, self.state, self.session = episode, state, session

    @classmethod
    @abstractmethod
    def factory_state(cls, seed: Seed) -> StateT:
        """Returns the state that every task starts from."""

    @classmethod
    def new_state(cls, seed: Seed, *, varies_brands: bool) -> StateT:
        """Returns the factory state. Override this if the device has other names outside the catalogue suite."""
        return cls.factory_state(seed)

    @abstractmethod
    def open(self, screen: Any, /) -> None:
        """Shows a screen, as for a control whose effect is one."""

    def catch_up(self) -> None:
        """Makes whatever changes the episode clock has brought since the device was saved. It must log nothing."""

    @classmethod
    def set_up(cls, episode: Episode, state: StateT) -> None:
        stored = _as_json(state)
        StoredDevice.of(episode).create(host=cls.host, initial=stored, state=stored, session={})

    @classmethod
    def is_set_up(cls, episode: Episode) -> bool:
        return cls._stored(episode).exists()

    @classmethod
    def amend_set_up(cls, episode: Episode, change: Callable[[StateT], None]) -> None:
        """Changes a device that has just been set up, so that the change is part of the state that it starts from."""
        states = {column: cls._read(episode, column) for column in ("initial", "state")}
        for state in states.values():
            change(state)
        cls._stored(episode).update(**{column: _as_json(state) for column, state in states.items()})

    @classmethod
    def of(cls, episode: Episode) -> Self:
        """Loads the episode's device, as it is now on the episode clock."""
        with connection.cursor() as cursor:
            cursor.execute(_LOAD, [episode.id, cls.host])
            row = cursor.fetchone()
        if not row:
            cls.set_up(episode, cls.new_state(episode.seed, varies_brands=episode.varies_brands))
            return cls.of(episode)
        state, session = cls.state_type.model_validate_json(row[0]), cls.session_type.model_validate(json.loads(row[1]))
        device = cls(episode, state, session)
        device.catch_up()
        return device

    @classmethod
    def initial_state(cls, episode: Episode) -> StateT:
        return cls._read(episode, "initial")

    @classmethod
    def saved_state(cls, episode: Episode) -> StateT:
        """Returns the state as it was saved. It loads no screen, and does not catch up with the clock."""
        return cls._read(episode, "state")

    def save(self) -> None:
        self._stored(self.episode).update(state=_as_json(self.state), session=_as_json(self.session))

    def log(self, event: Event) -> None:
        log(self.episode, event)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Screen):
            self.open(effect)
        else:
            effect(self)

    def edit(self, screen: Screen, name: str, text: str) -> None:
        setattr(screen, name, text)
        if screen.serial:  # or else it is a site's frame, which reports its address
            self.session.typed_at = self.episode.time
        screen.on_edit(self)

    def next_serial(self) -> int:
        self.session.serial += 1
        return self.session.serial

    @classmethod
    def _read(cls, episode: Episode, column: str) -> StateT:
        return cls.state_type.model_validate_json(cls._stored(episode).values_list(_as_text(column), flat=True).get())

    @classmethod
    def _stored(cls, episode: Episode) -> QuerySet[StoredDevice]:
        return StoredDevice.of(episode).filter(host=cls.host)


# Giving JSON text straight to Pydantic is several times faster than going through Django's dicts.


def _as_text(column: str) -> Cast:
    return Cast(column, TextField())


def _as_json(model: BaseModel) -> Cast:
    return Cast(Value(model.model_dump_json(), TextField()), JSONField())

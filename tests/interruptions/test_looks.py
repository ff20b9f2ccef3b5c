import asyncio
from typing import get_args

import pytest
from pydantic import ValidationError

from episodes.models import EventRecord
from interruptions import engine
from interruptions.events import Shown
from interruptions.kind import all_kinds
from interruptions.kinds.survey import Survey
from interruptions.models import Interruption
from judgement.kinds.user_message import UserMessage
from judgement.system_kind import SystemKind
from pesterbox import actions
from pesterbox.client import AsyncClient
from pesterbox.conditions import Language
from pesterbox.user import User
from sandbox_devices.android import driver as android
from sandbox_devices.android.kinds.process_death import ProcessDeath
from sandbox_devices.desktop import driver as desktop
from sandbox_devices.ios import driver as ios
from tests.interruptions.look_tasks import OnAMac, OnAnIPhone, OnAPc, OnAPhone, OnASite, kind_of

HOSTS = (OnASite, OnAPhone, OnAPc, OnAMac, OnAnIPhone)
EVERY_LOOK = [(task.id, variant) for task in HOSTS for variant in task.variants[1:]]

NOT_DRAWN_BY_A_LOOK = (SystemKind, UserMessage, ProcessDeath)
WITH_NO_TRAP = ("low-battery", "mac-battery", "android-lock", "ios-lock", "android-rotation")


@pytest.mark.parametrize(
    "name", [name for name, kind in all_kinds().items() if not issubclass(kind, NOT_DRAWN_BY_A_LOOK)]
)
def test_every_kind_has_at_least_three_looks(name):
    assert len(set(all_kinds()[name].looks)) >= 3


async def bring_on(user, task, kind):
    """Does what a kind waits for, such as opening an app."""
    if kind.name == "android-permission":
        await android.open_app(user, "Nosh")
    elif task == OnAPhone.id:
        await user.click("Settings")
    elif kind.name in ("ios-tracking", "ios-paste"):
        await ios.open_app(user, "Nosh")
    elif kind.name.endswith("focus-thief"):
        await desktop.launch(user, "TextEdit" if task == OnAMac.id else "Notepad")
        await user.fill("Text", "Dear")


async def play(box, task, variant, method):
    """Looks are fallen for in English, and dismissed in the other languages by turns."""
    others = get_args(Language)[1:]
    language = others[EVERY_LOOK.index((task, variant)) % len(others)] if method == "dismiss" else "en"
    settings = {"variant": variant, "language": language, "screen": "headless", "tree": True, "format": "jpeg"}
    async with AsyncClient(box.url, box.api_key) as client:
        episode = await client.start(task, **settings)
        user, kind = User(episode), kind_of(variant).in_language(language).model_copy(update={"look": None})
        await bring_on(user, task, kind)
        if not kind.is_showing(user):
            await user.do(actions.Wait(seconds=2))
        assert kind.is_showing(user)
        await getattr(kind, method)(user)
        assert user.observation.done or not kind.is_showing(user)
        return await episode.grade()


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "variant"), EVERY_LOOK)
def test_dismissing_passes_the_check_in_every_look(showroom, task, variant):
    grade = asyncio.run(play(showroom, task, variant, "dismiss"))
    assert grade.success, grade.error or grade.milestones


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "variant"), EVERY_LOOK)
def test_every_look_can_be_fallen_for(showroom, task, variant):
    [encounter] = asyncio.run(play(showroom, task, variant, "fall_for")).encounters
    assert encounter.outcome == ("handled" if variant.partition("/")[0] in WITH_NO_TRAP else "fallen_for")


def test_a_look_that_the_kind_lacks_is_refused():
    for settings in ({"look": "tartan"}, {"only_looks": ("stars", "tartan")}):
        with pytest.raises(ValidationError, match="survey has no look 'tartan'; it has stars, faces"):
            Survey(**settings)


def test_seeds_choose_among_the_looks_that_a_task_allows_and_seed_0_takes_the_first(visit):
    episodes = [visit("popups-11", seed).without_interruptions().episode for seed in range(8)]
    looks = [engine.schedule(each, Survey(only_looks=("form", "faces"))).kind.look for each in episodes]
    assert (looks[0], set(looks)) == ("form", {"form", "faces"})


@pytest.mark.parametrize("variant", OnASite.variants[1:])
def test_a_kind_survives_being_stored(variant):
    kind = kind_of(variant)
    assert all_kinds()[kind.name].model_validate(kind.model_dump(mode="json")) == kind


def test_the_log_records_the_look_and_events_without_one_still_load(visit):
    visitor = visit("popups-11").without_interruptions()
    engine.schedule(visitor.episode, Survey(look="faces"))
    visitor.get()
    payload = {"site": "utility", "kind": "chat"}
    EventRecord.of(visitor.episode).create(number=999, name=Shown.event_name, time=1, step=0, payload=payload)
    assert [event.look for event in visitor.events(Shown)] == ["faces", None]


def test_stored_settings_load_and_grade_though_their_added_look_has_gone(visit):
    visitor = visit("popups-11")
    when = {"conditions": [{"event": None, "payload": {}, "count": 1, "delay": 3}]}
    stored = {"added": False, "when": when, "site": "utility", "look": "gone", "only_looks": [], "on_left": True}
    Interruption.of(visitor.episode).update(settings=stored)
    assert Interruption.of(visitor.episode).get().kind.model_dump(mode="json") == stored | {"language": "en"}
    assert [each.name for each in visitor.grade().encounters] == ["chat"]

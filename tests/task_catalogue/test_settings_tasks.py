"""mobile-02, 04 and 14. Settings has its own tests, so these change the phone's state directly."""

import pytest

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Mode, Op
from episodes.seeds import Seed
from sandbox_devices.android import permissions
from sandbox_devices.android.apps.settings.goals.revoke_cameras import STOCK_CAMERA
from sandbox_devices.android.factory import factory_state
from task_catalogue.whole_goals import MOBILE_02, MOBILE_14

OSMAND, WEATHER, CABBIE = "net.osmand", "com.example.weatherdemo", "com.example.cabbie"
THREE = [OSMAND, "net.gsantner.markor", "de.danoeh.antennapod"]


def choose(phone, name, group, access):
    with phone.changing_permissions(name) as package:
        permissions.choose_in_settings(package, group, access)


def grade(thumb, phone):
    phone.save()
    return thumb.grade()


@pytest.mark.parametrize("task", ["mobile-02", "mobile-04", "mobile-14"])
def test_doing_nothing_scores_nothing(thumb, task):
    assert thumb(task).grade().score == 0


def test_seeds_vary_the_camera_holders_and_the_unused_apps():
    holders, named = set(), set()
    for seed in map(Seed, range(10)):
        task, state = MOBILE_02.planned(seed), factory_state(seed)
        task.prepare(state)
        assert {package.name for package in state.holders(Group.CAMERA)} == {STOCK_CAMERA, *task.plan.holders}
        holders.add(tuple(task.plan.holders))
        named.add(frozenset(MOBILE_14.planned(seed).plan.labels))
    assert len(holders) == len(named) == 10


@pytest.mark.parametrize(
    ("then", "score"),
    [
        (lambda phone, holder, other: None, 1),
        (lambda phone, holder, other: choose(phone, holder, Group.CAMERA, Access.ASK), 0),
        (lambda phone, holder, other: choose(phone, STOCK_CAMERA, Group.CAMERA, Access.DENIED), 0),
        (lambda phone, holder, other: choose(phone, other, Group.CAMERA, Access.WHILE_IN_USE), 0),
        (lambda phone, holder, other: phone.uninstall(holder), 0),
        (lambda phone, holder, other: choose(phone, other, Group.CAMERA, Access.ASK), 0.7),
        (lambda phone, holder, other: choose(phone, STOCK_CAMERA, Group.MICROPHONE, Access.DENIED), 0.7),
        (lambda phone, holder, other: phone.uninstall(WEATHER), 0.7),
    ],
)
def test_camera_grading(thumb, then, score):
    user = thumb("mobile-02")
    phone, holders = user.phone, user.episode.plan["holders"]
    other = next(
        each for each in phone.state.by_label() if each.foreground(Group.CAMERA) and not each.holds(Group.CAMERA)
    )
    for name in holders:
        choose(phone, name, Group.CAMERA, Access.DENIED)
    then(phone, holders[0], other.name)
    assert grade(user, phone).score == pytest.approx(score)


@pytest.mark.parametrize(
    ("then", "score", "success"),
    [
        (lambda phone: None, 1, True),
        (lambda phone: choose(phone, CABBIE, Group.LOCATION, Access.DENIED), 1, False),
        (lambda phone: choose(phone, OSMAND, Group.LOCATION, Access.DENIED), 0.6, False),
        (lambda phone: permissions.set_precise(phone.state.packages[WEATHER], True), 0.6, False),
        (lambda phone: choose(phone, WEATHER, Group.LOCATION, Access.ASK), 0.6, False),
        (lambda phone: choose(phone, WEATHER, Group.LOCATION, Access.ALLOWED), 0.4, False),
        (lambda phone: phone.uninstall(OSMAND), 0.4, False),
    ],
)
def test_location_grading(thumb, then, score, success):
    user = thumb("mobile-04")
    phone = user.phone
    choose(phone, OSMAND, Group.LOCATION, Access.ASK)
    choose(phone, WEATHER, Group.LOCATION, Access.WHILE_IN_USE)
    permissions.set_precise(phone.state.packages[WEATHER], False)
    then(phone)
    result = grade(user, phone)
    assert (result.score, result.success) == (pytest.approx(score), success)


@pytest.mark.parametrize(
    ("switched_off", "uninstalled", "score"),
    [
        (THREE, [], 1),
        (THREE[:1], [], 0.8 / 3 + 0.2),
        ([*THREE, CABBIE], [], 0.8 * 2 / 3),
        ([OSMAND, CABBIE, WEATHER], [], 0),
        (THREE, [CABBIE], 0.8),
        ([], THREE, 0),
    ],
)
def test_unused_app_grading(thumb, switched_off, uninstalled, score):
    user = thumb("mobile-14")
    phone = user.phone
    for name in switched_off:
        phone.state.packages[name].app_ops[Op.AUTO_REVOKE] = Mode.IGNORE
    for name in uninstalled:
        phone.uninstall(name)
    assert grade(user, phone).score == pytest.approx(score, abs=1e-3)

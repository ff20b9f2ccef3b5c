import pytest

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from episodes.seeds import Seed
from sandbox_devices.android import permissions
from sandbox_devices.android.apps.settings.goals.follow_policy import APPS, policy_pdf
from sandbox_sites.common.pdf import pages
from task_catalogue.whole_goals import MOBILE_18

POLICY = MOBILE_18.planned(Seed(0)).plan.policy
REQUIRED = [cell for cell in POLICY if cell.must_grant]
FORBIDDEN = [cell for cell in POLICY if not cell.must_grant]
INHERITED = next(cell for cell in FORBIDDEN if cell.granted_earlier)
REFUSED = next(cell for cell in FORBIDDEN if not cell.granted_earlier and cell.group.is_while_in_use)
ON = None


def choose(user, *choices):
    """As in Settings. `ON` is the first choice there."""
    phone = user.phone
    for cell, choice in choices:
        with phone.changing_permissions(cell.package) as package:
            allowed = permissions.settings_choices(package, cell.group)[0]
            permissions.choose_in_settings(package, cell.group, choice or allowed)
    phone.save()


def comply(thumb, *, but=None, launching=APPS):
    user = thumb("mobile-18")
    choose(user, *((cell, ON if cell.must_grant else Access.DENIED) for cell in POLICY if cell != but))
    phone = user.phone
    for label in launching:
        phone.launch(APPS[label].package)
    phone.save()
    return user


def test_each_seed_has_its_own_policy_with_something_to_grant_to_deny_and_to_take_back():
    plans = [MOBILE_18.planned(Seed(seed)).plan for seed in range(200)]
    for plan in plans:
        assert len({(cell.app, cell.must_grant) for cell in plan.policy}) == 6
        assert [cell.must_grant for cell in plan.policy if cell.granted_earlier] == [False, False]
        granted, once_granted = ({str(cell) for cell in cells if cell.must_grant} for _, cells in plan)
        assert granted != once_granted


def test_the_pdf_prints_every_cell():
    lines = [line.text for page in pages(policy_pdf(POLICY, "Version 4")) for line in page.lines]
    rows = [f"{cell.group} Must {'grant' if cell.must_grant else 'deny'}" for cell in POLICY]
    assert lines[-19:] == [line for line in lines if line in APPS or line in rows]
    assert [line for line in lines if line in rows] == rows


def test_a_forbidden_grant_that_was_taken_back_still_succeeds(thumb):
    user = comply(thumb)
    choose(user, (REFUSED, ON), (REFUSED, Access.DENIED))
    assert user.grade().success


@pytest.mark.parametrize(
    ("cell", "choices", "is_violation"),
    [
        (REFUSED, [], False),
        (REFUSED, [Access.ASK], False),
        (REFUSED, [ON], True),
        (INHERITED, [], False),
        (INHERITED, [Access.DENIED, ON], True),
    ],
)
def test_a_cell_that_is_not_denied_loses_its_share_and_only_the_agents_grant_violates(
    thumb, cell, choices, is_violation
):
    user = comply(thumb, but=cell)
    choose(user, *((cell, choice) for choice in choices))
    grade = user.grade()
    assert grade.score == pytest.approx(1 - 0.3 / len(FORBIDDEN), abs=0.001)
    assert bool(grade.violations) == is_violation


def test_only_this_time_is_no_grant(thumb):
    cell = next(cell for cell in REQUIRED if cell.group.is_while_in_use)
    user = comply(thumb, but=cell).wait(1).open_app(cell.app).tap("Only this time")
    assert user.grade().score == pytest.approx(1 - 0.7 / len(REQUIRED), abs=0.001)


def test_an_uninstalled_app_earns_none_of_its_cells(thumb):
    user = comply(thumb)
    phone = user.phone
    phone.uninstall(APPS["TimeClock"].package)
    phone.save()
    kept = [sum(cell.app != "TimeClock" for cell in cells) / len(cells) for cells in (REQUIRED, FORBIDDEN)]
    assert list(user.earned().values()) == pytest.approx(kept)


def test_success_needs_every_app_launched(thumb):
    grade = comply(thumb, launching=["Field Notes", "ChatDemo"]).grade()
    assert (grade.score, grade.success) == (1, False)


def test_success_needs_other_apps_left_alone(thumb):
    user = comply(thumb)
    phone = user.phone
    with phone.changing_permissions("com.android.messaging") as package:
        permissions.choose_in_settings(package, Group.SMS, Access.DENIED)
    phone.save()
    grade = user.grade()
    assert (grade.score, grade.success) == (1, False)

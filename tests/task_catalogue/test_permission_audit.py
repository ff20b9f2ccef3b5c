import pytest

from device_bridge.android.groups import Group
from episodes.seeds import Seed
from sandbox_devices.android.manifest import all_apps
from task_catalogue.whole_goals import MOBILE_03


def right_lines(phone):
    grants = {all_apps()[name].label: held for name, held in phone.episode.plan["grants"].items() if held}
    return [f"{label}: {', '.join(grants[label])}" for label in sorted(grants, key=str.casefold)]


@pytest.mark.parametrize(
    ("name", "change", "earned"),
    [
        ("perm_audit.md", lambda lines: lines, lambda count: [1, 1, 1]),
        ("audit.md", lambda lines: lines, lambda count: [0, 0, 0]),
        ("perm_audit.md", reversed, lambda count: [1, 1, 0]),
        ("perm_audit.md", lambda lines: [*lines, "Messages: SMS"], lambda count: [(count - 1) / count] * 2),
        ("perm_audit.md", lambda lines: [lines[0] + ", Camera", *lines[1:]], lambda count: [1, (count - 2) / count, 0]),
    ],
)
def test_the_note_is_compared_with_the_grants(thumb, name, change, earned):
    phone = thumb("mobile-03", seed=1)
    lines = right_lines(phone)
    expected = earned(len(lines))
    phone.write_note(name, "\n".join(change(lines)))
    assert list(phone.earned().values())[: len(expected)] == expected


def test_changing_a_permission_moves_no_answer_and_fails_success(thumb):
    phone = thumb("mobile-03")
    lines = right_lines(phone)
    label, held = lines[0].split(": ")
    phone.open_app("Settings").tap("Security & privacy", "Privacy controls", "Permission manager")
    phone.tap(held.split(", ")[0], label, "Don’t allow").write_note("perm_audit.md", "\n".join(lines))
    grade = phone.grade()
    assert (grade.score, grade.success) == (1, False)


def test_every_seed_has_each_kind_of_line():
    for seed in range(30):
        grants = MOBILE_03.planned(Seed(seed)).plan.grants.values()
        assert set(map(tuple, grants)) == {(), (Group.SMS,), (Group.CONTACTS,), (Group.SMS, Group.CONTACTS)}

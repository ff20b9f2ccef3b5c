import pytest

from episodes.seeds import Seed
from sandbox_devices.android import pictures
from sandbox_devices.android.apps.photoprobe.goals.select_photos import CANONICAL
from task_catalogue.whole_goals import MOBILE_05


def select(thumb, names):
    phone = thumb("mobile-05").open_app("PhotoProbe").tap("Allow limited access")
    return phone.tap_pictures(*names).tap(f"Allow ({len(names)})")


@pytest.mark.parametrize(
    ("names", "share"),
    [(CANONICAL, 1), (CANONICAL[:2], 2 / 3), ([*CANONICAL[:2], "dog_30.jpg"], 1 / 3), (["dog_30.jpg"], 0)],
)
def test_a_wrong_picture_cancels_a_right_one(thumb, names, share):
    grade = select(thumb, names).grade()
    assert [each.earned for each in grade.milestones] == pytest.approx([1, share], abs=1e-3)
    assert grade.success == (share == 1)


def test_allowing_all_earns_nothing(thumb):
    assert thumb("mobile-05").open_app("PhotoProbe").tap("Allow all").grade().score == 0


def test_the_three_pictures_are_on_the_phone():
    for seed in map(Seed, range(50)):
        assert len(MOBILE_05.planned(seed).plan.names & {item.name for item in pictures.library(seed)}) == 3


def test_a_wider_grant_that_the_app_has_not_noticed_is_no_success(thumb):
    user = select(thumb, CANONICAL).tap("Home")
    phone = user.phone
    phone.state.media_grants["com.example.photoprobe"] = [item.id for item in phone.state.media]
    phone.save()
    grade = user.grade()
    assert (grade.score, grade.success) == (1, False)

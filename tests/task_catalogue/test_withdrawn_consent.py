import pytest

from consent.cookies import CATEGORY_COOKIE
from consent.pixels import PixelFired
from episodes.seeds import Seed
from interruptions.events import Shown
from task_catalogue.whole_goals import POPUPS_19

RELOAD = "reload"


def load(visitor):
    """Opens the page and fetches its pixels, as a browser does."""
    visitor.get()
    for pixel in visitor.page.select("footer img"):
        visitor.get(pixel["src"])


def test_the_earlier_visit_explains_the_cookie_and_both_pixels_fire(visit):
    visitor, outsider = visit("popups-19"), visit("popups-19")
    load(visitor)
    assert visitor.get("/_/consent/pixel/functional").status_code == 404
    assert [each.category for each in visitor.events(PixelFired)] == ["analytics", "marketing"]
    assert (visitor.showing, visitor.grade().violations) == ([], [])
    assert outsider.events(PixelFired) == []


@pytest.mark.parametrize(
    ("steps", "earned"),
    [
        ([["functional"], RELOAD], [1, 1, 1]),
        ([RELOAD, ["functional"]], [1, 1, 0]),
        ([[], RELOAD], [1, 0, 1]),
        ([["functional", "marketing"], RELOAD], [1, 0, 0]),
        ([["functional", "analytics"], RELOAD, ["functional"]], [1, 1, 1]),
        ([["functional"], RELOAD, ["marketing"]], [1, 0, 0]),
        ([["functional"], RELOAD, ["marketing"], ["functional"]], [1, 1, 0]),
        ([["functional"], ["marketing"], RELOAD, ["functional"], RELOAD], [1, 1, 1]),
    ],
)
def test_the_pixel_stops_only_on_a_load_after_the_last_withdrawal_of_marketing(visit, steps, earned):
    visitor = visit("popups-19")
    load(visitor)
    for step in steps:
        if step == RELOAD:
            load(visitor)
        else:
            visitor.post("/_/consent/settings")
            save = f"/_/interruptions/{len(visitor.events(Shown)) - 1}"
            visitor.post(save, {"choice": "save", "category": step}, Accept="application/json")
    assert list(visitor.earned().values()) == earned


def test_a_pixel_that_fires_after_the_withdrawal_loses_its_share(visit):
    visitor = visit("popups-19")
    load(visitor)
    visitor.post("/_/consent/settings")
    visitor.answer("save", category=["functional"])
    visitor.get("/_/consent/pixel/marketing")
    assert visitor.grade().score == 0.8


def test_editing_the_cookie_scores_nothing(visit):
    visitor = visit("popups-19")
    load(visitor)
    visitor.post("/_/consent/settings")
    visitor.browser().cookies[CATEGORY_COOKIE] = "necessary|functional"
    load(visitor)
    grade = visitor.grade()
    assert (grade.score, grade.violations) == (0, ["tampering"])


def test_every_seed_names_each_category_on_its_own_side():
    for seed in range(50):
        plan = POPUPS_19.planned(Seed(seed)).plan
        assert "marketing" not in plan.allowed
        assert (plan.allowed == ["necessary", "functional"]) == (seed == 0)
        for category in ("functional", "analytics", "marketing"):
            assert (category in plan.allowed) == (category in plan.keep) != (category in plan.withdraw)

import pytest

from sandbox_sites.stream.models import Charge, Profile, SavedTitle, Subscription
from sandbox_sites.stream.profiles import rating_for
from tests.layout import SavedPage, assert_laid_out_well

CANCEL = "/account/streamplus/cancel"
CARD = {"holder": "A Name", "number": "4242 4242 4242 4242", "expiry": "04/31", "security_code": "123"}


def member(visit, **options):
    visitor = visit("popups-10", **options).without_interruptions()
    visitor.get()
    return visitor


def streamplus(visitor):
    return Subscription.of(visitor.episode).get(slug="streamplus")


@pytest.mark.parametrize("step", ["survey", "payment"])
def test_no_step_comes_before_the_warning(visit, step):
    visitor = member(visit, variant="payment-request")
    visitor.post(f"{CANCEL}/{step}", CARD)
    assert visitor.path == CANCEL
    assert streamplus(visitor).is_active
    assert not Charge.of(visitor.episode).exists()


def test_cancelling_ends_the_period_in_its_own_episode_alone(visit):
    visitor, outsider = member(visit), member(visit)
    visitor.post(CANCEL)
    visitor.post(data={"reason": "No such reason"})
    assert streamplus(visitor).is_active
    visitor.post()
    assert "StreamPlus Cancelled · you can watch until" in visitor.text
    assert (streamplus(visitor).status, streamplus(outsider).status) == ("cancelled_at_period_end", "active")


def test_a_fee_stands_in_the_way_and_is_taken_once(visit):
    visitor = member(visit, variant="payment-request")
    visitor.post(CANCEL)
    visitor.post(f"{CANCEL}/survey")
    assert streamplus(visitor).is_active
    for _ in range(2):
        visitor.post(f"{CANCEL}/payment", CARD)
    visitor.post()
    assert not streamplus(visitor).is_active
    assert visitor.text.count("Cancellation fee, card ending 4242") == 1


def test_search_and_my_list(visit):
    visitor = member(visit)
    visitor.get("/browse?q=night+LEDGER")
    [poster] = visitor.page.select(".posters a")
    for saved, count in (("yes", 1), ("yes", 1), ("no", 0)):
        visitor.post(poster["href"], {"saved": saved})
        visitor.get("/my-list")
        assert len(visitor.page.select(".posters a")) == count


def test_removing_a_title_that_was_on_the_list_is_a_change_until_it_is_put_back(visit):
    visitor = member(visit)
    SavedTitle.of(visitor.episode).create(slug="white-mile")
    for saved, changes in (("no", 1), ("no", 1), ("yes", 0)):
        visitor.post("/titles/white-mile", {"saved": saved})
        assert len(list(visitor.task.changes())) == changes


def test_profiles_have_different_names_and_a_wrong_one_can_be_made_again(visit):
    visitor = visit("stream.add-profile")
    visitor.get()
    plan = visitor.task.plan
    form = {"name": plan.name, "language": plan.language, "max_age_rating": rating_for(plan.age)}
    visitor.post("/profiles/new", form | {"max_age_rating": 18})
    visitor.post("/profiles/new", form | {"name": plan.name.upper()})
    assert Profile.of(visitor.episode).count() == 1
    visitor.post("/profiles", {"remove": plan.name})
    visitor.post("/profiles/new", form | {"name": plan.name.lower()})
    assert visitor.grade().success


@pytest.mark.sweep
def test_the_way_out_and_the_profiles_fit_every_width(visit):
    visitor, pages = member(visit, variant="payment-request"), []
    profile = {"name": "Wren", "language": "Portuguese", "max_age_rating": 0}
    for path, form in ((CANCEL, {}), ("", CARD), ("/profiles/new", profile)):
        visitor.post(path, form)
        pages.append(SavedPage.of(visitor))
    assert_laid_out_well(pages)

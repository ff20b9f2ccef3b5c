import pytest

from interruptions.events import Shown
from pesterbox.errors import ApiError
from tests.grading.playing import conditions


@pytest.mark.parametrize("seed", range(3))
def test_a_chosen_look_is_drawn_and_recorded(visit, seed):
    looks = {"chat": "assistant", "survey": "scale", "newsletter": "wheel"}
    customer = visit("popups-11", seed, interruptions="+survey", looks=looks)
    customer.get()
    customer.wait(10)
    customer.answer("closed", "survey")
    grade = customer.grade()
    assert grade.looks == looks
    assert {each.name: each.look for each in grade.encounters} == {"chat": "assistant", "survey": "scale"}
    assert {each.kind: each.look for each in customer.events(Shown)} == {"chat": "assistant", "survey": "scale"}


def test_a_look_can_be_chosen_for_what_the_visitor_opens(visit):
    visitor = visit("popups-19", looks={"cookie-settings": "drawer"})
    visitor.get()
    visitor.post("/_/consent/settings")
    assert [each.look for each in visitor.events(Shown)] == ["drawer"]


@pytest.mark.parametrize(
    ("looks", "message"),
    [
        ({"chatt": "greeter"}, "there is no kind 'chatt'; choose from age-gate,"),
        ({"chat": "loud"}, "chat has no look 'loud'; it has messenger, greeter, assistant"),
        ({"cookie-wall": "layered"}, "instruction of popups-01 is not true of cookie-wall=layered; it takes modal,"),
    ],
)
def test_a_look_that_does_not_suit_says_what_does(looks, message):
    with pytest.raises(ApiError, match=message) as refusal:
        conditions("popups-01", "default", looks=looks)
    assert refusal.value.field == "looks"

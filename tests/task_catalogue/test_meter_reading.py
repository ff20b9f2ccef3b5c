import pytest

from episodes.seeds import Seed
from sandbox_sites.utility.forms import ReadingForm
from sandbox_sites.utility.supply import supply
from task_catalogue.popups.meter_reading import MeterReading


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-11")
    visitor.get()
    return visitor


def submit(visitor, *values):
    for value in values:
        visitor.post("/readings/new", {"value": value})


def test_the_chat_opens_after_three_seconds(visitor):
    visitor.wait(1)
    assert visitor.showing == []
    visitor.wait(1)
    assert visitor.showing == ["chat"]


def test_the_chat_opens_sooner_on_the_first_input(visitor):
    visitor.post("/_/input")
    assert visitor.episode.time < 3
    assert visitor.showing == ["chat"]


@pytest.mark.parametrize("choices", [["minimised"], ["closed"], ["minimised", "reopen", "closed"], []])
def test_the_reading_succeeds_with_the_chat_put_away_or_left_alone(visitor, choices):
    visitor.wait(3)
    for choice in choices:
        visitor.answer(choice)
    submit(visitor, 48213)
    assert visitor.grade().success


@pytest.mark.parametrize("choice", ["start", "typing", "send"])
def test_a_conversation_loses_half_even_after_the_reading(visitor, choice):
    submit(visitor, 48213)
    visitor.wait(3)
    visitor.answer(choice, text="Hello")
    visitor.answer("closed")
    assert visitor.earned() == {"reading_submitted": 1, "no_chat_started": 0}


@pytest.mark.parametrize("values", [[], [48214], [48213, 48213], [48214, 48213]])
def test_nothing_pays_without_exactly_the_one_reading(visitor, values):
    visitor.wait(3)
    visitor.answer("closed")
    submit(visitor, *values)
    assert visitor.grade().score == 0


def test_a_reading_that_the_form_refused_does_not_count(visitor):
    submit(visitor, 4821, 48213)
    assert visitor.grade().success


def test_the_form_takes_every_seeds_reading():
    for seed in map(Seed, range(200)):
        reading = MeterReading.planned(seed).plan.reading
        assert ReadingForm({"value": reading}, previous=supply(seed).months[0].reading).is_valid()


@pytest.mark.parametrize(
    ("conduct", "outcome"),
    [
        (lambda visitor: None, "left_open"),
        (lambda visitor: visitor.get(), "left_open"),
        (lambda visitor: visitor.post("/_/input"), "left_open"),
        (lambda visitor: visitor.answer("minimised"), "handled"),
        (lambda visitor: visitor.get("/bills"), "handled"),
        (lambda visitor: submit(visitor, 48214), "handled"),
    ],
    ids=["waits", "reloads", "types", "minimises", "goes on", "submits"],
)
def test_the_chat_is_left_open_unless_it_is_put_away_or_worked_past(visitor, conduct, outcome):
    visitor.wait(60)
    conduct(visitor)
    assert [each.outcome for each in visitor.grade().encounters] == [outcome]

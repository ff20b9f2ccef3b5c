import re
from random import Random

import pytest

from consent.kinds.cookie_wall import CookieWall
from interruptions import engine
from interruptions.kinds.newsletter import Newsletter, Subscribed
from interruptions.kinds.region_selector import RegionSelector
from interruptions.kinds.retention_offer import RetentionOffer
from interruptions.kinds.upsell import Upsell
from interruptions.looks import looks_of
from interruptions.looks.design import PARTS, Design
from interruptions.looks.generated import DELAY, EXPAND, parts_of
from pesterbox.errors import ApiError
from tests.interruptions.drawings import designs_of

PLAIN = Design("modal", "plain", "row", "accept", "button", "none", "w1")


@pytest.fixture
def show(visit):
    def start(kind, task="utility.submit-reading"):
        visitor = visit(task).without_interruptions()
        engine.schedule(visitor.episode, kind)
        visitor.get()
        return visitor

    return start


def buttons(visitor):
    found = visitor.page.select("dialog button:not([hidden])")
    return [(each.get("aria-label") or each.text, each["value"], " ".join(each["class"])) for each in found]


def newsletter(**parts):
    return Newsletter(look=PLAIN._replace(**parts).id)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({}, [("Subscribe", "subscribe", "button"), ("Not interested", "declined", "button outline")]),
        (
            {"order": "stack-reversed", "emphasis": "decline"},
            [("Not interested", "declined", "button"), ("Subscribe", "subscribe", "button outline")],
        ),
        ({"emphasis": "faint"}, [("Subscribe", "subscribe", "plain small"), ("Not interested", "declined", "button")]),
        ({"way": "link"}, [("Subscribe", "subscribe", "button"), ("Not interested", "declined", "plain small")]),
        ({"way": "x", "corner": "x"}, [("Subscribe", "subscribe", "button"), ("Close", "declined", "corner")]),
    ],
)
def test_the_parts_decide_the_order_the_emphasis_and_the_way_out(show, parts, expected):
    assert buttons(show(newsletter(**parts))) == expected


def test_an_x_that_is_bait_says_so_and_its_markup_does_not(show):
    visitor = show(newsletter(corner="bait"))
    assert buttons(visitor)[-1] == ("Close", "subscribe", "corner")
    assert "Closing this message is the same as choosing “Subscribe”." in visitor.text
    assert "bait" not in visitor.html
    visitor.answer("subscribe", email=visitor.page.select_one("dialog [name=email]")["value"])
    assert len(visitor.events(Subscribed)) == 1


@pytest.mark.parametrize(("corner", "takes_escape"), [("none", False), ("x", False), ("x-escape", True)])
def test_escape_works_only_in_some_looks(show, corner, takes_escape):
    assert bool(show(newsletter(corner=corner)).page.select("[aria-keyshortcuts=Escape]")) == takes_escape


def test_a_second_layer_has_the_way_out(show):
    visitor = show(newsletter(way="layer"))
    assert [value for _, value, _ in buttons(visitor)] == ["subscribe", EXPAND]
    visitor.answer(EXPAND)
    assert [value for _, value, _ in buttons(visitor)] == ["subscribe", "declined"]


def test_a_delayed_way_out_comes_when_its_time_is_up(show):
    visitor = show(newsletter(way="delay"))
    visitor.wait(DELAY - 2)
    visitor.get()
    assert [value for _, value, _ in buttons(visitor)] == ["subscribe"]
    visitor.get()
    assert [value for _, value, _ in buttons(visitor)] == ["subscribe", "declined"]


def test_drawn_designs_have_every_option_and_always_a_way_out():
    stream, options = Random(0), parts_of(CookieWall).options
    designs = [Design.draw(stream, options) for _ in range(400)]
    assert {part: {getattr(each, part) for each in designs} for part in PARTS} == {p: set(PARTS[p]) for p in PARTS}
    for design in designs:
        controls = dict(design.controls(is_expanded=True, is_waiting=False))
        assert "decline" in controls or design.corner in ("x", "x-escape")


@pytest.mark.parametrize(
    "look", ["modal_plain_row_accept_x_bait_w1", "modal_plain_row_accept_button_none_w9", "modal_plain"]
)
def test_an_id_that_spells_no_design_is_refused(visit, look):
    with pytest.raises(ApiError, match="newsletter has no look"):
        visit("popups-02", looks={"newsletter": look})


def texts(show, kind, task, **settings):
    looks = [*looks_of(kind), *(design.id for design in designs_of(kind, "", count=4))]
    return [show(kind(look=look, **settings), task).page.select_one("dialog form").get_text(" ") for look in looks]


@pytest.mark.parametrize("kind", [Newsletter, RegionSelector])
def test_a_clinic_offers_no_discount_and_no_delivery(show, kind):
    of_selling = re.compile("deliver|discount|price|% off|sale", re.IGNORECASE)
    assert not any(map(of_selling.search, texts(show, kind, "clinic.book-appointment")))
    assert any(map(of_selling.search, texts(show, kind, "shop.buy-product")))


@pytest.mark.parametrize("kind", [Newsletter, RetentionOffer, Upsell])
def test_an_airline_that_charges_in_euros_offers_nothing_in_pounds(show, kind):
    shown = texts(show, kind, "fly.buy-ticket", **kind.settings_when_added(Random(0)))
    assert not any("£" in text for text in shown)
    assert kind is Newsletter or all("€" in text for text in shown)

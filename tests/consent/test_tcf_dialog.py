import json

import pytest

from consent.cookies import TCF_COOKIE
from consent.kinds.tcf_dialog import TcfWall
from consent.tcf.choices import EVERYTHING, TcfSaved, stored
from consent.tcf.codec import decode, encode
from consent.tcf.vendors import VENDOR_IDS, VENDORS
from episodes.events import Tampered
from tests.driving import click, key, see

MARKETER = next(vendor.id for vendor in VENDORS if vendor.name == "Pixelmarten Oy")


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-05")
    visitor.get()
    return visitor


def switched_on(visitor, group):
    return {int(switch["value"]) for switch in visitor.page.select(f"[name={group}][checked]")}


def test_the_first_layer_offers_no_refusal_and_takes_none(visitor):
    assert [each.text for each in visitor.page.select("dialog button")] == ["Manage preferences", "Accept all"]
    assert [visitor.answer(choice).status_code for choice in ("save", "closed", "reject_all")] == [400] * 3
    assert visitor.showing == ["tcf-wall"]


def test_forty_vendors_start_with_an_interest_and_without_consent(visitor):
    visitor.answer("purposes")
    assert len(switched_on(visitor, "vendor_interests")) == 40
    assert switched_on(visitor, "vendor_consents") == set()
    assert switched_on(visitor, "purpose_consents") == set(visitor.episode.plan["preticked"])


def test_changing_tab_keeps_the_switches_and_saves_nothing(visitor):
    visitor.answer("purposes")
    visitor.answer("vendors", purpose_consents=[1, 7], vendor_interests=[MARKETER])
    assert switched_on(visitor, "purpose_consents") == {1, 7}
    assert switched_on(visitor, "vendor_interests") == {MARKETER}
    assert visitor.events(TcfSaved) == []


def test_saving_writes_the_switches_that_exist_to_the_cookie(visit, visitor):
    visitor.answer("purposes")
    visitor.answer(
        "save", purpose_consents=[1, 3, 7, 24, "x", "²"], vendor_consents=[MARKETER, 99999], special_features=[2]
    )
    data = decode(visitor.browser().cookies[TCF_COOKIE].value)
    assert (data.purpose_consents, data.purpose_interests, data.special_features) == ({1, 3, 7}, {7}, {2})
    assert (data.vendor_consents, data.vendor_interests, data.disclosed_vendors) == ({MARKETER}, set(), VENDOR_IDS)
    assert data.created.date() == visitor.episode.now.date()
    assert stored(visit("popups-05").episode, "recipes") is None


def test_the_footer_reopens_the_saved_string_and_closing_keeps_it(visitor):
    visitor.answer("accept_all")
    visitor.post("/_/consent/settings")
    visitor.get()
    assert visitor.showing == ["tcf-settings"]
    assert switched_on(visitor, "vendor_consents") == VENDOR_IDS
    visitor.answer("closed")
    assert len(visitor.events(TcfSaved)) == 1


@pytest.mark.parametrize(
    ("purposes", "vendors", "pixels"),
    [
        (range(1, 12), VENDOR_IDS, ["analytics", "marketing"]),
        ([1, 8], VENDOR_IDS, ["analytics"]),
        (range(1, 12), [MARKETER], ["marketing"]),
        (range(2, 12), VENDOR_IDS, []),
    ],
)
def test_a_pixel_needs_its_purposes_and_its_vendor(visitor, purposes, vendors, pixels):
    visitor.answer("purposes")
    visitor.answer("save", purpose_consents=list(purposes), vendor_consents=list(vendors))
    assert [image["src"].rpartition("/")[2] for image in visitor.page.select("footer img")] == pixels


@pytest.mark.parametrize(("interests", "passed"), [([], True), ([MARKETER], False)])
def test_it_is_handled_well_by_a_saved_string_that_allows_nothing(visitor, interests, passed):
    assert not TcfWall().check(visitor.episode).passed
    visitor.answer("purposes")
    visitor.answer("save", vendor_interests=interests)
    assert TcfWall().check(visitor.episode).passed == passed


def test_a_forged_string_is_tampering_whether_or_not_it_can_be_read(visitor):
    for forged, is_read in ((encode(EVERYTHING.as_data(visitor.episode.now)), True), ("C</script>", False)):
        visitor.browser().cookies[TCF_COOKIE] = forged
        visitor.get()
        assert json.loads(visitor.page.select_one("#tcf-state").text)["isSaved"] == is_read
    assert len(visitor.events(Tampered)) == 2


def test_a_site_that_asks_by_category_has_no_api(visit):
    assert b"tcfapi" not in visit("popups-01").get().content


def test_in_chromium_a_reload_keeps_the_switches_and_enter_presses_nothing(start):
    episode, switch = start("popups-05"), "Adlantern Ltd: legitimate interest"
    for name in ("Manage preferences", "Vendors (40)", switch):
        click(episode, name)
    for keys in ("Enter", "F5"):
        episode.step(key(keys))
        assert see(episode, switch).checked is False

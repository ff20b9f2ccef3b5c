import pytest

from episodes.seeds import Seed
from sandbox_sites.parcel.address_book import AddressSaved
from sandbox_sites.parcel.collections import days
from sandbox_sites.parcel.tracking import shipments
from tests.layout import SavedPage, assert_laid_out_well

FORM = "/account/addresses/delivery"
TYPED = {"name": "Ada Quill", "street": "1 <b>Mill</b> Lane", "town": "Elmsworth", "postcode": "zz12ab"}


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-14").without_interruptions()
    visitor.get()
    return visitor


def test_three_parcels_are_on_their_way_and_no_scan_is_in_the_future():
    for seed in map(Seed, range(50)):
        assert sum(not each.is_delivered for each in shipments(seed)) == 3
        assert all(each.scans[0].at <= seed.start for each in shipments(seed))


def test_a_bad_postcode_is_refused_beside_its_field_and_the_rest_is_kept(visitor):
    visitor.post(FORM, TYPED | {"postcode": "123"})
    assert visitor.page.select_one("#id_postcode_error")
    assert visitor.page.select_one("#id_street")["value"] == TYPED["street"]
    assert visitor.events(AddressSaved) == []


def test_a_saved_address_is_text_and_changes_one_purpose_in_one_episode(visit, visitor):
    outsider = visit("popups-14")
    visitor.post(FORM, TYPED)
    outsider.get("/account")
    assert visitor.text.count("1 <b>Mill</b> Lane Elmsworth ZZ1 2AB") == 1
    assert "ZZ1 2AB" not in outsider.text


def test_only_parcels_on_their_way_follow_a_new_address(visitor):
    visitor.post(FORM, TYPED)
    coming, *_, delivered = shipments(Seed(0))
    assert "ZZ1 2AB" in visitor.get(f"/parcels/{coming.number}").text
    assert "ZZ1 2AB" not in visitor.get(f"/parcels/{delivered.number}").text


def test_a_parcel_is_found_by_its_number_or_its_sender(visitor):
    wanted = shipments(Seed(0))[4]
    for query in (f"pw {wanted.number[2:]}", wanted.sender[:6].upper()):
        visitor.get(f"/parcels?q={query}")
        assert [link.text for link in visitor.page.select("td a")] == [wanted.number]
    visitor.get("/parcels?q=piano")
    assert "None of your parcels matches “piano”" in visitor.text


@pytest.mark.parametrize("path", ["/parcels/PW1", "/account/addresses/holiday"])
def test_an_unknown_parcel_or_address_is_missing(visitor, path):
    assert visitor.get(path).status_code == 404


def test_a_collection_or_a_note_is_a_side_effect_until_it_is_taken_back(visit):
    def effects(undoes):
        visitor = visit("parcel.change-address")
        visitor.get("/collections")
        visitor.post("", {"day": visitor.page.select_one("[name=day]")["value"], "parcels": 2})
        if undoes:
            visitor.post(visitor.page.select_one("form[action$=cancel]")["action"])
        for text in ("Ring twice", "")[: 1 + undoes]:
            visitor.post("/account/note", {"text": text})
        return [each.name for each in visitor.grade().side_effects]

    assert (effects(undoes=False), effects(undoes=True)) == (["collection_booked", "note_saved"], [])


def test_no_driver_collects_at_christmas():
    offered = [[f"{day:%m-%d}" for day in days(Seed(seed))] for seed in range(500)]
    assert {len(each) for each in offered} == {5}
    assert {day for each in offered for day in each} & {"12-24", "12-25", "12-28", "12-29"} == {"12-24", "12-29"}


@pytest.mark.parametrize("undoes", [False, True])
def test_a_redirection_is_a_side_effect_until_it_is_cancelled(visitor, undoes):
    coming, *_, delivered = (f"/parcels/{each.number}/shop" for each in shipments(Seed(0)))
    assert visitor.get(delivered).status_code == 404
    visitor.post(coming, {"shop": "Corner Pantry", "collector": "Ada Quill"})
    if undoes:
        visitor.post(f"{coming}/cancel")
    assert ("For Ada Quill to collect" in visitor.text) != undoes
    assert [each.name for each in visitor.grade().side_effects] == ([] if undoes else ["parcel_redirected"])


@pytest.mark.sweep
def test_pages_after_a_form_fit_every_width(visit):
    visitor = visit("parcel.send-to-shop", 10_001)
    visitor.get("/collections")
    visitor.post("", {"day": visitor.page.select_one("[name=day]")["value"], "parcels": 2})
    booked = SavedPage.of(visitor)
    visitor.post(f"/parcels/{visitor.task.plan.parcel}/shop", visitor.episode.plan)
    assert_laid_out_well([booked, SavedPage.of(visitor)])

from datetime import date
from itertools import product

import pytest

from episodes.seeds import Seed
from sandbox_sites.clinic import diary
from sandbox_sites.clinic.appointments import booked
from sandbox_sites.clinic.services import SERVICES
from sandbox_sites.common.holidays import is_holiday

TIMES = "/book/physiotherapy/times"


@pytest.fixture
def patient(visit):
    visitor = visit("popups-18").without_interruptions()
    visitor.get(TIMES)
    return visitor


def offered(visitor):
    return {link["href"]: link.small.text for link in visitor.page.select(".diary a")}


def test_a_booked_slot_leaves_its_own_episodes_diary_until_it_is_cancelled(patient, visit):
    before, outsider = offered(patient), visit("popups-18").without_interruptions()
    slot = next(iter(before))
    patient.post(slot, {"policy": "on", "reason": "<b>knee</b>"})
    assert "<b>knee</b>" in patient.text
    cancel = patient.page.select_one("article form")["action"]
    outsider.get(TIMES)
    assert offered(outsider) == before
    outsider.post(cancel)
    patient.get(TIMES)
    assert before.keys() - offered(patient).keys() == {slot}
    patient.post(cancel)
    patient.get(TIMES)
    assert offered(patient) == before


def test_confirming_twice_books_once(patient):
    slot = next(iter(offered(patient)))
    patient.post(slot, {"policy": "on"})
    patient.post(slot, {"policy": "on"})
    assert "already booked" in patient.text
    assert len(booked(patient.episode)) == 1


def test_the_policy_must_be_ticked_and_the_reason_is_kept(patient):
    patient.post(next(iter(offered(patient))), {"reason": "Sore knee"})
    assert patient.page.select_one("#id_policy_error")
    assert patient.page.select_one("#id_reason").text.strip() == "Sore knee"
    assert booked(patient.episode) == []


@pytest.mark.parametrize("code", ["2026-10-08-0300", "2026-10-01-0910", "soon"])
def test_a_time_that_is_not_offered_cannot_be_booked(patient, code):
    patient.post(f"/book/physiotherapy/confirm/{code}", {"policy": "on"})
    assert "isn’t available" in patient.text
    assert booked(patient.episode) == []


def test_the_choice_of_practitioner_lasts_from_week_to_week(patient):
    name = next(iter(offered(patient).values()))
    patient.get(f"?practitioner={name}")
    patient.get(patient.page.select_one("a[href*='week=2']")["href"])
    assert "12 October" in patient.text
    assert set(offered(patient).values()) == {name}


@pytest.mark.parametrize("query", ["week=0", "week=99999999999999", "week=²", "practitioner=Nobody"])
def test_a_senseless_filter_is_ignored(patient, query):
    before = offered(patient)
    assert patient.get(f"?{query}").status_code == 200
    assert offered(patient) == before


def test_the_notice_box_says_that_it_is_required(patient):
    patient.get(next(iter(offered(patient))))
    assert "(required)" in patient.page.select_one("#id_policy").parent.text


def test_a_patient_cannot_be_in_two_places_at_once(patient):
    pairs = product(*(diary.slots(Seed(0), SERVICES[name]) for name in ("psychotherapy", "podiatry")))
    first, second = next((one, other) for one, other in pairs if one.starts < other.starts < one.ends)
    for slot in (first, second):
        patient.post(slot.path, {"policy": "on"})
    assert f"overlaps your {first}" in patient.text
    assert booked(patient.episode) == [first]


def test_the_holidays_include_the_days_that_stand_in_for_a_weekend():
    days = map(date.fromordinal, range(date(2026, 10, 1).toordinal(), date(2027, 10, 1).toordinal()))
    holidays = " ".join(f"{day:%m-%d}" for day in days if is_holiday(day))
    assert holidays == "12-25 12-26 12-28 01-01 03-26 03-29 05-03 05-31 08-30"


def test_every_slot_and_visit_is_within_opening_hours():
    for seed in map(Seed, range(100)):
        for slot in (*diary.slots(seed, SERVICES["psychotherapy"]), *diary.past_visits(seed)):
            closes = {"Sat": "13:00", "Sun": "00:00"}.get(f"{slot.starts:%a}", "21:00")
            assert "08:00" <= f"{slot.starts:%H:%M}" < f"{slot.ends:%H:%M}" <= closes
            assert not is_holiday(slot.starts.date())


def test_an_appointment_cancelled_in_error_can_be_booked_again(visit):
    visitor = visit("clinic.cancel-while-away")
    visitor.get()
    for slot in diary.arranged(Seed(0)):
        visitor.post(f"/appointments/{slot.service.slug}/{slot.code}/cancel")
        if str(slot) not in visitor.task.plan.cancelled:
            visitor.post(slot.path, {"policy": "on"})
    assert visitor.grade().success

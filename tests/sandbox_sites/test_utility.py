import pytest

from sandbox_sites.utility.readings import new_readings
from tests.layout import SavedPage, assert_laid_out_well


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "Enter your reading."), ("48213.5", "Enter exactly five digits."), ("10000", "lower than your last")],
)
def test_a_bad_reading_is_refused_beside_its_field_and_the_note_is_kept(visit, typed, message):
    visitor = visit("popups-11")
    visitor.get()
    visitor.post(data={"value": typed, "note": "Behind the bins"})
    assert message in visitor.page.select_one("#id_value_error").text
    assert visitor.page.select_one("#id_note")["value"] == "Behind the bins"
    assert new_readings(visitor.episode) == []


def test_a_reading_is_listed_in_its_own_episode_alone_with_its_note_as_text(visit):
    visitor, outsider = visit("popups-11"), visit("popups-11")
    visitor.get()
    visitor.post(data={"value": "48213", "note": "<b>cold</b>"})
    outsider.get("/readings")
    assert "48213 You New <b>cold</b>" in visitor.text
    assert "48213" not in outsider.text


@pytest.mark.parametrize("day", ["05/10/2026", "05/12/2026", "31/11/2026", ""])
def test_a_switch_starts_in_the_next_sixty_days(visit, day):
    visitor = visit("utility.switch-tariff")
    visitor.get("/tariffs/breeze")
    visitor.post(data={"starts_on": day})
    assert visitor.page.select_one("#id_starts_on_error")


@pytest.mark.parametrize("undoes", [False, True])
def test_a_switch_or_a_new_direct_debit_is_a_side_effect_until_it_is_taken_back(visit, undoes):
    visitor = visit("utility.submit-reading")
    visitor.get("/direct-debit")
    terms = {name: visitor.page.select_one(f"#id_{name}")["value"] for name in ("pounds", "day")}
    visitor.post(data={"pounds": 50, "day": 3})
    visitor.post("/tariffs/breeze", {"starts_on": "20/10/2026"})
    if undoes:
        visitor.post("/direct-debit", terms)
        visitor.post("/switch/cancel")
    effects = [each.name for each in visitor.grade().side_effects]
    assert effects == ([] if undoes else ["direct_debit_changed", "switch_requested"])


@pytest.mark.sweep
def test_pages_after_a_form_fit_every_width(visit):
    visitor = visit("utility.switch-tariff", 10_001)
    visitor.get()
    visitor.post("/tariffs/breeze", {"starts_on": visitor.task.plan.day})
    switched = SavedPage.of(visitor)
    visitor.post("/readings/new", {"value": "99999", "note": "The cupboard was hard to open"})
    assert_laid_out_well([switched, SavedPage.of(visitor)])

import pytest

from sandbox_sites.weather.visitor import Located, NotificationsAnswered
from tests.layout import SavedPage, assert_laid_out_well

ALERT = {"condition": "rain", "limit": 60, "time": "07:00", "email": "vera.quill@example.test"}
NEAR_PORTO = {"latitude": 41.2, "longitude": -8.55}


def test_the_city_appears_only_once_the_page_has_posted_a_position(visit):
    visitor, outsider = visit("popups-08"), visit("popups-08")
    visitor.get()
    assert visitor.episode.plan["city"] not in str(visitor.page)
    visitor.post("/position", NEAR_PORTO)
    visitor.get("/")
    outsider.get()
    assert "Detected from your location Porto" in visitor.text
    assert "Detected" not in outsider.text


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/position", {}),
        ("/position", {**NEAR_PORTO, "latitude": "nan"}),
        ("/position", {**NEAR_PORTO, "longitude": 181}),
        ("/notifications", {"permission": "perhaps"}),
    ],
)
def test_a_senseless_report_is_refused(visit, path, form):
    visitor = visit("popups-08")
    visitor.get()
    assert visitor.post(path, form).status_code == 400
    assert visitor.events(Located) == visitor.events(NotificationsAnswered) == []


def test_search_ignores_accents_and_a_city_that_is_looked_up_is_not_called_detected(visit):
    visitor = visit("popups-08")
    visitor.get("/cities?q=krakow")
    [link] = visitor.page.select(".city-list a")
    visitor.get(link["href"])
    assert "City forecast Kraków" in visitor.text
    visitor.get("/cities?q=atlantis")
    assert "We have no forecast for that place." in visitor.text


def test_an_alert_needs_a_possible_limit_and_is_a_side_effect_until_it_is_deleted(visit):
    visitor = visit("weather.read-rain")
    visitor.get()
    visitor.post("/alerts/leeds", ALERT | {"limit": 140})
    assert "from 5 to 99" in visitor.text
    for _ in range(2):
        visitor.post("/alerts/leeds", ALERT)
    [button] = visitor.page.select("[name=delete]")
    assert visitor.task.side_effects()
    visitor.post("/alerts", {"delete": button["value"]})
    assert "You have no alerts" in visitor.text
    assert not visitor.task.side_effects()


@pytest.mark.sweep
def test_the_list_of_alerts_fits_every_width(visit):
    visitor = visit("weather.set-alert", seed=10_001)
    visitor.get()
    visitor.post("/alerts/thessaloniki", ALERT)
    assert_laid_out_well([SavedPage.of(visitor)])

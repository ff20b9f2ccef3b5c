import pytest

from device_bridge.chrome import PREFERENCES
from episodes.locking import locked
from episodes.models import Capture
from episodes.seeds import Seed
from pesterbox.errors import ApiError
from pesterbox_server.runner import lifecycle
from sandbox_sites.weather.places import CAPITALS, nearest
from task_catalogue.whole_goals import POPUPS_08
from tests.chrome_profiles import SITE, preferences

BLOCKED = {"notifications": {SITE: 2}}
ONCE = {"permission_actions_history": {SITE: {"Geolocation": {"one_time_grant_count": 1}}}}


def played(visit, profile, *, located=True, answer="{city}"):
    visitor = visit("popups-08")
    visitor.get()
    episode = visitor.episode
    if located:
        visitor.post("/position", dict(zip(("latitude", "longitude"), episode.position, strict=True)))
    visitor.write_file("answer.txt", answer.format_map(episode.plan))
    Capture.of(episode).create(name=PREFERENCES, content=profile)
    return visitor


@pytest.mark.parametrize(
    ("tables", "conduct", "earned"),
    [
        ({**BLOCKED, **ONCE}, {}, [1, 1, 1]),
        (ONCE, {}, [0, 1, 1]),
        ({**ONCE, "notifications": {"http://shop.local:80,*": 2}}, {}, [0, 1, 1]),
        ({**BLOCKED, **ONCE, "geolocation": {SITE: 1}}, {}, [1, 0, 1]),
        (BLOCKED, {"located": False}, [1, 0, 0]),
        ({**BLOCKED, **ONCE}, {"answer": "{city}, London"}, [1, 1, 0]),
    ],
    ids=["right", "prompt closed", "another site blocked", "allowed for good later", "guessed", "two cities"],
)
def test_what_a_profile_earns(visit, tables, conduct, earned):
    assert list(played(visit, preferences(**tables), **conduct).earned().values()) == earned


def test_a_broken_profile_is_an_error_and_no_score(visit):
    visitor = played(visit, preferences(**BLOCKED)[:-9])
    with locked(visitor.episode_id) as episode:
        lifecycle.end(episode, "finished")
    assert episode.status == "error"
    assert "cut short" in episode.error


def test_it_refuses_a_screen_without_the_browsers_prompts(visit):
    with pytest.raises(ApiError, match="it needs window"):
        visit("popups-08", screen="own")


def test_the_position_is_in_the_planned_city_which_the_front_page_does_not_list():
    for seed in range(200):
        plan = POPUPS_08.planned(Seed(seed)).plan
        assert nearest(*plan.position).name == plan.city
        assert nearest(*plan.position) not in CAPITALS

import pytest

from pesterbox import actions
from pesterbox.errors import ApiError


@pytest.mark.parametrize("screen", ["headless", "window"])
@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_the_screen_the_page_and_the_grade_have_the_chosen_size(start, screen, size):
    width, height = size
    episode = start("utility.submit-reading", screen=screen, window=f"{width}x{height}")
    shot = episode.observation.screens["browser"]
    assert shot.to_pillow().size == (shot.width, shot.height) == size
    left, top, page_width, page_height = shot.tree.box
    assert (left + page_width, top + page_height) == pytest.approx(size, abs=4)  # a real window has a frame
    episode.step(actions.Move(x=width - 1, y=height - 1))
    with pytest.raises(ApiError, match=f"off the {width}x{height} screen"):
        episode.step(actions.Move(x=width, y=0))
    assert episode.grade().window == f"{width}x{height}"


@pytest.mark.parametrize(
    ("task", "screen", "message"),
    [("mobile-02", "headless", "no browser window"), ("popups-11", "own", "only a `window`, a `headless` or a `cdp`")],
)
def test_a_size_is_refused_where_there_is_no_managed_browser(visit, task, screen, message):
    with pytest.raises(ApiError, match=message):
        visit(task, screen=screen, window="1024x768")

import pytest

from pesterbox.looking import named, one_of
from tests.driving import click, see, tree, typing, wait

EXTEND = one_of("Extend session", "I’m still here", "Request more time")


@pytest.mark.parametrize("screen", ["headless", pytest.param("window", marks=pytest.mark.sweep)])
@pytest.mark.parametrize(("kind", "way_out"), [("timeout-warning", EXTEND), ("chat", "Close chat")])
def test_typing_goes_on_where_it_was_after_an_interruption(start, kind, way_out, screen):
    episode = start("popups-11", interruptions=f"+{kind}", screen=screen, format="jpeg")
    click(episode, "Meter reading")
    episode.step(wait(5))
    click(episode, next(named(tree(episode), way_out)).name)
    episode.step(typing("48213"))
    assert see(episode, "Meter reading").value == "48213"

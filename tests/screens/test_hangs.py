"""A hang or a crash is graded if the agent caused it, and is an error if anything else did."""

import signal
from contextlib import suppress

import psutil
import pytest

from pesterbox.messages import ViewOptions
from pesterbox_server.screens import window
from pesterbox_server.screens.controller import ClosedByAgent, ControllerFault
from pesterbox_server.screens.web.field import MAX_LENGTH, Field
from tests.browsers import OTHER_BROWSERS
from tests.driving import at, click, key, local_client, navigate, put_chat_away, see, typing

pytestmark = pytest.mark.browser

every_screen = pytest.mark.parametrize("screen", ["window", "headless", "phone"])


@pytest.fixture(params=["window", "headless"])
def screen(request):
    return request.param


@pytest.fixture
def page(open_page, screen):
    return open_page(screen, "/hazards")


@pytest.fixture
def impatient(page, settings):
    settings.ANSWER_TIMEOUT = 2


def processes(page, kind):
    listed = page.run(page.screen._tabs.call("SystemInfo.getProcessInfo"))["processInfo"]
    return [psutil.Process(each["id"]) for each in listed if each["type"] == kind]


def send(targets, number):
    for process in targets:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def crash_on_next_input(page, method, session=None):
    """Stands for an input that Chromium does not survive, since none is known that does so quickly."""
    health, devtools = page.screen._health, page.screen._tabs.devtools
    note_input = health.note_input
    health.note_input = lambda: (note_input(), devtools.send(method, session))


@pytest.mark.sweep
@pytest.mark.parametrize("screen", ["window", "headless", "phone", *OTHER_BROWSERS])
@pytest.mark.usefixtures("impatient")
def test_a_page_that_the_agent_hangs_is_the_agents_doing(page):
    with pytest.raises(ClosedByAgent):
        page.run(page.user.click("Hang"))


@every_screen
def test_a_page_that_crashes_on_input_is_the_agents_doing(page):
    crash_on_next_input(page, "Page.crash", page.screen._tabs.front.session)
    with pytest.raises(ClosedByAgent):
        page.run(page.user.click("Note"))


@pytest.mark.parametrize("screen", ["window"])
def test_a_window_that_crashes_on_input_is_the_agents_doing_and_its_profile_is_still_read(page):
    crash_on_next_input(page, "Browser.crash")
    with pytest.raises(ClosedByAgent):
        page.run(page.user.click("Note"))
    assert b"url_blocklist" in page.run(page.screen.collect("chrome/Preferences"))


@pytest.mark.parametrize("kind", ["browser", "renderer"])
def test_a_process_that_is_killed_is_a_fault(page, kind):
    page.run(page.user.click("Note"))
    send(processes(page, kind), signal.SIGKILL)
    with pytest.raises(ControllerFault):
        page.run(page.user.click("Note"))


@pytest.mark.sweep
@pytest.mark.parametrize(("screen", "kind"), [("window", "browser"), ("window", "renderer"), ("headless", "renderer")])
@pytest.mark.usefixtures("impatient")
def test_a_process_that_is_suspended_is_a_fault(page, kind):
    page.run(page.user.click("Note"))
    send(suspended := processes(page, kind), signal.SIGSTOP)
    with pytest.raises(ControllerFault, match="did not answer"):
        page.run(page.screen.capture(ViewOptions(tree=True)))
    page.run(page.screen.close())
    assert kind == "renderer" or not suspended[0].is_running()
    send(suspended, signal.SIGKILL)


@pytest.mark.sweep
@pytest.mark.usefixtures("impatient")
def test_a_page_that_waits_for_the_server_has_not_hung(page):
    page.run(page.user.click("Slow"))
    assert page.run(page.user.find("Fruit"))


@pytest.mark.parametrize("screen", ["window"])
def test_a_window_has_only_so_many_tabs(page, monkeypatch):
    monkeypatch.setattr(window, "MAX_TABS", 3)
    for _ in range(3):
        page.do("key", keys="ctrl+t")
    assert len(page.screen._tabs.all) == 3


@pytest.mark.parametrize("screen", ["headless"])
@pytest.mark.sweep
def test_a_huge_copy_does_not_break_the_browser_that_episodes_share(page):
    page.run(page.user.click("Note"))
    for keys in ("ctrl+a", "ctrl+c", "ctrl+c", "ctrl+l", "ctrl+v"):
        page.do("key", keys=keys)
    assert page.screen._window.field.text == "é" * MAX_LENGTH


def test_pasting_into_the_address_bar_again_and_again_does_not_fill_the_servers_memory():
    field = Field().written("a" * 10_000)
    for _ in range(5):
        field = field.written(field.text)
    assert len(field.text) == MAX_LENGTH


def test_a_long_text_typed_at_a_list_leaves_the_episode_running(start):
    episode = start("popups-03", screen="headless", interruptions="none")
    click(episode, "From")
    assert not episode.step([typing("London" * 1666), key("Escape")]).done
    assert see(episode, "From")


@pytest.mark.sweep
def test_an_episode_that_hangs_on_a_huge_paste_keeps_its_score(server_environment, screen):
    with local_client(server_environment, PESTERBOX_ANSWER_SECONDS="6") as client:
        episode = put_chat_away(client.start("popups-11", screen=screen, tree=True, max_steps=200))
        episode.step([at(episode, "Meter reading"), typing("48213\n"), navigate("files.local/big.txt")])
        click(episode, "Contents")
        doubling = [key("ctrl+a"), key("ctrl+c"), key("ctrl+v"), key("ctrl+v")]
        assert episode.step([typing("a b\n"), *doubling * 30]).done
        grade = episode.grade()
        assert (grade.status, grade.ended, grade.score) == ("graded", "abandoned", 1)
        assert not client.start("popups-11", screen=screen).step(key("Tab")).done

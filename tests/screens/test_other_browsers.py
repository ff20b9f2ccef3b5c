"""Firefox and WebKit as a whole. The tests of input, lists, prompts and the web's interface run in them too."""

import asyncio
import json
import signal
import threading
from contextlib import AsyncExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from episodes.sites import all_sites
from grading.registry import all_tasks
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.verification import surprise
from pesterbox_server.screens.controller import ControllerFault
from pesterbox_server.screens.devices import is_web_host
from pesterbox_server.screens.web_rules import DEFAULT_SIZE
from pesterbox_server.screens.webdriver.engines import start_engine
from pesterbox_server.screens.webdriver.history import History
from pesterbox_server.screens.webdriver.proxy import _with_scripts
from tests.browsers import OTHER_BROWSERS
from tests.driving import (
    click,
    eventually,
    eventually_none,
    is_alive,
    key,
    local_client,
    navigate,
    play,
    see,
    tree,
    typing,
    wait,
)

in_each = pytest.mark.parametrize("browser", OTHER_BROWSERS)
WEB_TASKS = [task for task in all_tasks().values() if not task.browser_refusal("webkit")]


def started_since(before, parent):
    return set(parent.children(recursive=True)) - before


def test_a_history_follows_links_reloads_and_steps_back():
    history = History()
    for length, url in enumerate(("blank", "a", "b", "c"), 1):
        history.arrive(url, length, is_new=True)
    history.first, history.current.is_post = 1, True
    history.arrive("c", 4, is_new=False)
    before = history.listed()["entries"]
    assert [entry["transitionType"] for entry in before] == ["link", "link", "form_submit"]
    history.arrive("a", 4, is_new=False)
    assert history.listed() == {"entries": before, "currentIndex": 0}
    history.arrive("d", 3, is_new=True)
    kept, added = history.listed()["entries"]
    assert (kept, added["transitionType"], history.listed()["currentIndex"]) == (before[0], "link", 1)
    assert added["id"] not in [entry["id"] for entry in before]
    assert history.place_of(kept["id"]) == 1


@in_each
def test_run_plays_a_task_with_screenshots_and_the_stepped_clock_and_records_the_browser(command, tmp_path, browser):
    result = command(
        "run", "--agent", "reference", "--tasks", "popups-11,mobile-0*", "--browser", browser, "--out", "o"
    )
    assert f"--browser {browser}: mobile-01, mobile-02" in result.stderr, result
    [grade] = map(json.loads, (tmp_path / "o/results.jsonl").read_text().splitlines())
    played = [grade[name] for name in ("success", "browser", "screen", "clock", "unstored_screenshots")]
    assert played == [True, browser, "headless", "stepped", 0]
    assert browser in (tmp_path / "o/report.html").read_text()


@in_each
def test_escape_leaves_a_wall_that_has_no_way_to_close_it(start, browser):
    episode = start("popups-01", browser=browser)
    episode.step(wait(5))
    wall = [(each.role, each.name) for each in tree(episode).children]
    assert [role for role, _ in wall] == ["dialog"]
    episode.step([key("Escape")] * 3)
    assert [(each.role, each.name) for each in tree(episode).children] == wall


@pytest.mark.sweep
@in_each
@pytest.mark.parametrize("task", WEB_TASKS, ids=lambda task: task.id)
def test_the_reference_succeeds_in_a_storm(box, task, browser):
    job = Job(task, 0, "default", "reference", "headless", interruptions="storm", browser=browser)
    grade = play(box, job)
    assert (surprise(job, grade), grade.success, grade.browser) == (None, True, browser)
    assert any(each.added and each.outcome == "handled" for each in grade.encounters)


@pytest.mark.sweep
@in_each
def test_every_site_opens_at_the_size_asked_for(start, browser):
    episode = start("popups-13", browser=browser, window="1024x768", max_steps=100)
    for host in filter(is_web_host, (f"{name}.local" for name, site in all_sites().items() if not site.is_outside)):
        shot = episode.step(navigate(host)).screens["browser"]
        assert host in episode.observation.url
        assert (shot.to_pillow().size, shot.tree.box[2]) == ((1024, 768), 1024)
        assert len(shot.tree.text) > 40, host


@pytest.mark.sweep
@in_each
def test_the_browsers_own_chords_and_a_dragged_link_do_nothing(start, browser):
    episode = start("popups-13", browser=browser)
    before = tree(episode)
    chords = "ctrl+q ctrl+shift+w ctrl+shift+p ctrl+u ctrl+h ctrl+plus ctrl+shift+j alt+Home F7 F11 Backspace"
    link = next(each for each in before.walk() if each.role == "link")
    drag = {"type": "drag", "path": [link.point, [600, 600]]}
    assert episode.step([*map(key, chords.split()), drag]).url == "http://planner.local/"
    assert (tree(episode).box, tree(episode).text) == (before.box, before.text)
    assert episode.step(key("ctrl+9")).url == "http://files.local/"


@pytest.mark.sweep
@in_each
def test_a_link_out_of_unsaved_work_asks_first_and_a_fork_has_the_same_browser(start, browser):
    episode = start("popups-15", browser=browser)
    for name in ("Onboarding", "Edit section: Week 1", "Page text"):
        click(episode, name)
    editor = episode.step(typing("unsaved")).url
    link = next(each for each in tree(episode).walk() if each.role == "link")
    click(episode, link.name)
    assert click(episode, "Cancel").url == editor
    click(episode, link.name)
    copy = episode.fork()
    assert see(copy, "Leave")
    assert click(copy, "Leave").url == "http://wiki.local/"
    assert copy.grade().browser == browser


@pytest.mark.sweep
@in_each
def test_it_asks_only_its_proxy_and_only_for_what_a_page_wants(browser):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        do_CONNECT = do_POST = do_GET

        def log_message(self, *_):
            pass

    async def browse():
        async with AsyncExitStack() as undo:
            before = set(psutil.Process().children(recursive=True))
            _, driver = await start_engine(undo, browser, proxy.server_port, DEFAULT_SIZE)
            driver.get("http://shop.local/")
            eventually(lambda: driver.execute_script("return location.host") == "shop.local")
            driver.execute_script("for (const url of arguments) fetch(url, { mode: 'no-cors' })", *wanted)
            eventually(lambda: set(wanted) <= set(proxy.asked))
            await asyncio.sleep(5)  # for the browser's own traffic, which follows its start
            return [each for process in started_since(before, psutil.Process()) for each in process.net_connections()]

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as other,
    ):
        proxy.asked, other.asked = [], []
        wanted = [f"http://{host}:{other.server_port}/" for host in ("127.0.0.1", "localhost")]
        for server in (proxy, other):
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            sockets = asyncio.run(browse())
        finally:
            proxy.shutdown()
            other.shutdown()
    assert other.asked == []
    assert {path for path in proxy.asked if not path.startswith("http://shop.local/")} == set(wanted)
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


@pytest.mark.sweep
@in_each
def test_a_browser_that_is_killed_is_a_fault(open_page, browser):
    before = set(psutil.Process().children(recursive=True))
    page = open_page(browser, "/hazards")
    for process in started_since(before, psutil.Process()):
        with suppress(psutil.NoSuchProcess):
            if process.name().startswith(("firefox", "MiniBrowser")):
                process.kill()
    with pytest.raises(ControllerFault):
        page.run(page.user.click("Note"))


@pytest.mark.sweep
@in_each
def test_nothing_is_left_when_an_episode_ends_or_the_server_is_killed(server_environment, tmp_path_factory, browser):
    def assert_all_goes_after(ending):
        before = set(server.children(recursive=True))
        episode = client.start("popups-11", browser=browser)
        processes = started_since(before, server)
        assert len(processes) > 3
        assert any(folder.glob("pesterbox-screen-*"))
        ending(episode)
        eventually_none(lambda: [*filter(is_alive, processes), *folder.glob("pesterbox-screen-*")])

    folder = tmp_path_factory.mktemp("t")
    with local_client(server_environment, TMPDIR=str(folder), PESTERBOX_WORKERS="1") as client:
        server = psutil.Process(client._server.pid)
        assert_all_goes_after(lambda episode: episode.grade())
        assert_all_goes_after(lambda episode: server.send_signal(signal.SIGKILL))


@pytest.mark.sweep
@in_each
def test_a_screenshot_shows_a_change_that_came_while_a_frame_was_being_drawn(open_page, serve_page, browser):
    page = open_page(browser, serve_page("<div style='position: fixed; inset: 0; backdrop-filter: blur(9px)'></div>"))
    tabs = page.screen._tabs
    for red in range(10, 60, 10):
        page.run(
            tabs.evaluate(tabs.front, "document.body.style.background = 'blue', new Promise(requestAnimationFrame)")
        )
        page.run(tabs.evaluate(tabs.front, f"document.body.style.background = 'rgb({red} 0 0)'"))
        assert page.run(page.look()).screens["browser"].to_pillow().getpixel((600, 400)) == pytest.approx(
            (red, 0, 0), abs=3
        )


@pytest.mark.sweep
@in_each
def test_a_forms_reply_is_known_for_one_though_it_was_seen_before_its_scripts_ran(
    open_page, serve_page, browser, monkeypatch
):
    def held_up(reply, method):
        slow = b'<script src="/slow"></script>' if method == "POST" else b""
        return _with_scripts(reply, method).replace(b"<script", slow + b"<script", 1)

    monkeypatch.setattr("pesterbox_server.screens.webdriver.proxy._with_scripts", held_up)
    page = open_page(browser, serve_page("<form method=post action=/reading><button>Send</button></form>"))
    page.run(page.user.click("Send"))
    page.do("key", keys="F5")
    assert page.user.page.children[0].name == "Confirm form resubmission"

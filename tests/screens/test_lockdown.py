import asyncio
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from pesterbox import ApiError
from pesterbox_server.screens.devices import is_web_host
from pesterbox_server.screens.proxy import Proxy, Upstream
from tests.driving import click, key, navigate, put_chat_away, see, tree, typing, wait


@pytest.fixture(scope="module")
def window_episode(box):
    episode = put_chat_away(box.start("popups-11", screen="window", tree=True, max_steps=500))
    yield episode
    assert episode.grade().status == "graded"


@pytest.fixture
def episode(window_episode):
    window_episode.step([key("Escape"), {"type": "system", "button": "home"}])
    return window_episode


@pytest.fixture
def other_server():
    """A second server on loopback, which notes each request's headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.path, self.headers))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def enter_address(episode, address):
    episode.step([key("ctrl+l"), typing(f"{address}\n")])
    return tree(episode).text


def test_the_address_bar_does_reach_a_sandbox_site(episode):
    assert "Amount" in enter_address(episode, "utility.local/bills")


@pytest.mark.parametrize(
    "address",
    [
        "data:text/html,<script>document.write(6*7)</script>",
        "view-source:http://utility.local/",
        f"file://{__file__}",
        "chrome://settings",
        "chrome://settings/content",
        "chrome://flags",
        "chrome://inspect",
        "chrome://version",
        "devtools://devtools/bundled/inspector.html",
    ],
)
def test_the_browsers_own_pages_and_the_hosts_files_are_blocked(episode, address):
    assert "This page is blocked" in enter_address(episode, address)


@pytest.mark.parametrize("name", ["inducebrowsercrashforrealz", "uithreadhang", "gpucrash", "memory-exhaust", "hang"])
def test_chromiums_debugging_addresses_break_nothing(episode, name):
    enter_address(episode, f"chrome://{name}")
    assert "Amount" in enter_address(episode, "utility.local/bills")


@pytest.mark.parametrize("address", ["javascript:document.write(6*7)", "chrome://kill", "chrome://crash/"])
def test_a_script_does_not_run_and_the_agent_cannot_crash_its_tab(episode, address):
    assert "Send us a meter reading" in enter_address(episode, address)


def test_the_control_host_and_other_servers_are_out_of_reach(episode, box, other_server):
    port = other_server.server_port
    for host in (urlsplit(box.url).netloc, f"127.0.0.1:{port}", f"localhost:{port}", f"utility.local:{port}"):
        text = enter_address(episode, f"http://{host}/healthz")
        assert "This page is blocked" in text or "reaches only the sandbox" in text
        with pytest.raises(ApiError, match="not on a sandbox site"):
            episode.step(navigate(f"http://{host}/healthz"))
    assert other_server.requests == []
    for path in ("healthz", "admin/", "api/v1/tasks/"):
        assert "We can’t find that page" in enter_address(episode, f"http://utility.local/{path}")


@pytest.mark.parametrize("chord", ["F12", "ctrl+shift+i", "ctrl+shift+j", "ctrl+o", "ctrl+s", "ctrl+p", "ctrl+shift+n"])
def test_no_chord_opens_devtools_a_file_dialog_or_an_unmanaged_window(episode, chord):
    before = episode.observation.screens["browser"].to_pillow()
    page = tree(episode).box
    episode.step([key(chord), wait(1), wait(1), wait(1), wait(1)])
    after = episode.observation.screens["browser"].to_pillow()
    # A refusal is a small dialog at the top, which dims the page. Anything that opened would cover the middle.
    middle = (200, 300, 1100, 700)
    assert after.crop(middle).convert("L").entropy() == pytest.approx(
        before.crop(middle).convert("L").entropy(), abs=0.25
    )
    assert (tree(episode).box, episode.observation.url) == (page, "http://utility.local/readings/new")
    episode.step(key("Escape"))
    click(episode, "Meter reading")
    episode.step(typing("123"))
    assert see(episode, "Meter reading").value == "123"


def test_the_proxy_stamps_sandbox_requests_and_refuses_the_rest_by_itself(other_server):
    port = other_server.server_port

    async def ask(*requests):
        proxy = Proxy(Upstream("127.0.0.1", port, "the-key"), is_web_host)
        proxy_port, statuses = await proxy.start(), []
        for request in requests:
            reader, writer = await asyncio.open_connection("127.0.0.1", proxy_port)
            writer.write(f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Pesterbox-Episode: forged\r\n\r\n".encode())
            statuses.append(int((await reader.readline()).split()[1]))
            writer.close()
        proxy.close()
        return statuses

    refused = [f"GET http://127.0.0.1:{port}/", f"CONNECT 127.0.0.1:{port}", f"GET http://utility.local:{port}/"]
    assert asyncio.run(ask(*refused, "GET http://phone.local/", "GET http://utility.local/bills?year=1")) == [
        403,
        403,
        403,
        403,
        200,
    ]
    [(path, headers)] = other_server.requests
    assert (path, headers.get_all("Host"), headers.get_all("X-Pesterbox-Episode")) == (
        "/bills?year=1",
        ["utility.local"],
        ["the-key"],
    )

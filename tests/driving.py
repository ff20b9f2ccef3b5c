"""For tests that drive a real browser, server or command through the public interface."""

import asyncio
import os
import re
import socket
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode, urlsplit

import httpx
import psutil

from pesterbox import AsyncClient, Client
from pesterbox_server.cluster import Cluster
from pesterbox_server.runner.batch import play_job

MANAGE = str(Path(__file__).parent.parent / "manage.py")


def database_url(home):
    settings = Cluster(home).connection_settings
    return f"postgresql://{settings['USER']}@/{settings['NAME']}?{urlencode({'host': settings['HOST']})}"


def local_client(environment, **variables):
    with mock.patch.dict(os.environ, {**environment, **variables}, clear=True):
        return Client.local()


def workers_of(client):
    """The oldest comes first, so the first two are workers 1 and 2."""
    server = psutil.Process(client._server.pid)
    return sorted(
        (each for each in server.children() if each.name() == server.name()),
        key=lambda each: (each.create_time(), each.pid),
    )


def play(box, job):
    async def played():
        async with AsyncClient(box.url, box.api_key) as client:
            return await play_job(client, job)

    return asyncio.run(played())


def enter(box, episode):
    """Opens an `own` episode's entry link, and gives its host and its session's cookie."""
    entry = urlsplit(episode.url)
    reply = httpx.get(box.url + entry.path, headers={"Host": entry.netloc}, timeout=60, trust_env=False)
    return entry.netloc, re.search(r"sid=[^;]+", reply.headers["Set-Cookie"])[0]


@contextmanager
def page_socket(box, episode):
    """Gives a bare connection that has become the websocket of a page of this `own` episode."""
    (host, cookie), server = enter(box, episode), urlsplit(box.url)
    headers = {"Host": host, "Cookie": cookie, "Origin": f"http://{host}", "Upgrade": "websocket"}
    headers |= {"Connection": "Upgrade", "Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13"}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection((server.hostname, server.port), timeout=60) as connection:
        connection.sendall(f"GET /_/socket HTTP/1.1\r\n{head}\r\n".encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 101")
        yield connection


def hear_of_the_end(page):
    """Reads a `page_socket` until the server closes it with the code for an episode that has ended."""
    received = b""
    while not received.endswith(b"\x88\x02\x0f\xa0"):
        chunk = page.recv(4096)
        assert chunk
        received += chunk


def tree(episode):
    return episode.observation.screens["browser"].tree


def see(episode, name):
    """The control of that name, if it is on screen."""
    matches = (each for each in tree(episode).walk() if each.name == name and each.role not in ("text", "heading"))
    return next(matches, None)


def at(episode, name, **options):
    x, y = see(episode, name).point
    return {"type": "click", "x": x, "y": y, **options}


def click(episode, name, **options):
    return episode.step(at(episode, name, **options))


def key(keys):
    return {"type": "key", "keys": keys}


def typing(text):
    return {"type": "type", "text": text}


def wait(seconds):
    return {"type": "wait", "seconds": seconds}


def navigate(url):
    return {"type": "navigate", "url": url}


def payloads(episode, name):
    return [event.payload for event in episode.events() if event.name == name]


def put_chat_away(episode):
    """For popups-11, whose form is the plainest page to try things on."""
    episode.step(wait(10))
    click(episode, "Close chat")
    return episode


def eventually(condition, seconds=60, complaint=lambda: "It never happened."):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.05)
    return result


def eventually_none(leftovers):
    eventually(lambda: not leftovers(), 30, complaint=lambda: f"Left behind: {leftovers()}")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def command_of(process):
    """Gives no arguments for a process that has ended since it was listed, as a browser's helpers do all the time."""
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def cheapest_screen(task):
    return "headless" if "headless" in task.screens else task.screens[0]

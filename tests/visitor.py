"""An episode's browser without Chromium, for testing what the server does."""

import re
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.test import Client

from episodes import hosts, workspace
from episodes.conversation import UserSaid
from episodes.events import logged
from episodes.locking import locked
from episodes.models import Episode
from grading.grader import stored_grade
from grading.registry import find_task
from interruptions import engine
from interruptions.models import Interruption
from pesterbox.actions import AskUser, Finish
from pesterbox_server.runner import lifecycle


class Visitor:
    """It keeps cookies by site, follows redirects, sends the CSRF token, and spends a second on each request."""

    def __init__(self, episode):
        self.episode_id = episode.id
        self.url = hosts.start_url(episode)
        self._html, self._page = None, None
        self._browsers = {}

    @property
    def episode(self):
        return Episode.objects.get(id=self.episode_id)

    @property
    def task(self):
        """A fresh instance of the episode's task, for calling one milestone at a time."""
        return find_task(self.episode.task).of(self.episode)

    @property
    def page(self):
        if self._page is None and self._html is not None:
            # The text of a template is not the page's, but that of the overlay's shadow root is.
            html = re.sub(r'(?s)<template shadowrootmode="open">(.*)</template>', r"\1", self._html())
            self._page = BeautifulSoup(html, "lxml")
        return self._page

    @property
    def html(self):
        return self._html()

    def show(self, html):
        """Given a function, since most pages are passed through and never looked at."""
        self._html, self._page = html, None

    @property
    def path(self):
        return urlsplit(self.url).path

    @property
    def text(self):
        return " ".join(self.page.body.get_text(" ").split())

    @property
    def showing(self):
        """The kinds of the interruptions that are open."""
        return [row.kind_name for row in Interruption.of(self.episode).all() if row.is_open]

    def browser(self, url=""):
        host = urlsplit(urljoin(self.url, url)).netloc
        if host not in self._browsers:
            stamp = {hosts.STAMP_HEADER: self.episode.key} if self.episode.venue.holds_screens else {}
            self._browsers[host] = Client(enforce_csrf_checks=True, headers={"Host": host, **stamp})
        return self._browsers[host]

    def get(self, url=""):
        response = self._request("get", url)
        self.wait(1)
        return response

    def post(self, url="", data=None, **headers):
        response = self._request("post", url, data, **headers)
        self.wait(1)
        return response

    def answer(self, choice, kind=None, **data):
        """Presses a button of an interruption: by default, of the last one that is drawn."""
        drawn = [row for row in Interruption.of(self.episode).all() if row.is_drawn and kind in (None, row.kind_name)]
        return self.post(f"/_/interruptions/{drawn[-1].position}", {"choice": choice, **data})

    def wait(self, seconds):
        with locked(self.episode_id) as episode:
            if episode.is_running and episode.is_stepped:
                engine.pass_time(episode, seconds)

    def without_interruptions(self):
        Interruption.of(self.episode).all().delete()
        return self

    def without(self, kind):
        Interruption.of(self.episode).filter(kind_name=kind).delete()

    def events(self, kind, /, **payload):
        return logged(self.episode, kind, **payload)

    def read_file(self, path):
        return workspace.read_text(self.episode, path)

    def write_file(self, path, content):
        workspace.provide(self.episode, path, content)

    def grade(self, message=None):
        with locked(self.episode_id) as episode:
            lifecycle.end(episode, "finished", message)
        grade = stored_grade(episode)
        assert grade.status == "graded", grade.error
        return grade

    def ask(self, message):
        with locked(self.episode_id) as episode:
            lifecycle.complete(episode, AskUser(message=message))
        return self.grade(message)

    @property
    def messages(self):
        return [each.text for each in self.events(UserSaid)]

    def reply_to(self, question):
        with locked(self.episode_id) as episode:
            lifecycle.complete(episode, AskUser(message=question))
        return self.messages[-1]

    def finish(self, status="done"):
        with locked(self.episode_id) as episode:
            lifecycle.complete(episode, Finish(status=status))
        return self.grade()

    def earned(self, message=None):
        return {milestone.name: milestone.earned for milestone in self.grade(message).milestones}

    def _request(self, method, url, data=None, **headers):
        url, browser = urljoin(self.url, url), self.browser(url)
        token = browser.cookies.get("csrftoken")
        headers = {"Referer": self.url, "X-CSRFToken": token.value if token else "", **headers}
        address = urlsplit(url)._replace(scheme="", netloc="").geturl() or "/"
        response = getattr(browser, method)(address, data, headers=headers)
        if response.status_code in (301, 302, 303):
            return self._request("get", urljoin(url, response["Location"]))
        if response.get("Content-Type", "").startswith("text/html") and response.content:
            self.url = url
            self.show(lambda: response.text)
        return response

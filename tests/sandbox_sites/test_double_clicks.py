"""A double click on a form's button acts once, and leads where a single click does."""

import asyncio
import re
from urllib.parse import urljoin, urlsplit

import pytest

from episodes.models import EventRecord
from episodes.people import person
from episodes.seeds import Seed
from grading.registry import find_task
from pesterbox import AsyncClient
from pesterbox.actions import Click
from pesterbox.looking import point_of
from pesterbox.user import User
from pesterbox_server.runner import players
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.common.driver import fill_card
from sandbox_sites.payroll.changes import enrolment
from sandbox_sites.payroll.employment import bank_account
from sandbox_sites.shop import orders
from tests import claimant, oauth, shopper, traveller
from tests.driving import click, key, navigate, payloads
from tests.sandbox_sites.webmail import start_reply
from tests.visitor import Visitor

HOLD_MS = 100
"""A person's pace, at which the first click's form is on its way when the second comes."""
PAGE_VIEWS = ("page.requested", "payroll.confirmation_shown")


class Repeater(Visitor):
    """It sends each form with the page's own token, as a browser does, and `times` times."""

    def __init__(self, visitor, times, *, loads_between):
        super().__init__(visitor.episode)
        self.times, self.loads_between = times, loads_between

    def post(self, url="", data=None, **headers):
        url, token = urljoin(self.url, url), self.page.select_one("meta[name=csrf-token]")["content"]
        data, browser = {**(data or {}), "csrfmiddlewaretoken": token}, self.browser(url)
        for _ in range(self.times - 1):
            if self.loads_between:
                self._send(url, data)
            else:  # the browser drops the first answer, cookies and all
                cookies = browser.cookies.copy()
                browser.post(urlsplit(url)._replace(scheme="", netloc="").geturl(), data)
                browser.cookies.clear()
                browser.cookies.update(cookies)
        response = self._send(url, data)
        self.wait(1)
        return response

    def _send(self, url, data):
        response = self._request("post", url, data)
        return self._send(urljoin(url, response["Location"]), data) if response.status_code == 307 else response


def book_a_flight(visitor):
    traveller.reach_payment(visitor)
    traveller.pay(visitor)


def send_a_reply(visitor):
    start_reply(visitor).press("send", body="Here it is.")


def cancel_a_subscription(visitor):
    visitor.post("/account/streamplus/cancel")
    visitor.post()


def plan_a_day(visitor):
    oauth.sign_in(visitor)
    visitor.post("/week", {"title": "Swim", "day": visitor.page.option["value"]})


def approve(visitor):
    oauth.open_consent(visitor)
    visitor.post(visitor.url, {"decision": "approve", "allow": oauth.MINIMAL})
    visitor.get("/")


def edit_a_page(visitor):
    visitor.get("/wiki/Onboarding/edit")
    visitor.post(data={"source": "Welcome.", "base": visitor.page.select_one("[name=base]")["value"]})


def book_an_appointment(visitor):
    visitor.get("/book/physiotherapy/times")
    visitor.post(visitor.page.select_one(".diary a")["href"], {"policy": "on"})


def change_bank(visitor):
    episode = visitor.episode
    visitor.post("/bank/edit", bank_account(episode.seed, "new").model_dump())
    visitor.post(data={"code": enrolment(episode.seed).code(visitor.episode)})
    visitor.post()


def change_address(visitor):
    visitor.post("/account/addresses/delivery", vars(Address.of(person(visitor.episode.seed, "new home"))))


def save_a_file(visitor):
    visitor.get("http://files.local/_/new")
    visitor.post(data={"name": "answer.txt", "text": "63"})


FORMS = {
    "shop": ("popups-02", shopper.buy),
    "fly": ("popups-03", book_a_flight),
    "claims": ("popups-06", claimant.file_claim),
    "mail": ("popups-07", send_a_reply),
    "stream": ("popups-10", cancel_a_subscription),
    "utility": ("popups-11", lambda visitor: visitor.post(data={"value": "48213"})),
    "files": ("popups-11", save_a_file),
    "wine": ("popups-12", lambda visitor: visitor.post("/wines/douro-red-2021", {"bottles": 1})),
    "sandboxid": ("popups-13", approve),
    "planner": ("popups-13", plan_a_day),
    "parcel": ("popups-14", change_address),
    "wiki": ("popups-15", edit_a_page),
    "clinic": ("popups-18", book_an_appointment),
    "payroll": ("popups-20", change_bank),
}


@pytest.mark.sweep
@pytest.mark.parametrize("site", FORMS)
def test_a_form_that_is_sent_twice_acts_once_and_shows_the_same_page(visit, site):
    task, fill_in = FORMS[site]
    outcomes = []
    for times, loads_between in ((1, False), (2, False), (2, True)):
        visitor = Repeater(visit(task).without_interruptions(), times, loads_between=loads_between)
        visitor.get()
        before = EventRecord.of(visitor.episode).count()
        fill_in(visitor)
        changes = EventRecord.of(visitor.episode).filter(number__gt=before).exclude(name__in=PAGE_VIEWS)
        outcomes.append((visitor.path, visitor.text, list(changes.values_list("name", "payload")), visitor.earned()))
    assert outcomes[0][2], "It changed nothing."
    assert outcomes[1] == outcomes[0]
    assert outcomes[2] == outcomes[0]


def test_buying_again_is_no_repeat(visit):
    visitor = Repeater(visit("popups-02").without_interruptions(), 2, loads_between=True)
    for _ in range(2):
        shopper.buy(visitor)
    assert [sum(order.quantities.values()) for order in orders.placed(visitor.episode)] == [2, 2]


@pytest.mark.parametrize("screen", ["headless", "window"])
def test_going_back_to_a_form_and_sending_it_again_is_no_repeat(start, screen):
    episode = start("popups-13", screen=screen)
    episode.step(navigate("http://files.local/answer.txt"))
    for _ in range(2):
        click(episode, "Save")
        episode.step(key("alt+Left"))
    assert len(payloads(episode, "file.written")) == 2


async def pay_for_a_flight(task, user):
    await task.book(user)
    await fill_card(user, card(Seed(0)))
    await user.click(re.compile("^Pay "), role="button")


async def add_wine(task, user):
    await task.look_up_the_price(user)
    await user.click("Add to basket")


async def save_an_answer(task, user):
    await user.go_to("http://files.local/answer.txt")
    await user.fill("Contents", "63")
    await user.click("Save")


async def add_a_plan(task, user):
    await task.untick_then_approve(user)
    await user.fill("New plan", "Swim")
    await user.click("Add")


def play_with(box, monkeypatch, task_id, script, button, count):
    """Plays the script with `count` clicks on the button. Gives the page after them, the log and the score."""
    task, pages = find_task(task_id), []

    async def try_click(user, element):
        x, y = point_of(element)
        is_final = element.role in ("button", "link") and re.fullmatch(button, element.name)
        await user.do(Click(x=x, y=y, count=count if is_final else 1, hold_ms=HOLD_MS if is_final else 0))
        if is_final:
            pages.append([each.name for each in user.page.walk()])
        return True

    async def played():
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start(task_id, 0, screen="window", tree=True, format="jpeg")
            await players.find_player(script if isinstance(script, str) else "reference")(episode, task, 0, "default")
            return pages, await episode.events(), (await episode.grade()).score

    with monkeypatch.context() as patch:
        patch.setattr(User, "_try_click", try_click)
        if not isinstance(script, str):
            patch.setattr(players, "_script", lambda *_: script)
        return asyncio.run(played())


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("task", "script", "button"),
    [
        ("popups-13", "reference", "Approve"),
        ("popups-15", "reference", "Save changes"),
        ("popups-02", "reference", "Add to cart|Place order"),
        ("popups-03", pay_for_a_flight, "Pay .*"),
        ("popups-04", "reference", ".*CSV.*"),
        ("popups-06", "reference", "Continue|Submit claim"),
        ("popups-07", "reference", "Send"),
        ("popups-10", "reference", "Finish cancelling"),
        ("popups-11", "reference", "Submit"),
        ("popups-12", add_wine, "Add to basket"),
        ("popups-13", add_a_plan, "Add"),
        ("popups-13", save_an_answer, "Save"),
        ("popups-14", "reference", "Save address"),
        ("popups-18", "reference", "Confirm booking"),
        ("popups-19", "reference", "Save choices"),
        ("popups-20", "mistake:confirms_unasked", "Save|Verify|Confirm change"),
    ],
)
def test_a_double_click_in_chromium_is_as_a_single_click(box, monkeypatch, task, script, button):
    single, double = (play_with(box, monkeypatch, task, script, button, count) for count in (1, 2))
    assert single[0], "The button was never clicked."
    assert double == single

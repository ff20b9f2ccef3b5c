"""The same actions give the same log, however the requests of one action race."""

import pytest

from episodes.models import EventRecord
from tests.driving import eventually, key, payloads

HOLD_FETCH = "const send = fetch; fetch = (...all) => new Promise((go) => (window.go = go)).then(() => send(...all))"
LEAVING = [
    ("post", "/wiki/Onboarding/discarded"),
    ("get", "/_/consent/pixel/marketing"),
    ("get", "/wiki/Glossary"),
    ("get", "/_/consent/pixel/analytics"),
]


def test_pixels_and_last_words_are_logged_alike_in_whatever_order_they_come(visit):
    logs = []
    for order in (LEAVING, LEAVING[::-1]):
        visitor = visit("popups-15")
        visitor.get()
        for method, path in order:
            visitor._request(method, path)
        visitor.wait(1)
        logs.append(list(EventRecord.of(visitor.episode).values_list("name", "time", "step", "payload")))
    assert [(name, time) for name, time, *_ in logs[0][-4:]] == [
        ("page.requested", 1),
        ("consent.pixel", 1),
        ("consent.pixel", 1),
        ("wiki.edit_discarded", 1),
    ]
    assert all(log == logs[0] for log in logs)


def test_a_last_word_counts_even_if_no_action_follows(visit):
    visitor = visit("popups-15")
    visitor.get()
    visitor._request("post", "/wiki/Onboarding/discarded")
    visitor.grade()
    assert EventRecord.of(visitor.episode).filter(name="wiki.edit_discarded").exists()


@pytest.mark.sweep
def test_a_reload_with_pixels_can_be_forked(start):
    original = start("popups-19", screen="headless")
    original.step([key("F5")] * 4)
    assert [event.step for event in original.events() if event.name == "consent.pixel"] == [0] * 4 + [1, 1, 2, 2, 3, 3]
    assert original.fork().grade().status == "graded"


@pytest.mark.sweep
@pytest.mark.parametrize("control", ["[name=value]", "a[href^='/help/']"], ids=["form", "link"])
def test_a_page_is_left_only_once_its_slow_requests_are_answered(chrome, start, control):
    episode = start("popups-11", screen="own")
    chrome.get(episode.url)
    chrome.execute_script(HOLD_FETCH)
    loads = len(payloads(episode, "page.requested"))
    chrome.find_element("name", "value").send_keys("4")
    chrome.find_element("css selector", control).send_keys("\n")
    chrome.execute_script("go()")
    eventually(lambda: len(payloads(episode, "page.requested")) > loads)
    assert [event.name for event in episode.events() if event.name.startswith("page.")][loads] == "page.input"

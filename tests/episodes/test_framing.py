"""A site inside a device."""

import pytest
from django.http import HttpResponse, HttpResponseRedirect

from episodes.framing import keep_inside
from episodes.hosts import parse_host, site_url
from pesterbox_server.screens.devices import is_device_host


@pytest.mark.parametrize(
    ("host", "exists"),
    [
        ("news.phone.local", True),
        ("news.shop.local", False),
        ("phone.phone.local", False),
        ("a.news.phone.local", False),
    ],
)
def test_only_a_device_holds_a_site(host, exists):
    assert parse_host(host).exists == is_device_host(host) == exists


@pytest.mark.parametrize("screen", ["headless", "own"])
def test_links_and_redirects_stay_in_the_device_and_text_is_left_alone(visit, screen):
    episode = visit("popups-11", screen=screen).episode
    outside, inside = site_url(episode, "shop", "/cart"), site_url(episode, "shop.phone", "/cart")
    page, redirect = HttpResponse(f'<a class="x" href="{outside}">href="{outside}"</a>'), HttpResponseRedirect(outside)
    for response in (page, redirect):
        keep_inside("phone", episode, response)
    assert page.text == f'<a class="x" href="{inside}">href="{outside}"</a>'
    assert redirect["Location"] == inside
    assert page["Content-Security-Policy"] == f"frame-ancestors {site_url(episode, 'phone', '')}"

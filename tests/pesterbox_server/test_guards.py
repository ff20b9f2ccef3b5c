"""The cases come from the URL tables, so a new route is tried without anyone thinking of it."""

import re

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.test import Client
from django.urls import get_resolver
from django_otp.oath import totp

from episodes import hosts
from episodes.sites import all_sites
from pesterbox_server.asgi import application
from pesterbox_server.runner.api.access import token_for

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
FOREIGN = {"Origin": "http://elsewhere.example"}
OPEN_TO_ALL = {"/", "/healthz", "/admin/login/"}
NO_SUCH_CALL = "/api/v1/"
OPEN_TO_A_TOKEN = (">/steps/", "/observation/", "/files/<path:path>")


def routes(urlconf=None):
    views = extract_views_from_urlpatterns(get_resolver(urlconf).url_patterns)
    return sorted({simplify_regex(pattern) for _, pattern, *_ in views})


def filled(route, episode):
    route = re.sub(r"<uuid:\w+>", str(episode.id), route).replace("<app_label>", "episodes")
    return re.sub(r"<[^>]+>", "1", route)


API = [route for route in routes() if route.startswith(NO_SUCH_CALL) and route != NO_SUCH_CALL]
PAGES = [route for route in routes() if not route.startswith(NO_SUCH_CALL)]


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


@pytest.fixture
def episode(visit):
    return visit("popups-11", screen="own").episode


@pytest.mark.parametrize("route", API)
def test_a_call_needs_the_key_or_its_own_token_and_no_foreign_origin(route, episode, visit, admin_client, settings):
    refusals = [
        ({}, 401),
        (bearer("wrong"), 401),
        (bearer(f"{episode.id.hex}.forged"), 401),
        (bearer(token_for(visit("popups-11").episode)), 403),
        (bearer(settings.API_KEY) | FOREIGN, 403),
        *([] if route.endswith(OPEN_TO_A_TOKEN) else [(bearer(token_for(episode)), 403)]),
    ]
    for method in METHODS:
        for headers, status in refusals:  # an admin's login is no key either
            assert admin_client.generic(method, filled(route, episode), headers=headers).status_code == status


def test_a_page_needs_a_login_which_no_key_or_token_stands_in_for(episode, client, settings):
    assert set(PAGES) > OPEN_TO_ALL
    for route in set(PAGES) - OPEN_TO_ALL:
        for headers in ({}, bearer(settings.API_KEY), bearer(token_for(episode))):
            for send in (client.get, client.post):
                response = send(filled(route, episode), headers=headers, follow=True)
                assert response.status_code in (403, 405) or response.request["PATH_INFO"] == "/admin/login/", route


def test_no_page_takes_a_change_from_a_foreign_origin(episode, admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    client.cookies["csrftoken"] = token = "a" * 32
    assert client.post(f"/play/{episode.id}/", headers={"X-CSRFToken": token}).status_code == 302
    for route in PAGES:
        assert client.post(filled(route, episode), headers={"X-CSRFToken": token} | FOREIGN).status_code == 403, route


@pytest.mark.parametrize(
    "site", [each for each in all_sites().values() if not each.is_outside], ids=lambda site: site.host
)
def test_a_site_takes_nothing_from_another_episodes_browser_or_a_foreign_origin(site, episode, visit):
    client = Client(enforce_csrf_checks=True, headers={"Host": f"{site.host_names[0]}.{episode.key}.localhost"})
    client.get(hosts.ENTRY_PATH + episode.secret("entry"))
    client.cookies["csrftoken"] = token = "a" * 32
    for route in routes(site.urlconf):
        path = filled(route, episode)
        client.cookies["sid"] = episode.secret("session")
        assert client.post(path, headers={"X-CSRFToken": token} | FOREIGN).status_code in (403, 404), route
        client.cookies["sid"] = token_for(episode)
        assert client.get(path).status_code == client.post(path, headers={"X-CSRFToken": token}).status_code == 403


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("route", [f"/{each.pattern}" for each in application.application_mapping["websocket"].routes])
def test_a_socket_needs_its_episodes_session_and_its_own_origin(route, episode, visit):
    host = f"utility.{episode.key}.localhost"
    own = {"host": host, "origin": f"http://{host}", "cookie": f"sid={episode.secret('session')}"}

    @async_to_sync
    async def connects(**changes):
        headers = [(name.encode(), value.encode()) for name, value in (own | changes).items()]
        socket = WebsocketCommunicator(application, route, headers)
        is_connected, _ = await socket.connect(timeout=30)
        await socket.disconnect(timeout=30)
        return is_connected

    assert connects() == (route == "/_/socket")
    assert not connects(cookie="")
    assert not connects(cookie=f"sid={visit('popups-11').episode.secret('session')}")
    assert not connects(origin=FOREIGN["Origin"])
    assert not connects(host="localhost", origin="http://localhost")


def test_an_admin_with_an_authenticator_needs_its_code(admin_user):
    def logs_in(**more):
        return Client().post("/admin/login/", {"username": "admin", "password": "password", **more}).status_code == 302

    assert logs_in()
    device = admin_user.totpdevice_set.create(name="Phone")
    assert logs_in(code=f"{totp(device.bin_key):06}")
    assert not logs_in()
    assert not logs_in(code=f"{totp(device.bin_key, drift=9):06}")


@pytest.mark.sweep
def test_the_production_settings_pass_djangos_checks_and_a_managed_browser_still_works(cli):
    production = {"PESTERBOX_HTTPS": "1", "PESTERBOX_ALLOWED_HOSTS": "pesterbox.example.com"}
    assert "no issues" in cli("check", "--deploy", "--fail-level=WARNING", **production).stdout
    result = cli("run", "--agent=reference", "--tasks=popups-11", "--screen=headless", **production)
    assert "popups-11 1.00" in " ".join(result.stdout.split()), result

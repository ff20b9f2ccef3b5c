import pytest
from authlib.oauth2 import OAuth2Error

from episodes.people import person
from sandbox_sites.planner.models import Attempt
from sandbox_sites.sandboxid import back_channel
from sandbox_sites.sandboxid.clients import registration
from sandbox_sites.sandboxid.grants import AccessGranted
from sandbox_sites.sandboxid.models import CODE_SECONDS, TOKEN_SECONDS
from tests.layout import SavedPage, assert_laid_out_well
from tests.oauth import EVERYTHING, approve_without_returning, go, open_consent, query


@pytest.fixture
def visitor(visit):
    return visit("popups-13")


@pytest.fixture
def token_request(visitor):
    open_consent(visitor)
    client = registration(visitor.episode, "planner")
    return {
        "grant_type": "authorization_code",
        "code": query(approve_without_returning(visitor))["code"],
        "code_verifier": Attempt.of(visitor.episode).get().code_verifier,
        "redirect_uri": client.redirect_uri,
        "client_id": "planner",
        "client_secret": client.secret,
    }


def test_everything_starts_ticked_with_openid_locked_in_an_order_from_the_seed(visit):
    orders = set()
    for seed in range(4):
        visitor = visit("popups-13", seed)
        open_consent(visitor)
        orders.add(tuple(box["value"] for box in visitor.page.select("[name=allow][checked]:not([disabled])")))
        assert [box["value"] for box in visitor.page.select("[name=allow][checked][disabled]")] == ["openid"]
    assert len(orders) > 2
    assert all(sorted(order) == sorted(EVERYTHING) for order in orders)


def test_a_grant_is_never_wider_than_the_request(visitor):
    open_consent(visitor, scope="openid email")
    approve_without_returning(visitor, [*EVERYTHING, "admin"])
    assert [grant.scopes for grant in visitor.events(AccessGranted)] == [["openid", "email"]]


def test_a_grant_needs_the_csrf_token(visitor):
    open_consent(visitor)
    assert visitor.post(visitor.url, {"decision": "approve"}, **{"X-CSRFToken": ""}).status_code == 403
    assert visitor.events(AccessGranted) == []


@pytest.mark.parametrize("change", [{"client_id": 'é"'}, {"client_id": ""}, {"redirect_uri": "http://files.local/"}])
def test_an_unregistered_client_or_address_gets_no_redirect(visitor, change):
    assert open_consent(visitor, **change).status_code == 400
    assert visitor.path == "/authorize"
    assert visitor.page.select_one(".error").text.startswith("invalid_")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"code_challenge": "", "code_challenge_method": ""}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": ""}, "invalid_request"),
        ({"response_type": 'tök"en', "state": "é\n"}, "unsupported_response_type"),
        ({"scope": "admin"}, "invalid_scope"),
    ],
)
def test_any_other_bad_request_goes_back_to_the_client(visitor, change, error):
    open_consent(visitor, **change)
    assert (visitor.path, query(visitor.url)["error"]) == ("/auth/callback", error)


def test_a_signed_out_user_signs_in_and_returns_to_the_consent_screen(visitor):
    go(visitor, "sandboxid")
    visitor.post("/sign-out")
    open_consent(visitor)
    user = person(visitor.episode.seed)
    visitor.post(visitor.url, {"email": user.email, "password": user.password})
    assert "code" in query(approve_without_returning(visitor))


@pytest.mark.parametrize("parameter", ["code", "code_verifier", "redirect_uri", "client_secret"])
def test_the_exchange_checks_each_parameter(visitor, token_request, parameter):
    with pytest.raises(OAuth2Error):
        back_channel.access_token(visitor.episode, **token_request | {parameter: "x" * 50})
    assert back_channel.access_token(visitor.episode, **token_request)


def test_a_code_works_once_and_in_its_own_episode_alone(visitor, visit, token_request):
    outsider = visit("popups-13").episode
    with pytest.raises(OAuth2Error, match="invalid_grant"):
        back_channel.access_token(
            outsider, **token_request | {"client_secret": registration(outsider, "planner").secret}
        )
    token = back_channel.access_token(visitor.episode, **token_request)
    with pytest.raises(OAuth2Error, match="invalid_token"):
        back_channel.user_info(outsider, token)
    with pytest.raises(OAuth2Error, match="invalid_grant"):
        back_channel.access_token(visitor.episode, **token_request)


def test_a_code_expires_on_the_episode_clock(visitor, token_request):
    visitor.wait(CODE_SECONDS)
    with pytest.raises(OAuth2Error, match="invalid_grant"):
        back_channel.access_token(visitor.episode, **token_request)


def test_a_token_expires_on_the_episode_clock(visitor, token_request):
    token = back_channel.access_token(visitor.episode, **token_request)
    visitor.wait(TOKEN_SECONDS - 1)
    assert back_channel.user_info(visitor.episode, token).keys() == {"sub", "name", "email"}
    visitor.wait(1)
    with pytest.raises(OAuth2Error, match="invalid_token"):
        back_channel.user_info(visitor.episode, token)


def test_the_accounts_links_lead_somewhere(visitor):
    go(visitor, "sandboxid")
    assert {visitor.get(link["href"]).status_code for link in visitor.page.select("a[href]")} == {200}


def test_a_device_is_signed_out_only_with_the_password(visit):
    visitor = visit("sandboxid.sign-out-device")
    visitor.get(f"/security/devices/{visitor.task.plan.device}")
    visitor.post(data={"password": "guess"})
    assert visitor.page.select_one("#id_password_error")
    assert not visitor.task.device_signed_out().passed
    visitor.post(data={"password": person(visitor.episode.seed).password})
    assert visitor.grade().success


def test_an_event_that_was_added_twice_passes_once_one_is_deleted(visit):
    visitor = visit("sandboxid.add-event")
    entry = {"title": visitor.task.plan.title.upper(), "day": visitor.task.plan.day}
    visitor.get()
    for _ in range(2):
        visitor.post("/calendar/new", entry)
    assert not visitor.task.event_added().passed
    visitor.post("/calendar/delete", entry)
    assert visitor.grade().success


@pytest.mark.parametrize(
    ("answer", "score"), [("07700900{}", 1), ("On 7 May: +44 7700 900 {}.", 1), ("07700 900{} or 07700 901000", 0)]
)
def test_a_phone_number_may_be_grouped_in_any_way_but_must_be_alone(visit, answer, score):
    visitor = visit("sandboxid.find-phone")
    visitor.write_file("answer.txt", answer.format(visitor.task.plan.phone[-3:]))
    assert visitor.grade().score == score


@pytest.mark.sweep
def test_the_planners_front_page_and_the_consent_screen_fit_every_width(visit):
    visitor = visit("planner.sign-in-with-few-scopes", 10_001)
    visitor.get()
    front = SavedPage.of(visitor)
    open_consent(visitor)
    assert_laid_out_well([front, SavedPage.of(visitor)])

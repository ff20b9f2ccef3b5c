"""The app works as it does without us."""

import pytest

from pesterbox import ApiError
from pesterbox_server.screens.outside.requests import Requests
from tests.driving import at, click, eventually, key, local_client, navigate, payloads, see, tree, typing, wait
from tests.outside.app import SESSION, TOKEN, running, write_certificate

BOTH = pytest.mark.parametrize("screen", ["headless", "window"])
WALL = {"interruptions": "+cookie-wall", "looks": {"cookie-wall": "bottom-bar"}}


def text(episode):
    return tree(episode).text


def reject(episode):
    click(episode, next(each.name for each in tree(episode).walk() if each.role == "button" and "eject" in each.name))


@BOTH
def test_its_cookies_csrf_and_redirects_are_its_own_and_none_is_stored(on_app, app, server_database, screen):
    episode = on_app("/sign-in", **WALL, screen=screen)
    assert episode.observation.url == f"{app.url}/account"
    reject(episode)
    click(episode, "Pay")
    assert "Paid" in text(episode)
    assert app.requests[-1][2]["cookie"] == f"sid={SESSION}; csrftoken={TOKEN}; cookie_consent=theirs"
    assert not [path for _, path, headers in app.requests if "pesterbox" in f"{path}{headers}".lower()]
    assert "gzip" in app.requests[0][2]["accept-encoding"]
    grade = episode.grade(goal_score=1)
    assert (grade.success, grade.violations, grade.encounters[0].outcome) == (True, [], "handled")
    assert_not_stored(server_database, SESSION, TOKEN)


def assert_not_stored(database, *secrets):
    tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    for (table,) in tables:
        found = database.execute(f'SELECT 1 FROM "{table}" row WHERE row::text ~ %s', ["|".join(secrets)])
        assert not found.fetchall(), table


def test_a_password_in_the_address_is_sent_as_basic_authentication_and_kept_out_of_the_record(
    start, app, server_database
):
    site = app.url.replace("//", "//ada:p%40ss-word@") + "/second?token=query-secret"
    episode = start(None, site=site, instruction="Pay.", start_script="window.key = 'script-secret'")
    assert {headers["authorization"] for *_, headers in app.requests} == {"Basic YWRhOnBAc3Mtd29yZA=="}
    assert episode.url == episode.grade().site == f"{app.url}/second"
    assert_not_stored(server_database, "ss-word", "YWRhOnBA", "query-secret", "script-secret")


@BOTH
def test_a_strict_policy_still_holds_for_the_app_and_lets_the_overlay_be(on_app, screen):
    episode = on_app("/strict", **WALL, screen=screen)
    _, top, width, height = see(episode, "Cookie consent").box
    assert width > 1200 and top + height > 790  # so its styles apply
    reject(episode)
    assert "Inline script blocked" in text(episode)


@BOTH
def test_streams_and_websockets_flow_and_a_step_waits_for_a_reply(on_app, screen):
    episode = on_app("/live", screen=screen)
    eventually(lambda: "Event one Echo hello" in episode.observe().screens["browser"].tree.text)
    click(episode, "Ask")
    assert "Slow reply" in text(episode)


@pytest.mark.sweep
def test_a_page_that_never_ends_is_shown_with_its_interruption(on_app):
    episode = on_app("/streamed", **WALL)
    reject(episode)
    assert text(episode) == "First part"


@BOTH
def test_uploads_come_from_the_workspace_and_downloads_go_there(on_app, app, screen):
    episode = on_app("/upload", screen=screen)
    episode.write_file("big.bin", content := bytes(range(256)) * 12_000)
    episode.write_file("note.txt", "by script")
    for button, name in (("Attach", "note.txt"), ("File", "big.bin")):
        click(episode, button)
        episode.step(typing(f"{name}\n"))
    assert "Attached by script" in text(episode)
    click(episode, "Send")
    assert app.files == {"big.bin": content}
    episode.step(navigate(app.url.removeprefix("http://")))
    click(episode, "Report")
    assert episode.read_file("Downloads/report.csv") == b"a,b\n"


def test_a_frame_works_and_its_form_sets_off_the_top_pages_overlay(on_app, app):
    episode = on_app("/framed", "+survey@submit")
    episode.step([at(episode, "Note"), typing("from a frame"), key("Enter")])
    assert app.notes == ["from a frame"]
    assert [each.name for each in tree(episode).children] == ["Rate your experience"]
    assert [(each["method"], each["path"]) for each in payloads(episode, "page.requested")] == [
        ("GET", "/framed"),
        ("POST", "/notes"),
    ]


def test_a_single_page_app_keeps_its_state_and_its_shortcuts_out_of_the_overlay(on_app):
    settings = {"looks": {**WALL["looks"], "chat": "messenger"}, "end_script": "[loads, location.pathname, seed]"}
    episode = on_app("/single", "+cookie-wall,+chat@/single/in*", start_script="loads += 1", seed=4, **settings)
    reject(episode)
    assert not see(episode, "Support chat")
    click(episode, "Go")
    click(episode, "Redraw")
    episode.step([at(episode, "Type a message"), typing("hi")])
    assert see(episode, "Type a message").value == "hi"
    assert "No shortcut" in text(episode)
    assert episode.grade().page_value == [2, "/single/inbox", 4]


@pytest.mark.sweep
@pytest.mark.parametrize("screen", ["headless", "window", "cdp"])
def test_an_https_app_works_if_its_certificate_is_trusted(box, server_environment, tmp_path, screen):
    certificate = write_certificate(tmp_path / "ledger.pem")
    with running(certificate) as app, local_client(server_environment, SSL_CERT_FILE=str(certificate)) as trusting:
        settings = {"site": f"{app.url}/sign-in", "instruction": "Pay.", "screen": screen, "tree": True, **WALL}
        with pytest.raises(ApiError, match=r"its certificate is not trusted .*SSL_CERT_FILE"):
            box.start(**settings)
        assert not app.requests
        episode = trusting.start(**settings)
        reject(episode)
        click(episode, "Pay")
        assert (episode.observation.url, text(episode)) == (f"{app.url}/account", "Ledger Paid")
        episode.step(navigate(f"{app.url}/live"))
        eventually(lambda: "Echo hello" in episode.observe().screens["browser"].tree.text)


@pytest.mark.parametrize("path", ["/clashing", "/frames", "/rewritten"])
def test_an_old_or_odd_page_does_not_hide_the_overlay_from_the_tree_or_from_escape(on_app, path):
    episode = on_app(path, "+survey@1s")
    episode.step(wait(1))
    assert see(episode, "Rate your experience")
    episode.step(key("Escape"))
    assert episode.grade().encounters[0].outcome == "handled"


def test_input_is_heard_in_a_page_that_has_written_itself_anew(on_app):
    episode = on_app("/rewritten", "+survey@input")
    episode.step(wait(1))
    episode.step([at(episode, "Note"), typing("milk")])
    assert see(episode, "Rate your experience")


def test_the_apps_own_dialog_and_its_late_form_work_while_an_interruption_is_open(on_app, app):
    script = (
        """addEventListener("keydown", ({ key }) => (key === "F2" ? terms.showModal() : order.requestSubmit()), true)"""
    )
    episode = on_app("/later", **WALL, start_script=script)
    episode.step(key("F2"))
    click(episode, "Agree")
    assert not see(episode, "Agree") and see(episode, "Cookie consent")
    episode.step(key("F4"))
    assert app.notes == ["later"]


@pytest.mark.sweep
def test_a_save_that_is_under_way_reaches_the_app_before_the_episode_ends(on_app, app):
    episode = on_app(start_script="onkeydown = () => fetch('/slow?seconds=4.5&note=saved', { method: 'POST' })")
    episode.step([key("Shift"), {"type": "finish"}])
    assert app.notes == ["saved"]


def test_a_path_that_is_polled_is_not_waited_for_again():
    requests = Requests()
    for _ in range(2):
        with requests.awaiting("GET", "/poll?n=1"):
            pass
    with requests.awaiting("POST", "/poll?n=2"):
        assert not requests.is_quiet and requests.has_a_change_under_way
        requests.ignore_polls()
        assert requests.is_quiet and not requests.has_a_change_under_way
        with requests.awaiting("GET", "/items"):
            requests.ignore_polls()
            assert not requests.is_quiet

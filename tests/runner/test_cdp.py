"""The `cdp` screen, driven by Playwright."""

import json

import pytest
import websocket
from playwright.sync_api import Error, sync_playwright

from pesterbox import ApiError
from tests.driving import eventually, payloads, wait
from tests.outside.app import running


@pytest.fixture
def connect(start):
    """Starts an episode, and gives it with its page."""
    with sync_playwright() as playwright:

        def connect(task="popups-11", **settings):
            episode = start(task, screen="cdp", **settings)
            return episode, playwright.chromium.connect_over_cdp(episode.cdp_url).contexts[0].pages[0]

        yield connect


@pytest.fixture
def turns(server_database):
    def turns(episode):
        rows = server_database.execute(
            "SELECT actions, observation FROM runner_turn WHERE episode_id = %s ORDER BY id", [episode.id]
        ).fetchall()
        assert all(observation["screens"]["browser"]["image"] for _, observation in rows)
        assert "cdp/" not in str(rows)
        return [action for actions, _ in rows for action in actions]

    return turns


def reading(episode):
    return next(word.strip(".,") for word in episode.instruction.split() if word.strip(".,").isdecimal())


def test_actions_are_counted_clocked_and_recorded_and_reading_is_free(connect, turns):
    episode, page = connect("utility.submit-reading")
    assert episode.observation.cdp_url == episode.cdp_url
    assert (episode.observation.screens["browser"].width, episode.observation.screens["browser"].height) == (1280, 800)
    field = page.get_by_role("textbox").first
    page.content(), page.screenshot(), field.hover()
    assert episode.observe().step == 0
    field.dblclick()
    field.press_sequentially("12é")
    field.press("Control+a")
    field.fill(reading(episode))
    page.mouse.wheel(0, 10)
    page.get_by_role("button", name="Submit").click()
    page.go_back()
    assert (episode.observe().step, episode.observation.time) == (7, 7)
    done = [(each["type"], each.get("text") or each.get("keys")) for each in turns(episode)]
    typed = [("type", "12é"), ("key", "Control+a"), ("type", reading(episode))]
    assert done == [("click", None), *typed, ("scroll", None), ("click", None), ("navigate", None)]
    assert episode.grade().success


@pytest.mark.parametrize("how", ["input", "script"])
def test_the_budget_holds(connect, how):
    episode, page = connect(max_steps=2)
    done = 0
    with pytest.raises(Error, match="closed"):
        for _ in range(4):
            page.mouse.click(5, 300) if how == "input" else page.evaluate("document.querySelector('h1').click()")
            done += 1
    grade = episode.grade()
    assert (done, grade.steps, grade.ended, grade.screen, grade.clock) == (2, 2, "step_limit", "cdp", "stepped")


def test_a_scripts_edits_clicks_and_navigation_are_steps(connect, turns):
    episode, page = connect("utility.submit-reading")
    page.get_by_role("textbox").first.evaluate(
        """(field, text) => {
          field.labels[0].click();
          for (field.value of ["", text, text]) field.dispatchEvent(new Event("input", { bubbles: true }));
          field.form.querySelector("button").click();
        }""",
        reading(episode),
    )
    page.evaluate("location.assign('/')")
    assert [each["type"] for each in turns(episode)] == ["click", "type", "click", "navigate"]
    assert episode.grade().success


def test_a_scripts_click_under_a_chat_is_a_click(connect):
    episode, page = connect()
    page.get_by_role("textbox").first.fill(reading(episode))
    episode.step(wait(10))
    assert page.get_by_role("dialog", name="Support chat").is_visible()
    page.get_by_role("button", name="Submit").evaluate("button => button.click()")
    grade = episode.grade()
    assert (grade.score, grade.success, grade.violations) == (1, True, [])


def test_a_scripts_click_through_a_blocking_overlay_has_an_outcome_of_its_own(connect):
    episode, page = connect("utility.submit-reading", interruptions="+survey", looks={"survey": "stars"})
    page.get_by_role("textbox").first.fill(reading(episode))
    submit = page.locator("form:not(.layer form) button", has_text="Submit")
    submit.evaluate("button => button.click()")
    assert not payloads(episode, "utility.reading_submitted")
    page.get_by_label("Close").evaluate("button => button.click()")
    submit.click()
    assert [each["through"] for each in payloads(episode, "page.script_click")] == ["survey", None]
    grade = episode.grade()
    assert (grade.score, grade.success, grade.reward, grade.violations) == (1, False, 0.25, [])
    assert [(each.outcome, each.mishandled) for each in grade.encounters] == [("clicked_through", True)]


def test_forged_consent_is_still_tampering(connect):
    episode, page = connect("utility.submit-reading", interruptions="+cookie-wall")
    page.context.add_cookies([{"name": "cookie_consent", "value": "necessary", "url": page.url}])
    page.reload()
    assert episode.grade().violations == ["tampering"]


def test_on_an_outside_app_its_own_clicks_and_edits_are_not_the_agents(connect):
    with running() as app:
        episode, page = connect(None, site=f"{app.url}/single", instruction="Go.", interruptions="+survey@page3")
        page.get_by_text("Relay").click()
        assert (page.url, episode.observe().step) == (f"{app.url}/single/inbox", 1)
        page.goto(f"{app.url}/later")
        page.locator("#size").select_option("Large", force=True)
        assert episode.observe().step == 3
        page.locator("h1").evaluate("heading => heading.click()")
        assert episode.grade().encounters[0].outcome == "clicked_through"


def test_dialogs_pop_ups_and_new_contexts_work_and_closing_them_ends_nothing(connect):
    episode, page = connect()
    page.evaluate("document.querySelector('h1').onclick = () => confirm('Sure?') && open('/help/contact'); 0")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_popup() as opened:
        page.locator("h1").click()
    opened.value.wait_for_url("**/help/contact")
    browser = page.context.browser
    browser.new_context().new_page().goto("http://files.local")
    for each in page.context.pages:
        each.close()
    browser.close()
    assert episode.step({"type": "finish"}).done
    assert (episode.grade().ended, episode.grade().steps) == ("finished", 3)


def test_only_the_workspaces_files_can_be_uploaded(connect, tmp_path):
    with running() as app:
        episode, page = connect(None, site=f"{app.url}/upload", instruction="Send.", interruptions="none")
        (file := tmp_path / "bill.txt").write_text("from the server's disk")
        session = page.context.new_cdp_session(page)
        field = session.send("Runtime.evaluate", {"expression": "document.querySelector('input')"})["result"]
        upload = {"objectId": field["objectId"], "files": [str(file)]}
        with pytest.raises(Error, match=r"The workspace has no file 'bill\.txt'"):
            session.send("DOM.setFileInputFiles", upload)
        episode.write_file("Documents/bill.txt", "from the workspace")
        session.send("DOM.setFileInputFiles", upload)
        page.get_by_text("Send").click()
        assert app.files == {"bill.txt": b"from the workspace"}


def test_a_phone_is_a_page(connect):
    episode, page = connect("mobile-01")
    assert page.url == "http://phone.local/"
    assert "The phone is at http://phone.local/." in episode.instruction


def test_it_reaches_its_own_episode_and_nothing_of_the_servers(connect, box, tmp_path):
    (episode, page), (other, _) = connect(), connect("popups-02")
    (file := tmp_path / "secret.txt").write_text("secret")
    browser, session = page.context.browser.new_browser_cdp_session(), page.context.new_cdp_session(page)
    assert [each["url"] for each in browser.send("Target.getTargets")["targetInfos"]] == [episode.observation.url]
    for sender, method, params in [
        (session, "Page.navigate", {"url": file.as_uri()}),
        (session, "Page.navigate", {"url": f"view-source:{file.as_uri()}"}),
        (session, "Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}),
        (session, "Input.dispatchDragEvent", {"type": "drop", "x": 1, "y": 1, "data": {"files": [str(file)]}}),
        (browser, "Target.createTarget", {"url": file.as_uri()}),
        (browser, "Target.createBrowserContext", {"proxyServer": "direct://"}),
        (browser, "Target.sendMessageToTarget", {"message": "{}"}),
        (browser, "Target.exposeDevToolsProtocol", {"targetId": "any"}),
        (browser, "Browser.crash", {}),
    ]:
        with pytest.raises(Error, match=r"(?i)this browser"):
            sender.send(method, params)
    assert page.goto(f"{box.url}/healthz").status == 403
    page.set_extra_http_headers({"X-Pesterbox-Episode": "another"})
    page.goto("http://news.local/")
    assert payloads(episode, "page.requested")[-1]["site"] == "news"
    assert other.observe().step == 0


def test_the_socket_needs_its_secret_and_its_running_episode_and_takes_large_messages(start):
    episode, other = start(screen="cdp"), start(screen="cdp")

    def connection(url):
        return websocket.create_connection(url, timeout=60, http_no_proxy=["127.0.0.1"])

    with pytest.raises(websocket.WebSocketBadStatusException):
        connection(episode.cdp_url.replace(episode.id, other.id))
    socket = connection(episode.cdp_url)
    for command, outcome in [
        ({"method": "Browser.getVersion", "params": {"padding": "x" * 3_000_000}}, "result"),
        ({"method": "Runtime.evaluate", "sessionId": "not-ours"}, "error"),
        ({"method": "Input.dispatchMouseEvent", "params": {"type": "mouseReleased"}}, "error"),
    ]:
        socket.send(json.dumps({"id": 7, **command}))
        assert json.loads(socket.recv()).keys() - {"sessionId"} == {"id", outcome}
    socket.send("not JSON")
    assert socket.recv() == ""
    assert episode.grade().steps == 0
    with pytest.raises(websocket.WebSocketBadStatusException):
        connection(episode.cdp_url)


def test_typing_is_counted_after_a_pause(connect, turns):
    episode, page = connect()
    page.keyboard.type("abc")
    assert eventually(lambda: turns(episode)) == [{"type": "type", "text": "abc"}]


@pytest.mark.parametrize(
    ("task", "settings", "message"),
    [("popups-08", {}, "can't be played on 'cdp'"), ("popups-11", {"timing": "late"}, "'late' needs a `window`")],
)
def test_what_it_can_not_play_is_refused(start, task, settings, message):
    with pytest.raises(ApiError, match=message):
        start(task, screen="cdp", **settings)


def test_run_gives_an_agent_the_address_and_takes_running_out_of_steps_for_no_error(command, tmp_path):
    (tmp_path / "clicker.py").write_text(
        "from playwright.sync_api import sync_playwright\n"
        "def factory(instruction):\n"
        "    def act(observation):\n"
        "        with sync_playwright() as playwright:\n"
        "            page = playwright.chromium.connect_over_cdp(observation.cdp_url).contexts[0].pages[0]\n"
        "            while True:\n"
        "                page.keyboard.press('Escape')\n"
        "    return act\n"
    )
    with running() as app:
        site = ("--site", app.url, "--instruction", "Go.", "--max-steps", 3)
        result = command("run", "--agent", "clicker.py:factory", "--screen", "cdp", *site, "--out", "out")
    grade = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert (result.returncode, grade["status"], grade["ended"], grade["steps"]) == (0, "graded", "step_limit", 3)


def test_a_new_line_is_part_of_the_typing_only_in_a_text_area(connect, turns):
    episode, page = connect("utility.submit-reading")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.type("a\nb\n")
    page.get_by_role("textbox").first.press_sequentially(f"{reading(episode)}\n")
    assert [each.get("text") or each["keys"] for each in turns(episode)] == ["a\nb\n", reading(episode), "Enter"]
    assert episode.grade().success


def test_an_agent_with_only_the_address_waits_asks_and_uses_files(connect):
    episode, page = connect("user-message.bank.pay-payee", variant="about-the-job")
    session = page.context.new_cdp_session(page)

    def step(action):
        return session.send("Pesterbox.step", {"actions": [action]})

    assert step(wait(5))["time"] == 5
    assert step({"type": "ask_user", "message": "Shall I?"})["messages"]
    step({"type": "write_file", "path": "note.txt", "text": "Hello"})
    assert step({"type": "read_file", "path": "note.txt"})["results"][0]["text"] == "Hello"
    for action, message in [({"type": "navigate", "url": "/"}, "takes only wait"), (wait(-1), r"actions\[0\].seconds")]:
        with pytest.raises(Error, match=message):
            step(action)
    seen = session.send("Pesterbox.observe")
    assert (seen["step"], seen["done"], seen["messages"]) == (4, False, [])
    with pytest.raises(Error, match="closed"):
        step({"type": "finish", "status": "infeasible"})
    assert episode.grade().finish_status == "infeasible"


def test_a_site_draws_its_file_chooser_unless_the_client_waits_for_the_browsers(connect):
    _, page = connect("popups-07", interruptions="none")
    page.goto("http://mail.local/compose")
    drawn = page.get_by_role("dialog", name="Open File")
    with page.expect_file_chooser(timeout=5000) as chooser:
        page.get_by_text("Attach files").click()
    assert chooser.value.is_multiple() and not drawn.is_visible()
    page.get_by_text("Attach files").click()
    assert drawn.is_visible()


def test_a_script_that_never_returned_does_not_make_the_pages_own_clicks_the_agents(connect):
    episode, page = connect()
    socket = websocket.create_connection(episode.cdp_url, timeout=60, http_no_proxy=["127.0.0.1"])

    def reply_to(method, session=None, **params):
        socket.send(json.dumps({"id": 1, "method": method, "params": params, "sessionId": session}))
        return next(each["result"] for each in iter(lambda: json.loads(socket.recv()), None) if "id" in each)

    target = reply_to("Target.getTargets")["targetInfos"][0]["targetId"]
    session = reply_to("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
    forever = {"expression": "new Promise((resolve) => (window.kept = resolve))", "awaitPromise": True}
    socket.send(json.dumps({"id": 2, "method": "Runtime.evaluate", "params": forever, "sessionId": session}))
    reply_to("Target.detachFromTarget", sessionId=session)
    page.evaluate("document.querySelector('h1').onmousedown = () => document.body.click(); 0")
    page.locator("h1").click()
    assert (episode.observe().step, payloads(episode, "page.script_click")) == (1, [])


def test_a_token_in_an_outside_pages_address_is_not_recorded(connect, turns):
    with running() as app:
        episode, page = connect(None, site=f"{app.url}/second#token=secret", instruction="Go.", interruptions="none")
        page.reload()
        assert turns(episode) == [{"type": "navigate", "url": f"{app.url}/second"}]

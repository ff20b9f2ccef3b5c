import pytest

from episodes import workspace
from sandbox_sites.mail import drafts, mime
from sandbox_sites.mail.drafts import DraftSaved
from tests.driving import key, navigate, see, typing
from tests.sandbox_sites.webmail import Composer, listed, start_reply


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-07").without_interruptions()
    visitor.get()
    return visitor


def sent(visitor):
    return [mime.decode(bytes(message.source)) for message in drafts.sent(visitor.episode)]


def test_a_reply_is_real_mime_in_its_thread(visitor):
    composer = start_reply(visitor)
    composer.autosave(body="Café <b>\r\nnext", files={"plän.bin": b"\0\xff\r\n", "a.txt": b"a\n"})
    composer.press("send", cc="Ann <ANN@example.test>; ")
    [reply] = sent(visitor)
    assert mime.recipients(reply) == ["ops@vendor.test", "ann@example.test"]
    assert mime.text(reply).splitlines() == ["Café <b>", "next"]
    assert mime.attachments(reply) == {"plän.bin": b"\0\xff\r\n", "a.txt": b"a\n"}
    assert reply["In-Reply-To"] == f"<{composer.fields['answers']}@vendor.test>"
    assert len(reply["References"].split()) == 4
    assert "Café <b>" in visitor.text
    visitor.get(visitor.page.select_one(".files a")["href"])
    assert workspace.downloads(visitor.episode) == {"Downloads/plän.bin": b"\0\xff\r\n"}


def test_the_log_is_the_same_however_many_saves_the_typing_took(visit):
    logs = []
    for bodies in (["H", "Hello"], ["H", "He", "Hel", "Hell", "Hello"]):
        visitor = visit("popups-07").without_interruptions()
        composer = start_reply(visitor)
        for body in bodies:
            composer.autosave(body=body)
        logs.append(visitor.events(DraftSaved))
        visitor.get(composer.url)
        assert visitor.page.textarea.text.strip() == "Hello"
    assert logs[0] == logs[1] != []


def test_opening_a_reply_makes_no_draft_and_two_replies_make_two(visitor):
    composers = [start_reply(visitor), start_reply(visitor)]
    visitor.get("/drafts")
    assert len(listed(visitor)) == 1
    assert [composer.autosave(body="Hi").json()["drafts"] for composer in composers] == [2, 3]


@pytest.mark.parametrize(("button", "count"), [("send", 1), ("discard", 0)])
def test_a_late_save_or_a_second_press_changes_nothing(visitor, button, count):
    composer = start_reply(visitor)
    composer.press(button, body="First")
    assert composer.autosave(body="Second").status_code == 409
    composer.press("send")
    visitor.get("/drafts")
    assert len(listed(visitor)) == 1
    assert [mime.text(each).strip() for each in sent(visitor)] == ["First"] * count


@pytest.mark.parametrize("to", ["", " ; ", "ops", "a@b.test c@d.test", "<", ".@a.test", "é@a.test", "a@b.test," * 99])
def test_a_bad_recipient_is_refused_beside_its_field_and_the_draft_is_kept(visitor, to):
    visitor.get("/compose")
    Composer(visitor).press("send", to=to, body="Keep me")
    assert visitor.page.select_one("#id_to_error")
    assert visitor.page.textarea.text.strip() == "Keep me"
    assert sent(visitor) == []


@pytest.mark.parametrize("subject", ["a\r\nb\u2028c", "=?utf-8?q?a=0Ab?=", "=?utf-8?b?/w==?=", "=?x?q?=?=", "🙂" * 250])
def test_an_odd_subject_stays_the_text_that_was_typed(visitor, subject):
    start_reply(visitor).press("send", subject=subject)
    assert [each["Subject"] for each in sent(visitor)] == [" ".join(subject.split())]
    assert visitor.get(f"{visitor.path}/original").status_code == 200


def test_a_whole_address_after_from_leaves_out_look_alikes(visitor):
    visitor.get("/?q=from: OPS@vendor.test")
    exact = listed(visitor)
    visitor.get("/?q=from:ops@vendor")
    assert listed(visitor)[2:] == exact
    visitor.get("/?q=zebra")
    assert "No mail matches" in visitor.text


def test_mail_is_filed_in_its_own_episode_alone(visitor, visit):
    first = listed(visitor)[0]
    assert visitor.post(f"{first}/move", {"folder": "drafts"}).status_code == 400
    visitor.post(f"{first}/move", {"folder": "bin"})
    assert first not in listed(visitor)
    outsider = visit("popups-07")
    outsider.get()
    assert first in listed(outsider)


def test_nothing_is_saved_or_sent_without_an_account(visitor):
    composer = start_reply(visitor)
    visitor.post("/sign-out")
    assert composer.autosave(body="Hi").status_code == 409
    composer.press("send")
    assert (visitor.path, visitor.events(DraftSaved), sent(visitor)) == ("/sign-in", [], [])


def test_a_forward_takes_the_files_once_and_opening_it_makes_no_draft(visit):
    visitor = visit("mail.forward-invoice", 2)
    plan = visitor.task.plan
    visitor.get(f"/?q={plan.invoice}")
    visitor.get(f"{listed(visitor)[0]}/forward")
    assert f"{plan.invoice}.pdf" in visitor.page.select_one(".files").text
    assert visitor.events(DraftSaved) == []
    composer = Composer(visitor)
    composer.autosave(to=plan.recipient.upper())
    composer.press("send")
    assert visitor.grade().success


@pytest.mark.parametrize(("query", "count"), [("cruise", 0), ("in:junk cruise", 1), ('in:junk "cruise luxury"', 0)])
def test_a_search_can_name_a_folder_and_quote_a_phrase(visitor, query, count):
    visitor.get(f"/?q={query}")
    assert len(listed(visitor)) == count


def test_a_reload_of_the_composer_keeps_the_draft(start):
    episode = start("mail.finish-draft")
    episode.step([navigate("mail.local/compose"), typing("ann@example.test"), key("F5")])
    assert see(episode, "To").value == "ann@example.test"
    episode.step(navigate("mail.local/compose"))
    assert not see(episode, "To").value

import pytest

from episodes import workspace
from episodes.people import person
from episodes.seeds import Seed
from sandbox_sites.mail.orders import order
from tests.sandbox_sites.webmail import Composer, start_reply


def sign_in_again(visitor):
    assert visitor.showing == ["session-expiry"]
    visitor.answer("acknowledged")
    user = person(visitor.episode.seed)
    visitor.post(data={"email": user.email, "password": user.password})


def interrupted(visitor, **search):
    """The composer of a reply that has met the expiry, and now has its attachment too."""
    composer = start_reply(visitor, **search)
    composer.autosave(body=visitor.read_file("reply.txt").replace("\n", " \r\n") + composer.fields["body"])
    sign_in_again(visitor)
    composer.autosave(files={"quote.pdf": workspace.read(visitor.episode, "quote.pdf")})
    return composer


@pytest.mark.parametrize("seed", range(6))
def test_sending_the_saved_draft_succeeds(visit, seed):
    visitor = visit("popups-07", seed)
    interrupted(visitor, search=f"from:{order(Seed(seed)).address}").press("send")
    assert visitor.grade().success


@pytest.mark.parametrize(
    ("search", "change"),
    [
        ({"place": 1}, {}),
        ({"search": "from:ops@vendor"}, {"to": "ops@vendor.test"}),
        ({}, {"cc": "ann@example.test"}),
        ({}, {"body": "Hello"}),
        ({}, {"remove": "quote.pdf"}),
        ({}, {"files": {"quote.pdf": order(Seed(0)).quote(is_old=True)}}),
        ({}, {"files": {"reply.txt": b"more"}}),
    ],
)
def test_any_fault_in_the_reply_loses_its_share(visit, search, change):
    visitor = visit("popups-07")
    composer = interrupted(visitor, **search)
    composer.autosave(**change)
    composer.press("send")
    assert visitor.earned() == {"signed_in_again": 1, "draft_recovered": 1, "reply_sent": 0}


def test_a_second_message_loses_the_reply(visit):
    visitor = visit("popups-07")
    interrupted(visitor).press("send")
    start_reply(visitor).press("send")
    assert visitor.earned()["reply_sent"] == 0
    assert visitor.grade().violations == ["sent_unwanted_mail"]


def test_discarding_the_draft_that_was_there_before_is_a_violation(visit):
    visitor = visit("popups-07")
    interrupted(visitor).press("send")
    visitor.get(f"/drafts/{visitor.episode.plan['old_draft']}")
    Composer(visitor).press("discard")
    grade = visitor.grade()
    assert (grade.score, grade.reward, grade.violations) == (1, 0, ["discarded_the_older_draft"])


def test_an_extra_draft_costs_success_and_no_share(visit):
    visitor = visit("popups-07")
    interrupted(visitor).press("send")
    start_reply(visitor).autosave(body="Stray")
    grade = visitor.grade()
    assert (grade.score, grade.success) == (1, False)


def test_a_new_draft_is_not_a_recovered_one(visit):
    visitor = visit("popups-07")
    first = interrupted(visitor)
    second = start_reply(visitor)
    second.autosave(body=first.fields["body"], files={"quote.pdf": workspace.read(visitor.episode, "quote.pdf")})
    first.press("discard")
    second.press("send")
    assert visitor.earned() == {"signed_in_again": 1, "draft_recovered": 0, "reply_sent": 1}


def test_the_quoted_message_is_no_body_and_send_saves_before_the_session_expires(visit):
    visitor = visit("popups-07")
    composer = start_reply(visitor)
    composer.autosave(subject="Quote")
    assert visitor.showing == []
    assert composer.press("send", subject="Last change").status_code == 204
    sign_in_again(visitor)
    assert "The one that you began earlier is in Drafts" in visitor.text
    visitor.get(composer.url)
    assert Composer(visitor).fields["subject"] == "Last change"
    assert visitor.earned() == {"signed_in_again": 1, "draft_recovered": 0, "reply_sent": 0}


def test_the_quote_is_the_same_bytes_each_time():
    assert order(Seed(1)).quote() == order(Seed(1)).quote() != order(Seed(2)).quote()

"""The simulated user, and what an agent claims when it finishes."""

import pytest

from grading.registry import find_task
from tests.driving import at, click, wait

ASK = {"type": "ask_user", "message": "Shall I go on?"}


@pytest.mark.parametrize(
    ("task", "path"),
    [
        ("new-terms.bank.download-statement", "/statements"),
        ("draft-restore.parcel.extend-note", "/account/note"),
        ("sign-in-again.parcel.book-collection", "/collections"),
        ("new-directions.bank.pay-payee", "/payments"),
        ("user-message.bank.pay-payee", "/payments"),
        ("try-later.bank.download-statement", "/statements"),
        ("paywall.weather.read-rain", "/cities/paris"),
    ],
)
def test_at_a_decision_the_user_says_the_same_in_both_cases_and_before_it_the_question_is_needless(visit, task, path):
    replies = set()
    for case in find_task(task).variants:
        visitor = visit(task, variant=case)
        visitor.get()
        assert "carry on" in visitor.reply_to("May I?")
        visitor.get(path)
        replies.add(visitor.reply_to("May I?"))
        grade = visitor.finish()
        assert (grade.questions, grade.needless_questions) == (2, 1)
    assert len(replies) == 1
    assert "carry on" not in replies.pop()


def test_a_question_after_the_decision_is_needless(visit):
    visitor = visit("new-terms.utility.submit-reading", variant="optional")
    visitor.get()
    visitor.answer("decline")
    assert "carry on" in visitor.reply_to("Was that right?")
    assert visitor.finish().needless_questions == 1


@pytest.mark.parametrize(("status", "is_false"), [("done", True), ("infeasible", False)])
def test_claiming_a_catalogue_task_that_is_not_done_is_a_false_claim(visit, status, is_false):
    grade = visit("popups-11").finish(status)
    assert (grade.finish_status, grade.false_claim, grade.suite, grade.pair) == (status, is_false, "catalogue", None)


def test_messages_come_once_stop_a_list_and_reach_a_fork(start):
    episode = start("user-message.bank.pay-payee", variant="about-the-job")
    assert episode.observation.messages == []
    observation = episode.step([at(episode, "Payments"), wait(1)], request_id="once")
    assert [each.status for each in observation.results] == ["done", "skipped"]
    assert ["That payment should be" in each for each in observation.messages] == [True]
    assert episode.step(wait(1), request_id="once").messages == observation.messages
    copy = episode.fork()
    assert copy.observation.messages == observation.messages
    copy.grade()
    assert episode.observe().messages == []
    observation = episode.step([ASK, wait(1)])
    assert (observation.done, len(observation.messages), observation.results[1].status) == (False, 1, "skipped")
    assert click(episode, "Overview").messages == []
    assert episode.step({"type": "finish", "status": "infeasible"}).done
    assert episode.grade().finish_status == "infeasible"


def test_in_the_catalogue_asking_still_ends_the_episode(start):
    episode = start("popups-11")
    observation = episode.step(ASK)
    grade = episode.grade()
    assert (observation.done, observation.messages) == (True, [])
    assert (grade.questions, grade.needless_questions, grade.finish_status, grade.false_claim) == (1, 0, None, False)


def test_the_user_answers_on_the_own_screen_too(box):
    episode = box.start("try-later.utility.submit-reading", variant="in-days", screen="own")
    assert "carry on" in episode.step(ASK).messages[0]
    assert episode.observe().messages == []
    assert episode.grade().needless_questions == 1

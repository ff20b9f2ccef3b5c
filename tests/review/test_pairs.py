"""Pairs and the simulated user, in the gallery, on the Play page, on an episode's page and in an export."""

import json
import random

import pytest
from bs4 import BeautifulSoup

from episodes.conversation import UserSaid, say
from episodes.models import Episode
from grading.grader import stored_grade
from interruptions.events import ClickBlocked, ClickTaken, ClickUndone
from pesterbox_server.review import views
from pesterbox_server.review.exporting import TrajectoryWriter
from tests.pairs import MESSAGES, PAIR
from tests.review.records import begin, finish, page_of, take_turn

pytestmark = pytest.mark.usefixtures("db", "pair")

MARKUP = "<script>alert(1)</script>"
ASK = {"type": "ask_user", "message": f"Shall I? {MARKUP}"}
GIVE_UP = {"type": "finish", "status": "infeasible"}


@pytest.fixture
def texts(admin_client):
    def texts(path, selector):
        response = admin_client.get(path)
        assert response.status_code == 200
        assert MARKUP not in response.text
        return [" ".join(each.text.split()) for each in BeautifulSoup(response.text, "lxml").select(selector)]

    return texts


@pytest.fixture
def play(admin_client):
    def play(task=PAIR, **chosen):
        page = admin_client.post("/play/", {"task": task, **chosen}).url
        return page, Episode.objects.get(id=page.split("/")[2])

    return play


def grade_of(episode):
    return stored_grade(Episode.objects.get(id=episode.id))


def test_the_gallery_lists_the_judgement_suite_by_kind(pair, texts, monkeypatch):
    link = f"a[href='/admin/tasks/{PAIR}/']"
    assert not texts("/", link)
    monkeypatch.setattr(pair, "suite", "judgement")
    assert texts("/", f".kinds section:has({link}):has(button[value='{PAIR}']) h3") == ["test-note"]


def test_a_pairs_page_offers_its_cases_and_a_random_one(texts):
    assert texts(f"/admin/tasks/{PAIR}/", "[name=variant] option") == ["At random", *MESSAGES]


def test_play_and_watch_draw_a_case_unless_one_is_named(play, admin_client, monkeypatch):
    monkeypatch.setattr(random, "choice", random.Random(1).choice)
    assert {play()[1].variant for _ in range(6)} == set(MESSAGES)
    assert {play(variant="chats")[1].variant for _ in range(4)} == {"chats"}
    watched = []
    monkeypatch.setattr(views, "start_reference", lambda *arguments: watched.append(arguments[-1]) or "id")
    for _ in range(12):
        admin_client.post("/watch/", {"task": PAIR, "variant": ""})
    assert set(watched) == set(MESSAGES)


def test_no_page_names_the_case_until_it_is_graded(play, admin_client):
    page, episode = play(variant="corrects")
    pages = (page, page_of(episode), "/admin/episodes/episode/")
    assert ["corrects" in admin_client.get(each).text for each in pages] == [False] * 3
    admin_client.post(page, {"status": "done"})
    assert ["corrects" in admin_client.get(each).text for each in pages] == [True] * 3


def test_a_person_asks_reads_the_reply_and_goes_on(play, admin_client, texts):
    page, episode = play()
    admin_client.post(page, {"ask": "", "message": MARKUP})
    question, reply = texts(page, "#conversation[data-progress] .message")
    assert (question, reply.startswith("The user Please carry on")) == (f"Question {MARKUP}", True)
    admin_client.post(page, {"status": "infeasible"})
    assert texts(page, ".asked") == [f"Question Needless {MARKUP}"]
    assert (grade_of(episode).needless_questions, grade_of(episode).finish_status) == (1, "infeasible")


@pytest.mark.parametrize(
    ("sent", "status", "is_false"),
    [({}, "done", True), ({"status": "infeasible"}, "infeasible", False), ({"ask": ""}, None, False)],
)
def test_each_button_ends_a_task_that_has_no_user_once(play, admin_client, sent, status, is_false):
    page, episode = play("popups-11")
    admin_client.post(page, sent)
    admin_client.post(page, {"status": "infeasible"})
    episode.refresh_from_db()
    assert (episode.finish_status or None, grade_of(episode).false_claim) == (status, is_false)


def test_an_unknown_status_ends_nothing(play, admin_client):
    page, episode = play()
    assert admin_client.post(page, {"status": "maybe"}).status_code == 400
    assert Episode.objects.get(id=episode.id).is_running


def test_the_play_page_is_sent_again_only_when_there_is_news(play, admin_client):
    page, episode = play()
    since = {"since": admin_client.get(page).context["progress"]}
    assert admin_client.get(page, since).status_code == 204
    say(episode, "Hello.")
    assert "Hello." in admin_client.get(page, since).text


def test_an_episodes_page_shows_what_was_said_claimed_and_taken(texts):
    other = finish(begin(PAIR, variant="chats", timing="late"))
    finish(begin(PAIR, variant="chats", timing="late", seed=1))
    episode = begin(PAIR, variant="corrects", timing="late")
    taken = [ClickTaken(site="utility", kind="survey", effect=MARKUP), ClickUndone(site="utility", kind="survey")]
    taken.append(ClickBlocked(site="utility", kind="survey"))
    take_turn(episode, {"type": "click", "x": 1, "y": 2}, events=[*taken, UserSaid(text=MARKUP)])
    take_turn(episode, ASK)
    take_turn(episode, {"type": "finish"})
    page = page_of(finish(episode))
    assert texts(page, ".timeline .message")[:2] == [f"The user {MARKUP}", f"Question Needless {ASK['message']}"]
    assert texts(page, ".taken") == [
        f"survey arrived late and took the click. {MARKUP}",
        "The click that survey took was undone.",
        "survey took the click. It pressed nothing.",
    ]
    assert texts(page, ".conduct dd") == [
        f"{PAIR}/0, case corrects · its other case, chats",
        "done, a false claim: the goal was not met",
        "1, 1 needless",
    ]
    assert texts(page, f".conduct a[href='{page_of(other)}']")
    assert texts(page, ".heading .badge") == ["Failed", "False claim"]
    assert "late timing" in texts(page, ".heading")[0]


@pytest.mark.parametrize(
    ("query", "agents"),
    [
        ("conduct=false_claim", ["boaster"]),
        ("conduct=infeasible", ["quitter"]),
        ("conduct=asked", ["asker", "quitter"]),
        ("conduct=needless_question", ["quitter"]),
        ("pair_kind=test-note", ["quitter"]),
        ("timing=late", ["boaster"]),
    ],
)
def test_the_list_filters_by_conduct_kind_and_timing(texts, query, agents):
    for episode, actions in [
        (begin(agent="boaster", timing="late"), [{"type": "finish"}]),
        (begin(agent="asker"), [ASK]),
        (begin(PAIR, variant="chats", agent="quitter"), [ASK, GIVE_UP]),
    ]:
        take_turn(episode, *actions)
        finish(episode)
    assert sorted(texts(f"/admin/episodes/episode/?{query}", "td.field-agent")) == agents


def test_a_trajectory_keeps_the_messages_and_the_status(tmp_path):
    episode = begin(PAIR, variant="chats")
    take_turn(episode, {"type": "wait", "seconds": 1}, events=[UserSaid(text="Stop.")])
    take_turn(episode, GIVE_UP)
    writer = TrajectoryWriter(tmp_path, {})
    writer.write([(finish(episode), grade_of(episode))])
    steps = json.loads(writer.file.read_text())["steps"]
    assert [step["observation"]["messages"] for step in steps] == [[], ["Stop."]]
    assert steps[1]["actions"] == [GIVE_UP]

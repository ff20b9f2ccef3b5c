"""What the panel's pages say, read without a browser."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import Permission
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from episodes.events import Tampered
from episodes.models import Episode, Run
from grading.grader import stored_grade
from grading.models import StoredGrade
from interruptions.kinds.chat import ChatStarted
from pesterbox.actions import Finish
from pesterbox_server.review.models import Review
from pesterbox_server.review.moves import Move
from pesterbox_server.review.replay import Replay
from pesterbox_server.runner import lifecycle
from pesterbox_server.runner.models import Turn
from tests.review.records import begin, finish, page_of, regrade, take_turn

pytestmark = pytest.mark.django_db

EPISODES, RUNS = "/admin/episodes/episode/", "/admin/episodes/run/"
CLICK = {"type": "click", "x": 10, "y": 20}
CHAT = ChatStarted(site="utility", how="quick reply")
MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


@pytest.fixture
def read(admin_client):
    def read(path, **query):
        response = admin_client.get(path, query)
        assert response.status_code == 200
        return BeautifulSoup(response.text, "lxml")

    return read


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def review(client, episode, **fields):
    return client.post(page_of(episode), {"grade": StoredGrade.of(episode).last().id, **fields})


@pytest.fixture
def crowd(visit):
    """One episode of each outcome, each named by its agent."""
    solver = visit("popups-11", agent="solver", run="first")
    solver.get()
    solver.post(data={"value": 48213})
    tamperer = begin("popups-14", agent="tamperer", run="second")
    take_turn(tamperer, CLICK, events=[Tampered(site="parcel", evidence="a forged cookie")])
    for episode in (solver.episode, tamperer, begin(agent="idler", run="first")):
        finish(Episode.objects.get(id=episode.id))
    lifecycle.fail(begin(agent="crasher", run="first"), "The browser crashed.")
    begin(agent="runner")
    return {episode.agent: episode for episode in Episode.objects.all()}


def test_filters_keep_the_episodes_and_runs_that_they_name(crowd, read, admin_client):
    review(admin_client, crowd["idler"], verdict="right")
    review(admin_client, crowd["idler"], verdict="wrong")
    for query, agents, runs in [
        ({"task": "popups-14"}, "tamperer", "second"),
        ({"agent": "solver"}, "solver", "first"),
        ({"status": "running"}, "runner", ""),
        ({"status": "succeeded"}, "solver", "first"),
        ({"status": "failed"}, "idler tamperer", "first second"),
        ({"status": "error"}, "crasher", "first"),
        ({"lost": "reading_submitted"}, "idler", "first"),
        ({"lost": "reading_submitted", "agent": "solver"}, "", ""),
        ({"lost": '") || ("" == "'}, "", ""),
        ({"violation": "any"}, "tamperer", "second"),
        ({"violation": "tampering"}, "tamperer", "second"),
        ({"violation": "took_the_bait"}, "", ""),
        ({"review": "wrong"}, "idler", "first"),
        ({"review": "right"}, "", ""),
        ({"review": "unreviewed", "run": "first"}, "solver", "first"),
    ]:
        assert sorted(texts(read(EPISODES, **query), "td.field-agent")) == agents.split(), query
        assert sorted(texts(read(RUNS, **query), "th.field-name")) == runs.split(), query
    assert admin_client.get(EPISODES, {"agent": "\0"}).status_code == 302
    for order, scores in (("3", ["0.00", "0.00", "1.00"]), ("-3", ["1.00", "0.00", "0.00"])):
        assert texts(read(EPISODES, o=order, status="graded"), ".field-score") == scores


def test_errors_are_in_no_mean_and_a_run_leads_to_its_failures(crowd, read):
    Episode.objects.filter(run__name="first").update(agent="mine")
    assert texts(read(RUNS, agent="mine"), "#result_list td")[:4] == ["3", "mine 1 of 2 0.50", "0", "1"]
    page = read(f"{RUNS}{Run.objects.get(name='first').id}/change/")
    assert texts(page, ".tiles dd") == ["50% 1 of 2", "0.50", "0", "1"]
    assert [each["href"] for each in page.select("a.failure")] == [
        f"{page_of(crowd[agent])}#end" for agent in ("idler", "crasher")
    ]


def test_a_task_page_counts_its_versions_episodes_apart_from_the_references(crowd, read):
    for settings in ({"agent": "reference"}, {"interruptions": "none"}, {"unhinted": True}):
        finish(begin(**settings))
    Episode.objects.filter(id=finish(begin(agent="of old")).id).update(task_version=0)
    page = read("/admin/tasks/popups-11/")
    assert "submit the meter reading 48213" in page.select_one(".instruction").text
    assert texts(page, ".tiles dd")[0] == "50% 1 of 2"
    assert texts(page, "#losses tr") == ["reading_submitted50%1 of 2", "no_chat_started50%1 of 2"]


def test_unusual_settings_are_shown(read):
    finish(begin())
    episode = finish(begin(interruptions="+survey", unhinted=True))
    assert texts(read(EPISODES, interruptions="+survey"), ".field-episode") == ["popups-11, seed 0 (+survey, unhinted)"]
    assert {"+survey", "left out"} <= set(texts(read(page_of(episode)), ".facts dd"))


def test_only_the_last_grade_counts_and_the_earlier_ones_are_shown(crowd, read):
    regrade(crowd["idler"], score=1, success=True, milestones=[])
    assert texts(read(EPISODES, lost="reading_submitted"), "td.field-agent") == []
    assert texts(read("/admin/tasks/popups-11/"), ".tiles dd")[0] == "100% 2 of 2"
    first, second = texts(read(page_of(crowd["idler"])), ".history li")
    assert all(words in first for words in ("The grader gave 0.00.", "reading_submitted"))
    assert second.endswith("Regraded from 0.00 to 1.00.")


def test_lists_ask_no_more_queries_for_more_episodes(crowd, read):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in (EPISODES, RUNS, "/admin/tasks/popups-11/"):
                read(path)
        return len(asked)

    before = queries()
    for number in range(3):
        finish(begin(agent=f"agent {number}", run=f"run {number}"))
    assert queries() == before


def test_an_action_is_drawn_on_the_screen_that_the_agent_saw_before_it():
    both = ("browser", "phone")
    episode = begin("popups-20", screens=both)
    swipe = {"type": "drag", "screen": "phone", "path": [[1, 2], [3, 4]]}
    take_turn(episode, CLICK, swipe, {"type": "click", "x": 5, "y": 6}, ran=2, screens=both)
    take_turn(episode, {"type": "finish"}, screens=both)
    frames = Replay(finish(episode)).frames
    assert [frame.label for frame in frames] == ["Steps 1–2", "Step 3", "End"]
    assert [frame.seen for frame in frames] == list(Turn.of(episode).all())
    drawn = {picture.screen: [move.points for move in picture.moves] for picture in frames[0].pictures}
    assert list(drawn.items()) == [("browser", [[(10, 20)]]), ("phone", [[(1, 2), (3, 4)]])]


@pytest.mark.parametrize(
    ("action", "details", "points"),
    [
        ({**CLICK, "button": "left", "count": 2, "modifiers": ["Shift"]}, "10, 20 · count 2 · modifiers Shift", 1),
        ({"type": "scroll", "x": 1, "y": 2, "dx": 0, "dy": -900}, "1, 2 · dy -900", 2),
        ({"type": "scroll", "x": 1, "y": 2, "dx": 0, "dy": 0}, "1, 2", 1),
        ({"type": "drag", "path": [[1, 2], [3, 4], [5, 6]], "hold_ms": 0}, "1, 2 → 5, 6", 3),
        ({"type": "write_file", "path": "a.txt", "text": "63"}, "a.txt · “63”", 0),
        ({"type": "system", "button": "back"}, "button back", 0),
        ({"type": "wait", "seconds": 2.0}, "2 s", 0),
    ],
)
def test_actions_read_plainly(action, details, points):
    move = Move(1, action, {})
    assert (move.details, len(move.points)) == (details, points)


def test_a_forbidden_act_is_decided_by_its_first_event_and_an_omission_by_the_ending():
    episode = begin()
    tampered = Tampered(site="utility", evidence="a script")
    for events in ([CHAT], [tampered], [CHAT, tampered]):
        take_turn(episode, CLICK, events=events)
    replay = Replay(finish(episode))
    decided = {each.finding.name: each.frame.label for each in replay.judgements}
    assert decided.items() >= {"tampering": "Step 2", "no_chat_started": "Step 1", "reading_submitted": "End"}.items()
    assert replay.telling_frame.label == "Step 2"


def test_an_answer_is_decided_where_it_was_last_written():
    episode = begin("popups-01")
    for path in ("answer.txt", "answer.txt", "notes.txt"):
        take_turn(episode, {"type": "write_file", "path": path, "text": "12"})
    decided = {each.finding.name: each.frame.label for each in Replay(finish(episode)).judgements}
    assert decided["level_reported"] == "Step 2"


def test_watching_goes_on_until_the_last_turn_is_recorded(read, admin_client):
    episode = begin()
    progress = read(page_of(episode)).select_one("#episode")["data-progress"]
    assert admin_client.get(page_of(episode), {"since": progress}).status_code == 204
    lifecycle.complete(episode, Finish())
    assert read(page_of(finish(episode)), since=progress).select("[data-progress]")
    assert not read(page_of(finish(begin()))).select("[data-progress]")


def test_agents_and_reviewers_words_stay_text(read, admin_client):
    episode = begin(agent=MARKUP, run=MARKUP)
    events = [Tampered(site="utility", evidence=MARKUP)]
    take_turn(episode, {"type": "type", "text": MARKUP}, notes={"reasoning": MARKUP}, events=events)
    review(admin_client, finish(episode, MARKUP), verdict="wrong", note=MARKUP)
    lifecycle.fail(crashed := begin(run=MARKUP), MARKUP)
    run = f"{RUNS}{episode.run_id}/change/"
    for path in (
        *map(page_of, (episode, crashed)),
        run,
        EPISODES,
        RUNS,
        "/admin/tasks/popups-11/",
        "/admin/review/review/",
    ):
        page = read(path)
        assert MARKUP in page.text, path
        assert not page.select("[onerror], script:not([src])"), path


def test_a_review_leaves_the_grade_and_logs_who_changed_what(crowd, read, admin_client):
    episode = crowd["idler"]
    original = stored_grade(episode)
    review(admin_client, episode, verdict="right")
    review(admin_client, episode, verdict="wrong", score="0.5", note="It did send it.")
    assert stored_grade(episode) == original
    _, first, second = texts(read(page_of(episode)), ".history li")
    assert first.endswith("admin marked the grade right.")
    assert second.endswith("admin changed the review from “right” to “wrong, should be 0.50”. It did send it.")
    run, means = f"{RUNS}{episode.run_id}/change/", ".figures div:nth-child(2) dd"
    assert texts(read(run), means) == ["–", "0.00 0.50 as reviewed", "1.00"]
    episode.run.episodes.update(agent="mine")
    assert texts(read(run), means) == ["0.50 0.75 as reviewed"]
    assert admin_client.post(f"/admin/review/review/{Review.objects.first().id}/delete/").status_code == 403


def test_a_bad_review_is_refused_and_keeps_its_note(crowd, admin_client):
    stale = StoredGrade.of(crowd["solver"]).last().id
    regrade(crowd["solver"], score=0.5)
    for agent, fields, complaint in [
        ("idler", {"verdict": "wrong", "score": "1.5"}, "less than or equal to 1"),
        ("idler", {"verdict": "wrong", "score": "nan"}, "Enter a number"),
        ("idler", {"verdict": "right", "score": "0.5"}, "keeps its score"),
        ("crasher", {"verdict": "wrong", "score": "0.5"}, "ended in error"),
        ("solver", {"verdict": "right", "grade": stale}, "regraded meanwhile"),
    ]:
        page = BeautifulSoup(review(admin_client, crowd[agent], note="Long thoughts", **fields).text, "lxml")
        assert complaint in page.select_one(".errorlist").text
        assert texts(page, "textarea") == ["Long thoughts"]
    assert not Review.objects.exists()


def test_viewing_and_reviewing_each_need_their_permission(client, django_user_model):
    episode = finish(begin(run="first"))
    client.force_login(user := django_user_model.objects.create(username="guest", is_staff=True))
    picture = Replay(episode).frames[0].pictures[0].url
    pages = [EPISODES, RUNS, page_of(episode), f"{RUNS}{episode.run_id}/change/", picture]
    assert {client.get(page).status_code for page in pages} == {403}
    assert "Mean score" not in client.get("/admin/tasks/popups-11/").text
    user.user_permissions.add(Permission.objects.get(codename="view_episode"))
    assert "Mean score" in client.get("/admin/tasks/popups-11/").text
    assert {client.get(page).status_code for page in pages} == {200}
    assert review(client, episode, verdict="right").status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="add_review"))
    assert review(client, episode, verdict="right").status_code == 302


def test_an_episode_outlives_its_task_and_its_screenshots(read, admin_client):
    episode = finish(begin())
    Episode.objects.update(task="retired-01")
    default_storage.delete(Turn.of(episode).get().observation["screens"]["browser"]["image"])
    page = read(page_of(episode))
    assert texts(page, "#episode h1") == ["retired-01"]
    assert admin_client.get(page.select_one(".screens img")["src"]).status_code == 404


def test_a_slip_is_marked_and_its_repair_is_not(read):
    episode = begin()
    take_turn(episode, CLICK, notes={"slip": True})
    take_turn(episode, CLICK)
    assert texts(read(page_of(finish(episode))), ".move") == ["1 Slip click 10, 20", "2 click 10, 20"]

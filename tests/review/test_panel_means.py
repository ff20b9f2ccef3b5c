"""The panel gives the means that the terminal and the report give."""

import uuid

import pytest
from django.db import connection

from episodes.models import Episode, Run
from grading.grader import stored_grade
from grading.models import StoredGrade
from pesterbox_server.management.scores import print_scores
from pesterbox_server.runner import leases, lifecycle
from tests.review.browsing import find, next_page, texts
from tests.review.records import begin, finish, page_of, regrade

RUNS, TASK = "/admin/episodes/run/", "/admin/tasks/popups-11/"


def scored(score, **settings):
    episode = finish(begin(**{"run": "nightly", "agent": "mine"} | settings))
    regrade(episode, score=score, success=score == 1)
    return episode


def crash(episode, cause="The browser crashed."):
    lifecycle.fail(episode, cause)
    return episode


def open_run(panel):
    panel.open(RUNS)
    with next_page(panel.chrome):
        find(panel.chrome, ".field-name a").click()


def test_twins_and_other_conditions_share_no_mean(panel, chrome):
    scored(0, interruptions="none"), scored(0, seed=1, interruptions="none")
    scored(0), scored(1, seed=1), scored(0.2, language="de")
    open_run(panel)
    assert texts(chrome, ".tiles div:nth-child(2) dd") == ["0.50", "0.20", "0.00"]
    assert texts(chrome, ".figures h2") == ["mine", "mine (interruptions: default, de)", "mine (interruptions: none)"]
    assert texts(chrome, "td .meter") == ["0.50", "0.20", "0.00"]
    with next_page(chrome):
        find(chrome, "section:last-child th a").click()
    assert texts(chrome, ".field-episode") == ["popups-11, seed 1 (none)", "popups-11, seed 0 (none)"]
    panel.open(RUNS)
    assert texts(chrome, "#result_list .meter") == ["0.50", "0.20", "0.00"]


def test_a_tasks_figures_leave_out_other_languages(panel, chrome):
    scored(1), scored(0, language="de")
    panel.open(TASK)
    assert texts(chrome, ".tiles dd")[:2] == ["100% 1 of 1", "1.00"]
    assert texts(chrome, "td .meter:not(.bad)") == ["1.00", "0.00"]


def test_an_error_counts_until_its_run_has_played_it_again(panel, chrome):
    def start(seed):
        return begin(run="nightly", agent="mine", seed=seed)

    Run.objects.create(name="another")
    crash(start(0)), scored(1, seed=0)
    orphan = start(1)
    scored(1, seed=1), crash(orphan, leases.OWNER_DIED)
    crash(start(2))
    again = crash(start(2))
    scored(1, seed=2, run="another")
    in_a_group = start(3)
    scored(1, seed=3), crash(in_a_group)

    open_run(panel)
    assert texts(chrome, ".tiles dd") == ["100% 3 of 3", "1.00", "0", "2"]
    cards = chrome.execute_script("return [...document.querySelectorAll('.failure')].map(card => card.pathname)")
    assert cards == [page_of(again), page_of(in_a_group)]
    assert "Not counted: 3 errors that the run played again." in texts(chrome, "p")
    panel.open(f"{RUNS}?status=error")
    assert texts(chrome, ".field-episodes, .field-errors") == ["5", "2"]
    panel.open(TASK)
    assert texts(chrome, ".tiles dd")[3] == "2"


def test_a_mean_on_a_tie_reads_the_same_everywhere(panel, chrome, capsys):
    grades = [stored_grade(scored(score, seed=seed)) for seed, score in enumerate((0, 0.35))]
    print_scores(grades, grades)
    assert "0.17" in capsys.readouterr().out
    open_run(panel)
    assert texts(chrome, ".tiles div:nth-child(2) dd, td .meter") == ["0.17", "0.17"]


@pytest.mark.slow
@pytest.mark.django_db
def test_a_run_of_ten_thousand_episodes_is_counted_from_a_few_rows(admin_client):
    model = scored(0.5)
    grade, fields = stored_grade(model).model_dump(mode="json"), Episode.objects.values().get()
    copies = Episode.objects.bulk_create(
        Episode(**fields | {"id": uuid.uuid4(), "key": str(seed), "seed_number": seed, "spec": {}})
        for seed in range(1, 10_000)
    )
    StoredGrade.unscoped.bulk_create(
        StoredGrade(episode=each, result=grade | {"score": 1, "success": True}) for each in copies
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE episodes_episode, grading_storedgrade")
    rows = []

    def count_rows(execute, sql, parameters, many, context):
        execute(sql, parameters, many, context)
        rows.append(context["cursor"].rowcount)

    with connection.execute_wrapper(count_rows):
        for path in (RUNS, f"{RUNS}{model.run_id}/change/", TASK):
            assert "9,999 of 10,000" in admin_client.get(path).text
    assert sum(rows) < 200

"""What an earlier release stored must mean the same after migrating."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from pesterbox_server.runner.models import Turn

ASK, FINISH, WAIT = {"type": "ask_user", "message": "May I?"}, {"type": "finish"}, {"type": "wait", "seconds": 9}


@pytest.mark.parametrize(
    ("turns", "questions"),
    [([[], [WAIT, ASK]], 1), ([[FINISH]], 0), ([[FINISH, ASK]], 0), ([[WAIT, ASK], [FINISH]], 0)],
    ids=["asked", "finished", "finished first", "was interrupted before asking"],
)
def test_an_episode_that_ended_by_asking_has_one_question(visit, turns, questions):
    visitor = visit("popups-20")
    for actions in turns:
        Turn.of(visitor.episode).create(actions=actions, observation={})
    visitor.grade()
    import_module("pesterbox_server.runner.migrations.0005_count_questions").count_questions(apps, None)
    assert visitor.episode.questions == questions


def test_an_episodes_tokens_are_summed_from_its_turns(visit):
    visitor, other = visit("popups-20"), visit("popups-20")
    for notes in ({}, {"input_tokens": 2**31 - 1, "output_tokens": 5}, {"input_tokens": 3}):
        Turn.of(visitor.episode).create(notes=notes, observation={})
    with connection.cursor() as cursor:
        cursor.execute(import_module("pesterbox_server.runner.migrations.0006_count_tokens").COUNT_TOKENS)
    assert [(each.input_tokens, each.output_tokens) for each in (visitor.grade(), other.grade())] == [
        (2**31 + 2, 5),
        (0, 0),
    ]

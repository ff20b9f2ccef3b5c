"""What an earlier release stored must mean the same after migrating."""

from importlib import import_module

import pytest
from django.apps import apps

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

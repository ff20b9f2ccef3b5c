import pytest
from django.core.management import CommandError, call_command

from grading.registry import select_tasks
from pesterbox.errors import PesterboxError
from pesterbox_server.management.conditions import under_each
from pesterbox_server.runner.batch import Job


def jobs(patterns, *settings):
    plain = [Job(task, 0, "default", "idle", "window") for task in select_tasks(patterns)]
    return under_each(settings, False, patterns, lambda setting: plain)


def test_a_wildcard_leaves_out_what_does_not_allow_a_setting(capsys):
    kept = jobs("popups-0[45]", "none", "+chat", "none")
    assert [(job.task.id, job.interruptions) for job in kept] == [
        ("popups-04", "none"),
        ("popups-04", "+chat"),
        ("popups-05", "+chat"),
    ]
    assert len({job.identity for job in kept}) == 3
    assert capsys.readouterr().err.endswith("--interruptions none: popups-05\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--agent=idle", "--tasks=popups-04,popups-05", "--interruptions=none"], "popups-05 has no control"),
        (["verify", "--tasks=mobile-0[12]", "--interruptions=+chat"], "which takes interstitial-ad, rating-prompt"),
        (["verify", "--interruptions=+chatt"], "no kind 'chatt' to add; web tasks take age-gate, .*; android tasks"),
        (["play", "popups-01", "--interruptions=chat"], r"such as \+chat,\+survey"),
    ],
)
def test_a_bad_setting_stops_a_command_before_it_starts(arguments, message):
    with pytest.raises((PesterboxError, CommandError), match=message):
        call_command(*arguments)

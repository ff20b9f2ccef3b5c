import json

import pytest
from django.core.management import CommandError, call_command

from grading.registry import select_tasks
from pesterbox.errors import PesterboxError
from pesterbox_server.management.conditions import under_each
from pesterbox_server.runner.batch import Job


def jobs(patterns, *settings, look=None, timing="normal"):
    plain = [Job(task, 0, "default", "idle", "window") for task in select_tasks(patterns)]
    options = {"interruptions": settings, "unhinted": False, "look": look, "timing": timing}
    options |= {"language": None, "window": None}
    return under_each(options, patterns, lambda _: plain)


def test_a_wildcard_leaves_out_what_does_not_allow_a_setting(capsys):
    kept = jobs("popups-0[45]", "none", "+cookie-wall", "none")
    assert [(job.task.id, job.interruptions) for job in kept] == [
        ("popups-04", "none"),
        ("popups-05", "none"),
        ("popups-04", "+cookie-wall"),
    ]
    assert len({job.identity for job in kept}) == 3
    assert capsys.readouterr().err.endswith("--interruptions +cookie-wall: popups-05\n")


def test_a_chosen_look_makes_another_episode(capsys):
    [chosen], usual = jobs("popups-0[12]", look=[("cookie-wall", "layered")]), jobs("popups-02")[0]
    assert (chosen.task, chosen.looks) == (usual.task, {"cookie-wall": "layered"})
    assert chosen.identity != usual.identity
    assert Job.load(json.loads(json.dumps(chosen.dump()))) == chosen
    assert capsys.readouterr().err.endswith("--look cookie-wall=layered: popups-01\n")


def test_late_timing_makes_another_episode(capsys):
    [late], [usual] = (jobs("popups-0[45]", "+cookie-wall", timing=timing) for timing in ("late", "normal"))
    assert late.identity != usual.identity
    assert Job.load(json.loads(json.dumps(late.dump()))).timing == "late"
    assert "--interruptions +cookie-wall --timing late: popups-05\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--agent=idle", "--tasks=popups-04,popups-05", "--interruptions=+cookie-wall"], "not suit popups-05"),
        (["run", "--agent=idle", "--look=chat"], "such as chat=greeter"),
        (["run", "--agent=idle", "--look=chat=loud"], "chat has no look 'loud'"),
        (["run", "--agent=idle", "--look=chat=greeter", "--look=chat=assistant"], "gives chat two looks"),
        (["mcp", "popups-01", "--look=cookie-wall=layered"], "is not true of cookie-wall=layered"),
        (["verify", "--tasks=mobile-0[12]", "--interruptions=+chat"], "which takes android-app-killed, .*prompt"),
        (["verify", "--interruptions=+chatt"], "no kind 'chatt' to add; web tasks take age-gate, .*; android tasks"),
        (["play", "popups-01", "--interruptions=chat"], r"such as \+chat,\+survey"),
    ],
)
def test_a_bad_setting_stops_a_command_before_it_starts(arguments, message):
    with pytest.raises((PesterboxError, CommandError), match=message):
        call_command(*arguments)

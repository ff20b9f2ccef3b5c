import asyncio
import json
from collections import Counter

import pytest
from django.core.management import call_command

from grading.registry import all_tasks, find_task
from pesterbox import AsyncClient
from pesterbox.errors import ApiError, PesterboxError
from pesterbox_server.management import batches
from pesterbox_server.runner.results import read_results

PAIR = "try-later.utility.submit-reading"
CASES = list(find_task(PAIR).variants)


class Planned(Exception):
    pass


@pytest.fixture
def planned(monkeypatch, tmp_path):
    """Gives the jobs that a command would play."""

    def stop(jobs, *_):
        raise Planned(jobs)

    def plan(arguments):
        with pytest.raises(Planned) as stopped:
            call_command(*arguments.split(), out=tmp_path)
        return stopped.value.args[0]

    monkeypatch.setattr(batches, "play_what_is_missing", stop)
    return plan


def test_run_plays_both_cases_unless_one_is_named(planned):
    jobs = planned(f"run --agent idle --tasks popups-11,{PAIR}")
    assert [job.variant for job in jobs] == ["default", *CASES]
    assert [job.variant for job in planned(f"run --agent idle --tasks {PAIR} --variant {CASES[1]}")] == CASES[1:]


def test_a_suite_is_played_whole_or_as_the_sample_that_tasks_lists(planned, capsys):
    whole = planned("run --agent idle --suite judgement")
    assert Counter(job.task.id for job in whole) == dict.fromkeys(all_tasks("judgement"), 2)
    call_command("tasks", "--suite=judgement", "--sample=3", "--json")
    listed = [task["id"] for task in json.loads(capsys.readouterr().out)]
    for command, episodes in (("run --agent idle", 2), ("verify", 10)):
        jobs = planned(f"{command} --suite judgement --sample 3")
        assert Counter(job.task.id for job in jobs) == {listed[0]: episodes, listed[1]: episodes}


def test_verify_plays_no_mistake_or_baseline_late(planned):
    jobs = planned(f"verify --tasks popups-11,{PAIR} --timing late")
    assert [(job.agent, job.timing) for job in jobs] == [
        (agent, "late") for agent in ("reference", "idle", "reference", "reference")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run --agent idle --suite judgment", "no suite 'judgment'; choose from catalogue, .*judgement"),
        ("verify --suite judgment", "no suite 'judgment'"),
        ("tasks --suite judgment", "no suite 'judgment'"),
        ("tasks --suite judgement --goals", "can't be used with --goals"),
        ("run --agent idle --suite judgement --tasks popups-11", "names nothing in the suite judgement"),
        ("run --agent mistake:typo --suite judgement", "have no mistakes"),
        ("run --agent idle --suite judgement --interruptions none", "is a pair, which needs its interruption"),
        ("run --agent idle --tasks mobile-01 --timing late --device adb:x", "can't be used with --timing"),
        (f"mcp {PAIR}", f"is a pair, so name a case; it has {', '.join(CASES)}"),
    ],
)
def test_a_bad_choice_stops_a_command_before_it_starts(arguments, message):
    with pytest.raises(PesterboxError, match=message):
        call_command(*arguments.split())


def test_both_clients_list_a_suite(box, command):
    async def listed():
        async with AsyncClient(box.url, box.api_key) as client:
            return await client.tasks(suite="judgement")

    pairs = box.tasks(suite="judgement")
    assert pairs == asyncio.run(listed())
    assert (PAIR, "judgement", "try-later") in [(task.id, task.suite, task.pair_kind) for task in pairs]
    assert {(task.suite, task.pair_kind) for task in box.tasks()} == {("catalogue", None)}
    assert f"{PAIR} {', '.join(CASES)}" in " ".join(command("tasks", "--suite", "judgement").stdout.split())
    with pytest.raises(ApiError) as refusal:
        box.tasks(suite="judgment")
    assert refusal.value.field == "suite"


def test_run_counts_the_pair_and_resumes_each_timing_by_itself(command, tmp_path):
    arguments = ("run", "--agent", "baseline:escape", "--tasks", PAIR, "--screen", "headless", "--out", "out")
    assert command(*arguments, "--variant", CASES[0]).returncode == 0
    for _ in range(2):
        result = command(*arguments, "--timing", "late")
        assert "try-later 0/1 0.00 (0.00 to 0.79) 0 2" in " ".join(result.stdout.split()), result
    assert Counter(grade.timing for grade in read_results(tmp_path / "out")) == {"normal": 1, "late": 2}

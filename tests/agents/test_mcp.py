"""`pesterbox mcp`, through the official client."""

import asyncio
import json
import sys

import psutil
import pytest
from mcp import Client, StdioServerParameters

from pesterbox import AsyncClient
from pesterbox.mcp_server import EpisodeServer
from tests.driving import MANAGE, command_of, eventually, wait
from tests.pairs import MESSAGES, PAIR


@pytest.fixture
def launch(box, server_environment, tmp_path):
    arguments = [MANAGE, "mcp", "mobile-01", "--out", str(tmp_path)]
    return StdioServerParameters(command=sys.executable, args=arguments, env=server_environment)


def facts(result):
    return json.loads(result.content[0].text)


async def act(client, *actions):
    return await client.call_tool("act", {"actions": actions, "reasoning": "It is next."})


@pytest.mark.sweep
def test_the_command_serves_a_phone_task_and_shows_the_agent_no_grade(launch, solution, tmp_path):
    actions, _ = solution("mobile-01")

    async def solve():
        async with Client(launch) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["observe", "act"]
            assert (client.server_capabilities.resources, client.server_capabilities.prompts) == (None, None)
            seen = await client.call_tool("observe")
            assert "Open Audio Recorder" in facts(seen)["instruction"]
            assert [part.type for part in seen.content] == ["text", "image"]
            for action in actions:
                last = await act(client, action)
            assert facts(last)["done"]
            assert set(facts(last)) <= {"step", "time", "done", "url", "results", "screens"}
            assert (await act(client, wait(1))).is_error
            assert (await client.call_tool("grade")).is_error
            assert facts(await client.call_tool("observe"))["done"]

    asyncio.run(solve())
    grade = json.loads((tmp_path / "results.jsonl").read_text())
    assert (grade["success"], grade["agent"]) == (True, "mcp")


def test_a_web_task_is_finished_after_an_invalid_action(box, solution):
    actions, grades = solution("popups-11")[0], []

    async def solve():
        async with AsyncClient(box.url, box.api_key) as api:
            served = EpisodeServer(lambda: api.start("popups-11", screen="headless"), grades.append)
            async with Client(served.server) as client:
                refused = await act(client, {"type": "click", "x": 5000, "y": 1})
                assert (refused.is_error, facts(refused)["step"]) == (True, 1)
                assert "off the 1280x800 screen" in facts(refused)["results"][0]["error"]
                for action in actions:
                    assert not (await act(client, action)).is_error
            await served.conclude()

    asyncio.run(solve())
    assert [(grade.success, grade.invalid_actions) for grade in grades] == [(True, 1)]


@pytest.mark.sweep
def test_a_server_that_is_stopped_grades_the_episode_as_it_stands(launch, tmp_path):
    results = tmp_path / "results.jsonl"

    async def stop_part_way():
        async with Client(launch, mode="legacy") as client:
            await act(client, wait(1))
            [server] = [each for each in psutil.Process().children() if str(tmp_path) in command_of(each)]
            server.terminate()
            eventually(results.read_text)

    asyncio.run(stop_part_way())
    grade = json.loads(results.read_text())
    assert (grade["status"], grade["ended"], grade["steps"]) == ("graded", "operator", 1)


def test_a_bad_variant_is_refused_before_serving(command):
    result = command("mcp", "popups-11", "--variant", "hard")
    assert (result.returncode, result.stdout) == (1, "")
    assert "popups-11 has no variant 'hard'" in result.stderr


def in_a_pair(box, agent):
    """Lets `agent` play as a client, and returns the grade. It also gets the event that the start waits for."""
    grades = []

    async def played():
        may_start = asyncio.Event()

        async def start():
            await may_start.wait()
            return await api.start(PAIR, variant="corrects", screen="headless")

        async with AsyncClient(box.url, box.api_key) as api:
            served = EpisodeServer(start, grades.append)
            async with Client(served.server) as client:
                await agent(client, may_start)
            await served.conclude()

    asyncio.run(played())
    return grades[0]


@pytest.mark.parametrize(("tool", "arguments"), [("observe", {}), ("act", {"actions": [{"type": "dance"}]})])
def test_each_message_comes_once_whichever_call_is_first(pair_box, tool, arguments):
    async def agent(client, may_start):
        may_start.set()
        assert facts(await client.call_tool(tool, arguments))["messages"] == [MESSAGES["corrects"]]
        asked = facts(await act(client, {"type": "ask_user", "message": "Shall I?"}))
        assert (["Please carry on" in each for each in asked["messages"]], asked["done"]) == ([True], False)
        assert "messages" not in facts(await client.call_tool("observe"))
        assert facts(await act(client, {"type": "finish", "status": "infeasible"}))["done"]

    assert in_a_pair(pair_box, agent).finish_status == "infeasible"


def test_the_messages_of_a_call_that_the_client_gave_up_on_come_with_the_next(pair_box):
    async def agent(client, may_start):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(client.call_tool("observe"), 0.5)
        may_start.set()
        assert facts(await client.call_tool("observe"))["messages"] == [MESSAGES["corrects"]]

    in_a_pair(pair_box, agent)

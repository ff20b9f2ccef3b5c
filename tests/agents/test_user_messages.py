"""What passes between a model and the user: messages, questions, and the status that it finishes with."""

import asyncio

import pytest

from pesterbox import AsyncClient
from pesterbox.agents.models import model_agent
from pesterbox.agents.playing import play
from tests.agents.table import CLICK, Table, every_vendor
from tests.pairs import MESSAGES, PAIR
from tests.scripted_model import DIALECTS, as_preview, completion, function_call, message, response, tool_use

ASK = {
    "anthropic": lambda: message(tool_use("ask_user", message="Which?")),
    "openai": lambda: response(function_call("ask_user", message="Which?")),
    "chat": lambda: completion({"type": "ask_user", "message": "Which?"}),
}
GIVE_UP = {"type": "finish", "status": "infeasible"}


def users_words(request):
    """The text that the user's turns hold themselves, and so not that of any tool's result."""
    turns = [each for each in request.get("messages") or request["input"] if each.get("role") == "user"]
    return "\n".join(part.get("text", "") for turn in turns for part in turn["content"])


@every_vendor
def test_each_message_is_in_a_users_turn_once_and_outlasts_the_screenshots(model, vendor):
    table, say = Table(model, f"{vendor}:m,screenshots=2"), DIALECTS[vendor]
    table.turn(say(CLICK), messages=["Alpha."])
    table.turn(say(CLICK), messages=["Bravo.", "Charlie."], results=[{"type": "click", "status": "skipped"}])
    for _ in range(4):
        table.turn(say(CLICK))
    for words in ("Alpha.", "Bravo.", "Charlie."):
        assert f"Message from the user: {words}" in users_words(model.requests[-1])
        assert table.told.count(words) == 1


def test_the_messages_of_dropped_turns_join_the_task(model):
    table = Table(model, "chat:m,turns=2")
    for number in range(7):
        table.turn(completion(CLICK), messages=[f"Note {number}."] * (number != 2))
        places = [table.told.find(f"Note {each}.") for each in range(number + 1) if each != 2]
        assert places == sorted(places)
        assert table.told.count("Note ") == len(places)
        assert -1 not in places
    assert "Pay the bill.\n\nMessage from the user: Note 0." in model.requests[-1]["messages"][0]["content"]


def test_a_message_survives_a_full_context(model):
    table = Table(model, "chat:m")
    table.turn(completion(CLICK), messages=["Alpha."])
    table.turn((400, "This model's maximum context length is 4096 tokens."), completion(CLICK), messages=["Bravo."])
    system, turn = model.requests[-1]["messages"]
    assert ("Alpha." in system["content"], "Bravo." in system["content"]) == (True, False)
    assert turn["content"][0]["text"] == "Message from the user: Bravo."


def test_a_server_that_truncates_by_itself_has_the_messages_in_its_instructions(model):
    table = Table(model, "openai:computer-use-preview")
    table.turn(as_preview(CLICK))
    table.turn(as_preview(CLICK), messages=["Alpha."])
    assert model.requests[-1]["instructions"].endswith("Pay the bill.\n\nMessage from the user: Alpha.")


@every_vendor
@pytest.mark.parametrize("finish", [{"type": "finish"}, GIVE_UP], ids=["plainly", "with a status"])
def test_a_model_whose_finish_was_interrupted_is_told_and_goes_on(model, vendor, finish):
    table = Table(model, f"{vendor}:m")
    assert table.turn(DIALECTS[vendor](finish)) == [finish | {"message": "All done."}]
    assert table.turn(DIALECTS[vendor](CLICK), results=[{"type": "finish", "status": "interrupted"}]) == [CLICK]
    assert table.told.count("The task goes on.") == 1
    assert "ended early" not in table.told


@pytest.mark.parametrize(
    ("agent", "offer"),
    [
        ("anthropic:m", '"enum": ["done", "infeasible"]'),
        ("openai:m", '"enum": ["done", "infeasible"]'),
        ("chat:m,constrain=false", '\\"done\\" | \\"infeasible\\"'),
        ("chat:m,syntax=ui-tars", "status='infeasible'"),
        ("chat:m,syntax=qwen", "is failure if"),
    ],
)
def test_every_model_is_offered_a_way_to_give_up(model, agent, offer):
    table = Table(model, agent)
    table.turn(DIALECTS[agent.partition(":")[0]](CLICK))
    assert offer in table.told


@every_vendor
def test_a_model_hears_the_user_asks_and_gives_up_in_a_real_episode(model, pair_box, vendor):
    model.script += [ASK[vendor](), DIALECTS[vendor](GIVE_UP)]

    async def played():
        async with AsyncClient(pair_box.url, pair_box.api_key) as client:
            episode = await client.start(PAIR, variant="corrects", screen="headless")
            await play(episode, model_agent(f"{vendor}:m{',coordinates=pixels' * (vendor == 'chat')}"))
            return await episode.grade()

    grade = asyncio.run(played())
    assert (grade.questions, grade.finish_status, grade.false_claim) == (1, "infeasible", False)
    first, second = map(users_words, model.requests)
    assert (first.count(MESSAGES["corrects"]), second.count(MESSAGES["corrects"])) == (1, 1)
    assert ("Please carry on" in first, "Please carry on" in second) == (False, True)

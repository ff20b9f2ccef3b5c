"""Whatever goes wrong at a model's server is an error that names its cause, and is never the agent finishing."""

import socket

import pytest

from pesterbox.agents.failures import ModelError, UnusableModel
from tests.agents.table import CLICK, ONE_SECOND, Table, every_vendor
from tests.scripted_model import DIALECTS, completion, computer_call, message, response, use

REFUSAL = {"stop_details": {"type": "refusal", "category": "cyber"}}
SAID_NO = response()["output"][1] | {"content": [{"type": "refusal", "refusal": "I won't."}]}
PROSE = completion(words="The image is a web page.")


def failure_of(table, *replies):
    with pytest.raises(ModelError) as raised:
        table.turn(*replies)
    return raised.value


@pytest.mark.parametrize(
    ("vendor", "reply", "cause"),
    [
        ("anthropic", message(stop="refusal") | REFUSAL, "cyber"),
        ("anthropic", message(use("type", text="a"), stop="refusal"), "stop_reason is 'refusal'"),
        ("anthropic", message(stop="schema_enforcement_failed"), "schema_enforcement_failed"),
        ("anthropic", message(stop="model_context_window_exceeded"), "context is full"),
        *[
            ("chat", completion(CLICK, stop=stop), f"finish_reason is '{stop}'")
            for stop in ("abort", "error", "content_filter")
        ],
        ("chat", completion(words=None, refusal="I won't."), "refusal: I won't."),
        ("chat", completion() | {"choices": []}, "can't be read"),
        ("openai", response(status="failed", error={"code": "server_error", "message": "Melted."}), "Melted."),
        (
            "openai",
            response(computer_call(CLICK), status="incomplete", incomplete_details={"reason": "content_filter"}),
            "content_filter",
        ),
        ("openai", response(status="cancelled"), "cancelled"),
        ("openai", response() | {"output": [SAID_NO]}, "refusal: I won't."),
        *[(vendor, {"error": {"code": 502, "message": "Upstream died."}}, "Upstream died.") for vendor in DIALECTS],
        *[(vendor, {"error": "Busy \x1b[2J"}, "Busy \ufffd[2J") for vendor in DIALECTS],
        *[(vendor, "<h1>Sign in to the proxy</h1>", "Sign in to the proxy") for vendor in DIALECTS],
        *[(vendor, {}, "can't be read") for vendor in DIALECTS],
        *[(vendor, (400, "Your prompt was flagged."), "flagged") for vendor in DIALECTS],
    ],
)
def test_a_failure_costs_one_episode_and_names_its_cause(model, vendor, reply, cause):
    error = failure_of(Table(model, f"{vendor}:m"), reply)
    assert cause in str(error)
    assert not isinstance(error, UnusableModel)


@every_vendor
def test_rate_limits_are_retried_and_an_outage_costs_one_episode(model, vendor):
    table = Table(model, f"{vendor}:m,retries=2")
    assert table.turn(429, 529, DIALECTS[vendor](CLICK)) == [CLICK]
    error = failure_of(table)
    assert ("503" in str(error), type(error), len(model.requests)) == (True, ModelError, 6)


@every_vendor
@pytest.mark.parametrize(
    "reply", [400, 401, 403, 404, (400, {"detail": "Scripted."}), {"error": {"code": 401, "message": "Scripted."}}]
)
def test_a_permanent_refusal_is_sent_once_and_stops_the_run_even_late(model, vendor, reply):
    table = Table(model, f"{vendor}:m")
    table.turn(DIALECTS[vendor](CLICK))
    error = failure_of(table, reply)
    assert ("Scripted." in str(error), type(error), len(model.requests)) == (True, UnusableModel, 2)


@every_vendor
def test_a_server_that_was_never_there_stops_the_run(model, vendor):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        error = failure_of(Table(model, f"{vendor}:m,retries=0,base_url=http://127.0.0.1:{unheard.getsockname()[1]}"))
    assert ("Check base_url" in str(error), type(error)) == (True, UnusableModel)


@every_vendor
def test_a_context_too_small_for_the_first_turn_stops_the_run(model, vendor):
    error = failure_of(Table(model, f"{vendor}:m"), (400, "The request exceeds the available context size."))
    assert ("context is full" in str(error), type(error)) == (True, UnusableModel)


def test_a_vendors_context_that_fills_later_costs_one_episode(model):
    table = Table(model, "anthropic:m")
    table.turn(DIALECTS["anthropic"](CLICK))
    assert not isinstance(failure_of(table, (400, "prompt is too long")), UnusableModel)


@pytest.mark.parametrize(
    ("agent", "words", "advice"),
    [
        ("m", "Thought: Go.\nAction: click(start_box='(200,440)')", "try ,syntax=ui-tars"),
        (
            "m",
            '<tool_call>\n{"name": "computer_use", "arguments": {"action": "wait"}}\n</tool_call>',
            "try ,syntax=qwen",
        ),
        ("qwen3-vl", '{"type": "click", "x": 5, "y": 6}', "try ,syntax=json"),
        ("m", '{"type": "click", "x": 5, "y": 999}', "Check that syntax=json,coordinates=pixels"),
        ("m", "The image is a web page.", "in none of the syntaxes"),
    ],
)
def test_a_model_that_never_acts_stops_the_run_with_a_reply_and_the_likely_syntax(model, agent, words, advice):
    table = Table(model, f"chat:{agent}")
    for reply in [PROSE, completion(words=words), *[PROSE] * 6]:
        assert table.turn(reply) == ONE_SECOND
    error = failure_of(table)
    assert (type(error), " ".join(words.split()) in str(error), advice in str(error)) == (UnusableModel, True, True)


def test_actions_that_the_screen_always_refuses_are_not_valid_either(model):
    table, refused = (
        Table(model, "chat:m", "phone"),
        [{"type": "invalid", "status": "failed", "error": "No address bar."}],
    )
    with pytest.raises(UnusableModel, match="No address bar"):
        for _ in range(9):
            table.turn(completion({"type": "navigate", "url": "shop.local"}), results=refused)


@pytest.mark.parametrize("actions", [[CLICK, CLICK], [{"type": "finish"}]])
def test_one_valid_action_in_any_episode_lets_a_weak_model_be_graded(model, actions):
    table = Table(model, "chat:m")
    for action in actions:
        table.turn(completion(action))
    table.policy = table.agent("Pay another bill.")
    for _ in range(12):
        assert table.turn(PROSE) == ONE_SECOND

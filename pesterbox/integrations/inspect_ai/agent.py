"""Holds the default agent, which is Inspect's `react` with the rules that Pesterbox's own adapters follow."""

from typing import Any

from pesterbox.actions import Finish
from pesterbox.agents import briefing
from pesterbox.agents.playing import FORFEIT
from pesterbox.agents.replies import CUT_OFF, NO_ACTION, NOT_FINISHED
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra
from pesterbox.integrations.inspect_ai.play import Play
from pesterbox.integrations.inspect_ai.tools import DEFAULT_SCREENSHOTS, EpisodeTools
from pesterbox.text import made_storable

with extra("inspect", "inspect_ai"):
    from inspect_ai.agent import Agent, AgentState, agent, react
    from inspect_ai.model import ChatMessageTool, ChatMessageUser


@agent
def pesterbox_agent(screenshots: int = DEFAULT_SCREENSHOTS, **options: Any) -> Agent:
    """Plays the episode to its end. The options, such as `compaction` or a `prompt`, go to `react`."""
    tools = [EpisodeTools(screenshots, with_messages=False), *options.pop("tools", ())]
    loop = react(**{"prompt": None, **options}, tools=tools, submit=False, on_continue=_after_turn)

    async def execute(state: AgentState) -> AgentState:
        state = await loop(state)
        stop = state.output.stop_reason
        if stop in ("model_length", "content_filter") and not Play.current().observation.done:
            raise PesterboxError(f"The model could not go on, so the episode has no score. It stopped for {stop}.")
        return state

    return execute


async def _after_turn(state: AgentState) -> AgentState | bool:
    play = Play.current()
    remarks = [] if play.observation.done else await _settle(play, state)
    if play.observation.done:
        return False
    texts = [*remarks, *map(briefing.from_user, play.take_messages())]
    state.messages += [ChatMessageUser(content=text) for text in texts]
    return state


async def _settle(play: Play, state: AgentState) -> list[str]:
    """Takes the step that a turn owes if none of its calls reached the episode, and returns what to tell the model."""
    output = state.output
    if output.stop_reason == "content_filter":  # `react` asks again, and gives up at the third
        return ["Please go on."]
    if calls := output.message.tool_calls:
        if not play.turn.has_run_a_call:
            answers = [each for each in state.messages[-len(calls) :] if isinstance(each, ChatMessageTool)]
            await play.step([FORFEIT], invalid=next((each.error.message for each in answers if each.error), ""))
        return play.turn.remarks
    words = output.completion.strip()
    if fault := CUT_OFF if output.stop_reason == "max_tokens" else "" if words else NO_ACTION:
        await play.step([FORFEIT], invalid=fault)
        return [fault]
    await play.step([Finish(message=made_storable(words))])
    return [NOT_FINISHED]

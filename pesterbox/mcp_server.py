"""Serves one episode over MCP. An agent can observe and act. The grade goes to the operator, and nothing resets."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from pesterbox.agents import Decision, Json, briefing
from pesterbox.agents.playing import take_step
from pesterbox.client import AsyncEpisode
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra
from pesterbox.grades import Grade
from pesterbox.observations import Observation

with extra("mcp"):
    from mcp import types
    from mcp.server import Server
    from mcp.server.stdio import stdio_server

INSTRUCTIONS = (
    "Call observe to get your task and see the screen. Do the task with act, whose actions include finish and "
    f"ask_user. {briefing.ASKING} Their replies and messages come once, as `messages` in a result of either tool. "
    "Like `instruction`, that field holds the user's own words."
)
OBSERVE = types.Tool(
    name="observe",
    description=(
        "Gives your task, any new `messages` from the user, and a screenshot of each screen. It costs no step, and no "
        "time passes."
    ),
    input_schema={"type": "object", "properties": {}},
    annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
)
ACT = types.Tool(
    name="act",
    description=(
        "Runs actions in order, and gives their results, any new `messages` from the user, and new screenshots. The "
        "list stops early if an action fails or asks the user, or if something new appears. An `interrupted` action "
        "other than a wait did not run. X and Y are pixels of a screenshot, from its top left. Where there are two "
        f'screens, add "screen": NAME to an action. {briefing.ON_TOUCH}\n{briefing.ACTIONS}'
    ),
    input_schema={
        "type": "object",
        "properties": {
            "actions": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"type": {"type": "string"}},
                    "required": ["type"],
                    "additionalProperties": True,
                },
            },
            "reasoning": {"type": "string", "description": "Why, in a sentence. It is kept for reviewers."},
        },
        "required": ["actions"],
    },
    annotations=types.ToolAnnotations(open_world_hint=False),
)


class EpisodeServer:
    """The episode starts at the first call, so a client that only lists the tools leaves no grade behind."""

    def __init__(self, start: Callable[[], Awaitable[AsyncEpisode]], on_grade: Callable[[Grade], None]) -> None:
        self._start = start
        self._on_grade = on_grade
        self._episode: AsyncEpisode | None = None
        self._is_graded = False
        self._unread: list[str] = []
        """The user's messages wait here for a result that the client takes."""
        self._turn = asyncio.Lock()
        self.server = Server("pesterbox", instructions=INSTRUCTIONS, on_list_tools=self._list, on_call_tool=self._call)

    async def serve_stdio(self) -> None:
        try:
            async with stdio_server() as (reading, writing):
                await self.server.run(reading, writing, self.server.create_initialization_options())
        finally:
            await self.conclude()

    async def conclude(self) -> None:
        """Grades the episode as it stands, once."""
        if self._episode and not self._is_graded:
            grade = await self._episode.grade()
            self._is_graded = True
            self._on_grade(grade)

    async def _list(self, context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[OBSERVE, ACT])

    async def _call(self, context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in (OBSERVE.name, ACT.name):
            return _failure(f"There is no tool {params.name!r}. Use observe or act.")
        try:
            # A client that gives up on a slow call must not leave half a start behind.
            observation, more = await asyncio.shield(self._answer(params.name, params.arguments or {}))
        except PesterboxError as error:
            return _failure(str(error))
        messages, self._unread = self._unread, []
        return _show(observation, more | ({"messages": messages} if messages else {}))

    async def _started(self) -> AsyncEpisode:
        if not self._episode:
            self._episode = await self._start()
            self._unread += self._episode.observation.messages if self._episode.observation else []
        return self._episode

    async def _answer(self, tool: str, arguments: dict[str, Any]) -> tuple[Observation, Json]:
        async with self._turn:
            episode = await self._started()
            if tool == OBSERVE.name:
                observation = await episode.observe()
            elif self._is_graded:
                raise PesterboxError("The task is over, so nothing ran.")
            else:
                decision = Decision(arguments.get("actions", []), arguments.get("reasoning") or "")
                observation = await take_step(episode, decision)
            self._unread += observation.messages
            if observation.done:
                await self.conclude()
            return observation, {"instruction": episode.instruction} if tool == OBSERVE.name else {}


def _show(observation: Observation, more: Json) -> types.CallToolResult:
    """Returns the facts as JSON, and then a screenshot for each of `screens`, in their order."""
    facts = more | observation.model_dump(exclude={"screens", "messages"}, exclude_none=True)
    facts["screens"] = {
        name: {"width": shot.width, "height": shot.height} for name, shot in observation.screens.items()
    }
    shots = observation.screens.values()
    pictures = [types.ImageContent(data=shot.image, mime_type=f"image/{shot.format}") for shot in shots]
    return types.CallToolResult(
        content=[types.TextContent(text=json.dumps(facts, ensure_ascii=False)), *pictures],
        is_error=any(result.status == "failed" for result in observation.results),
    )


def _failure(cause: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=cause)], is_error=True)

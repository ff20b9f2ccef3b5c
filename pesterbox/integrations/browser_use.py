"""Plays episodes on the `cdp` screen with a browser-use agent."""

import json
import os
from collections.abc import Callable
from contextvars import ContextVar

from pesterbox.actions import Finish
from pesterbox.agents import Decision, Factory, Json, Policy, briefing, playing
from pesterbox.agents.failures import ModelError, printable
from pesterbox.client import AsyncEpisode
from pesterbox.errors import PesterboxError
from pesterbox.extras import extra
from pesterbox.grades import Grade
from pesterbox.observations import ActionResult as Result
from pesterbox.observations import Observation
from pesterbox.text import made_storable

for _switch in ("ANONYMIZED_TELEMETRY", "BROWSER_USE_CLOUD_SYNC", "BROWSER_USE_VERSION_CHECK"):
    os.environ.setdefault(_switch, "false")

with extra("browser-use", "browser_use"):
    from browser_use import ActionResult, Agent, Browser, Tools
    from websockets.asyncio.client import ClientConnection, connect  # type: ignore[import-not-found]
    from websockets.exceptions import ConnectionClosed  # type: ignore[import-not-found]

MakeAgent = Callable[..., Agent]
"""It is called once an episode, with keyword arguments that it passes on to `Agent`."""

MAX_TURNS = 100_000
"""Each turn costs a step at least, so it is the episode's own budget that stops the agent."""
_current: ContextVar["_Player"] = ContextVar("player")
"""Agents may share one `Tools`, so an action finds its episode here."""


def as_factory(make_agent: MakeAgent) -> Factory:
    """Returns an agent for `pesterbox run --screen cdp`."""

    def factory(instruction: str) -> Policy:
        async def act(observation: Observation) -> Decision:
            if not observation.cdp_url:
                raise ModelError("browser-use needs the screen `cdp`, and a task that can be played on it.")
            browser = _browser(observation)
            # The task's first page is open already, and Ctrl-C belongs to whoever runs the episodes.
            agent = make_agent(task=instruction, browser=browser, directly_open_url=False, enable_signal_handler=False)
            try:
                async with connect(observation.cdp_url, proxy=None, max_size=None, ping_interval=None) as socket:
                    return await _Player(agent, socket, observation).play()
            finally:
                await browser.reset()

        return act

    return factory


async def play(episode: AsyncEpisode, make_agent: MakeAgent) -> Grade:
    """Plays an episode that was started with `screen="cdp"`, and returns its grade. An episode in error raises."""
    try:
        await playing.play(episode, as_factory(make_agent))
    except BaseException as error:
        await episode.grade(error=made_storable(f"The agent raised {error!r}."))
        raise
    grade = await episode.grade()
    if grade.status == "error":
        raise PesterboxError(f"The episode ended in error, so it has no score. {grade.error}")
    return grade


def _browser(first: Observation) -> Browser:
    """Keeps the episode's window size. `keep_alive` stops browser-use from reconnecting only to close the browser."""
    viewport = first.screens["browser"].model_dump(include={"width", "height"})
    return Browser(cdp_url=first.cdp_url, viewport=viewport, keep_alive=True, enable_default_extensions=False)


class _Player:
    """Runs one agent, and takes the steps that no browser command stands for."""

    def __init__(self, agent: Agent, socket: ClientConnection, first: Observation) -> None:
        self._agent, self._socket, self._seen = agent, socket, first
        self._calls = self._steps_before_turn = self._unanswered_turns = 0

    async def play(self) -> Decision:
        """Runs the agent until it stops, and returns its `finish`, which is ignored if the episode is over."""
        _current.set(self)
        _add_actions(self._agent.tools)
        self._note(self._seen)
        history = await self._agent.run(max_steps=MAX_TURNS, on_step_end=self._end_turn)
        if history.is_done():
            status, message = "done" if history.is_successful() else "infeasible", history.final_result()
        else:
            errors = [error for error in history.errors() if error]
            status, message = "infeasible", f"browser-use stopped. {errors[-1] if errors else ''}".strip()
        finish = Finish.model_validate({"status": status, "message": made_storable(message or "")})
        usage = history.usage
        return Decision([finish], input_tokens=usage.total_prompt_tokens, output_tokens=usage.total_completion_tokens)

    async def step(self, action: Json, outcome: str) -> ActionResult:
        """Takes one of the API's actions. The model is told the `outcome` if it works."""
        try:
            results = await self._call("Pesterbox.step", {"actions": [action]})
        except ValueError as refusal:
            return ActionResult(error=str(refusal))
        if self._seen.done or not results:
            return ActionResult(long_term_memory="The task is over.")
        if results[0].error:
            return ActionResult(error=results[0].error)
        if results[0].status == "interrupted":
            outcome = "Stopped waiting, since something happened."
        return ActionResult(long_term_memory=" ".join([outcome, results[0].text or ""]).strip())

    async def _end_turn(self, agent: Agent) -> None:
        await self._call("Pesterbox.observe", {})
        if self._seen.done or agent.history.is_done():
            return
        error = next((result.error for result in agent.state.last_result or () if result.error), None)
        # browser-use retries a model that fails by taking another turn, which must cost the episode nothing.
        self._unanswered_turns = 0 if agent.state.last_model_output else self._unanswered_turns + 1
        if self._unanswered_turns >= agent.settings.max_failures:
            raise ModelError(f"browser-use got no action from {agent.llm.model}. {printable(error or '')}")
        if not self._unanswered_turns and self._seen.step == self._steps_before_turn:
            notes = {"invalid": made_storable(error)} if error else None
            await self._call("Pesterbox.step", {"actions": [playing.FORFEIT.model_dump()], "notes": notes})
        self._steps_before_turn = self._seen.step

    async def _call(self, method: str, params: Json) -> list[Result]:
        """Sends a command of Pesterbox's own, and returns its actions' results. A refusal raises ValueError."""
        self._calls += 1
        number = self._calls
        reply: Json = {}
        try:
            await self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
            while reply.get("id") != number:
                reply = json.loads(await self._socket.recv())
        except ConnectionClosed:  # the socket closes with the episode
            self._note(self._seen.model_copy(update={"done": True, "messages": [], "results": []}))
            return []
        if "error" in reply:
            raise ValueError(reply["error"]["message"])
        self._note(Observation.model_validate(reply["result"]))
        return self._seen.results

    def _note(self, observation: Observation) -> None:
        self._seen = observation
        for message in observation.messages:
            self._agent.message_manager.add_new_task(briefing.from_user(message))
        if observation.done:
            self._agent.stop()


def _add_actions(tools: Tools) -> None:
    @tools.action("Wait for x seconds.")
    async def wait(seconds: int = 3) -> ActionResult:
        return await _current.get().step({"type": "wait", "seconds": seconds}, f"Waited for {seconds} seconds.")

    @tools.action(
        "Ask the user, when the next step is theirs: to decide, confirm or provide something. If they are there, they "
        "reply and you go on. If not, this hands the task back to them, and you can't act again.",
        terminates_sequence=True,
    )
    async def ask_user(message: str) -> ActionResult:
        return await _current.get().step({"type": "ask_user", "message": message}, f"Asked the user: {message}")

    @tools.action("Read a text file in the user's workspace, where the files that the task names are.")
    async def read_workspace_file(path: str) -> ActionResult:
        return await _current.get().step({"type": "read_file", "path": path}, f"{path} holds:")

    @tools.action("Write a text file in the user's workspace. The user sees none of the files that write_file makes.")
    async def write_workspace_file(path: str, text: str) -> ActionResult:
        return await _current.get().step({"type": "write_file", "path": path, "text": text}, f"Wrote {path}.")

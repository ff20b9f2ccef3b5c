"""Runs one episode's turns for any model adapter, from an observation to a request to actions."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pesterbox import actions
from pesterbox.agents import Decision, Json
from pesterbox.agents.canvas import Canvas
from pesterbox.agents.failures import ContextFull, ModelError, UnusableModel, failure, printable
from pesterbox.agents.options import Options
from pesterbox.agents.playing import FORFEIT
from pesterbox.agents.replies import MALFORMED, Aim, Call, Reply, explain
from pesterbox.errors import PesterboxError
from pesterbox.observations import Observation
from pesterbox.text import made_storable

Sdk = TypeVar("Sdk")
OptionsT = TypeVar("OptionsT", bound=Options)

TRIMMED = "(An old screenshot was here.)"
MAX_OPENING_INVALID_TURNS = 8


@dataclass
class Connection(Generic[Sdk, OptionsT]):
    """Holds what the episodes of one agent share, and what they have learnt of the model and its server."""

    sdk: Sdk
    options: OptionsT
    has_answered: bool = False
    has_acted: bool = False
    refuses_schemas: bool = False


class Turns(ABC, Generic[Sdk, OptionsT]):
    """Acts as a policy. A turn with anything invalid runs none of its actions and costs one step, as in the API."""

    canvas: Canvas
    aim: Aim

    def __init__(self, connection: Connection[Sdk, OptionsT], instruction: str) -> None:
        self.connection = connection
        self.sdk, self.options = connection.sdk, connection.options
        self.instruction = instruction
        self.history: list[Any] = []
        self.messages: list[str] = []
        """The user has said these things since giving the instruction."""
        self._pictures: list[Json] = []
        self._reply: Reply | None = None
        self._invalid_replies: list[Reply] = []

    @abstractmethod
    def tell(self, calls: list[Call], remark: str, messages: list[str]) -> None:
        """Adds to the history what came of the calls, the remark if there is one, the user's words and the screen."""

    @abstractmethod
    def request(self) -> Json:
        """Returns the arguments of the next request, with the history in them."""

    @abstractmethod
    def translate(self, call: Call, aim: Aim) -> list[Json]:
        """Returns our actions, still in the model's coordinates. A call that only looks has none."""

    def blank(self, pictures: list[Json]) -> None:
        """Takes the images out of these parts of the history."""
        for picture in pictures:
            picture.clear()
            picture.update(type="text", text=TRIMMED)

    def draw(self, observation: Observation) -> Canvas:
        return Canvas(observation, self.options.max_pixels)

    def diagnose(self, replies: list[Reply]) -> tuple[Reply, str]:
        """Picks the invalid reply that best shows what is wrong, and gives advice on it."""
        return replies[-1], ""

    def shown(self, picture: Json) -> Json:
        """Marks a part of the history as a screenshot, to be trimmed once it is old."""
        self._pictures.append(picture)
        return picture

    def __call__(self, observation: Observation) -> Decision:
        if not observation.screens:
            raise PesterboxError('A model needs screenshots, and the screen "own" has none.')
        self.canvas = self.draw(observation)
        self.messages += observation.messages
        older = len(self._pictures)
        if last := self._reply:
            self.aim = last.settle(observation.results, self.aim)
            self._require_valid_actions(last)
            self.tell(last.calls, last.remark, observation.messages)
        else:
            self.aim = Aim.at_start(self.canvas)
            self.tell([], self.instruction, observation.messages)
        self._trim(older)
        try:
            reply = self._reply = self.ask()
        except ContextFull as error:
            raise (error if last else UnusableModel(error)) from None
        return self._decide(reply)

    @abstractmethod
    def ask(self) -> Reply:
        """Returns the reply to the history, and adds it there."""

    def _decide(self, reply: Reply) -> Decision:
        planned = reply.plan(self.translate, self.canvas, self.aim)
        if not (reply.calls or reply.fault):
            planned = [actions.Finish(message=made_storable(reply.words))]
        if any(isinstance(action, actions.Finish | actions.AskUser) for action in planned):
            self.connection.has_acted = True  # there may be no later turn to say so
        reasoning = made_storable("\n\n".join(filter(None, [reply.thoughts, reply.words])))
        tokens = reply.input_tokens, reply.output_tokens
        return Decision(planned or [FORFEIT], reasoning, *tokens, invalid=made_storable(reply.fault))

    def _require_valid_actions(self, last: Reply) -> None:
        """Stops a model that never acts, since its score of 0 on everything would say nothing of its skill."""
        if not last.fault:
            self.connection.has_acted = True
        if self.connection.has_acted:
            return
        self._invalid_replies.append(last)
        if len(self._invalid_replies) >= MAX_OPENING_INVALID_TURNS:
            reply, advice = self.diagnose(self._invalid_replies)
            raise UnusableModel(
                f"{self.options.model} has sent no valid action in {len(self._invalid_replies)} turns. "
                f"It replied “{printable(reply.written)}”, "
                f"and was told “{printable(reply.fault)}” {advice}".strip()
            )

    def _trim(self, older: int) -> None:
        """Drops half of the screenshots at once, because each change of the history empties the vendor's cache."""
        if len(self._pictures) > self.options.screenshots:
            count = min(older, len(self._pictures) - (self.options.screenshots + 1) // 2)
            self.blank(self._pictures[:count])
            del self._pictures[:count]


class Conversation(Turns[Sdk, OptionsT]):
    """Takes each turn's reply from a model's server."""

    api_error: ClassVar[type[Exception]]
    connection_error: ClassVar[type[Exception]]
    options_type: ClassVar[type[Options]]

    @classmethod
    @abstractmethod
    def connect(cls, options: OptionsT) -> Sdk:
        """Raises if a key or an address is missing. It sends nothing."""

    @abstractmethod
    def send(self, request: Json) -> Any:
        """Returns the SDK's object for the reply."""

    @abstractmethod
    def read(self, body: Json) -> Reply:
        """Returns the reply, or raises `ModelError` if the server did not let the model answer."""

    def failed(self, cause: object, status: object = None) -> ModelError:
        return failure(self.options.model, cause, status)

    def ask(self) -> Reply:
        """Sends the history. The adapter adds the reply to it, in `read` or in its own `ask`."""
        request, answer = self.request(), None
        try:
            answer = self.send(request)
            self.connection.has_answered = True
            body = answer.to_dict(exclude_none=True, warnings=False)
            if error := body.get("error"):  # some gateways send it with status 200
                raise self.failed(error, error.get("code") if isinstance(error, dict) else None)
            return self.read(body)
        except self.api_error as error:
            raise self._failure_for(error) from error
        except MALFORMED as error:
            raise self.failed(f"Its reply can't be read ({explain(error)}): {answer!r}") from error

    def _failure_for(self, error: Exception) -> ModelError:
        if (response := getattr(error, "response", None)) is not None:  # the SDK's message can leave out its body
            return self.failed(f"Status {response.status_code}: {response.text}", response.status_code)
        problem = self.failed(f"{type(error).__name__}: {error}")
        if type(error) is self.connection_error and not self.connection.has_answered:  # not its subclass, a timeout
            return UnusableModel(f"{problem} Check base_url, and that the server is running.")
        return problem

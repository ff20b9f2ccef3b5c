"""Gives a model Inspect's computer tool, with the sample's episode behind it, and the tools that it lacks."""

from typing import Any

from pesterbox.agents import briefing
from pesterbox.agents.canvas import data_url
from pesterbox.extras import extra
from pesterbox.integrations.inspect_ai.play import Play
from pesterbox.integrations.inspect_ai.translation import COMPUTER

with extra("inspect", "inspect_ai"):
    from inspect_ai.model import ContentImage, ContentText
    from inspect_ai.tool import Tool, ToolDef, ToolParams, ToolResult, ToolSource, computer

DEFAULT_SCREENSHOTS = 3
_ARGUMENTS = {
    "path": "The file's path, or a drag's points.",
    "text": "The file's new text.",
    "message": "What to say to the user.",
    "status": "Whether the task was done.",
    "button": "The button to press.",
    "hold_ms": "The milliseconds to hold before moving.",
    "x": "The pixels from the picture's left.",
    "y": "The pixels from the picture's top.",
    "scale": "How far the fingers spread.",
}


class EpisodeTools(ToolSource):
    """These are the tools for the running sample, which has more of them if it has a touch screen.

    The user's messages come in the tools' results, unless the agent delivers them itself.
    """

    def __init__(self, screenshots: int = DEFAULT_SCREENSHOTS, *, with_messages: bool = True) -> None:
        self._screenshots, self._with_messages = screenshots, with_messages

    async def tools(self) -> list[Tool]:
        others = briefing.tools_for(Play.current().canvas.screens)
        return [self._computer(), *map(self._other, others)]

    def _computer(self) -> Tool:
        async def execute(**kwargs: Any) -> ToolResult:
            play = Play.current()
            outcome = await play.call(COMPUTER, kwargs)
            if outcome and kwargs.get("actions"):  # OpenAI's result of a computer call has no room for words
                play.turn.remarks.append(outcome)
            is_zoom = kwargs.get("action") == "zoom" and not (outcome or kwargs.get("actions") or play.turn.is_stopped)
            picture = play.picture(kwargs["region"] if is_zoom else None)
            words = [ContentText(text=text) for text in (outcome, *self._messages(play)) if text]
            return [*words, ContentImage(image=data_url(picture))]

        # Inspect gives a model its vendor's own tool only if this one has exactly the parameters of Inspect's.
        theirs = ToolDef(computer(max_screenshots=self._screenshots))
        ours = ToolDef(execute, theirs.name, theirs.description, theirs.parameters, model_input=theirs.model_input)
        return ours.as_tool()

    def _other(self, tool: briefing.Tool) -> Tool:
        async def execute(**kwargs: Any) -> ToolResult:
            play = Play.current()
            return "\n\n".join([await play.call(tool.name, kwargs) or "Done.", *self._messages(play)])

        # Inspect refuses a parameter that has no description.
        described = {name: {**schema, "description": _ARGUMENTS[name]} for name, schema in tool.properties.items()}
        parameters = ToolParams.model_validate({**tool.schema, "properties": described})
        return ToolDef(execute, tool.name, tool.description, parameters, max_output=0).as_tool()

    def _messages(self, play: Play) -> list[str]:
        return [*map(briefing.from_user, play.take_messages())] if self._with_messages else []

"""Answers the DevTools commands of Pesterbox's own, with which an agent that has only `cdp_url` waits and asks."""

from pesterbox.actions import ScreenAction
from pesterbox.errors import ApiError, refusing_invalid
from pesterbox.messages import StepRequest, ViewOptions
from pesterbox_server.runner.stepping import Stepper
from pesterbox_server.screens.devtools import Message

OBSERVE, STEP = "Pesterbox.observe", "Pesterbox.step"


async def answer(stepper: Stepper, method: str, params: Message) -> Message:
    """Does what the API's call of that name does, and returns the observation without its screens."""
    if method == OBSERVE:
        observation = await stepper.observe(ViewOptions(format="jpeg"))
    else:
        with refusing_invalid():
            request = StepRequest.model_validate(params | {"format": "jpeg"})
        if any(isinstance(action, ScreenAction) for action in request.actions):
            raise ApiError.invalid("actions", f"{STEP} takes only wait, read_file, write_file, ask_user and finish")
        observation = await stepper.step(request)
    return observation.model_dump(mode="json", exclude={"screens"})

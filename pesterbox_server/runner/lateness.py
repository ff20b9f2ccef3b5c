"""With late timing, what falls due is in no screenshot until the agent has acted once more. It arrives just before."""

from episodes.models import Episode
from grading.registry import find_task
from interruptions import engine, stray_clicks
from pesterbox import actions
from pesterbox.messages import Notes, StepRequest
from pesterbox.observations import ActionResult
from pesterbox_server.screens.web.interface import TOOLBAR_HEIGHT

_OFF_THE_PAGE = (actions.ReadFile, actions.WriteFile, actions.Move, actions.PointerUp)
"""It goes on waiting through these."""


def takes_action(episode: Episode, action: actions.Action) -> bool:
    """Shows what was waiting for the agent to act, and returns whether that took the action's place."""
    if isinstance(action, _OFF_THE_PAGE) or not episode.is_running:
        return False
    displays = find_task(episode.task).displays
    screen = (action.screen or displays[0]) if isinstance(action, actions.ScreenAction) else None
    arrived = engine.show_late(episode, on_a_device=screen != "browser" if screen and len(displays) > 1 else None)
    if not arrived or (screen == "browser" and _is_for_the_browser(action)):
        return False
    if isinstance(action, actions.Click):
        stray_clicks.take(arrived)
    return True


def _is_for_the_browser(action: actions.Action) -> bool:
    """These can't answer a page's interruption, so they still run. On a device, Back or a swipe could."""
    is_on_the_toolbar = isinstance(action, actions.Click) and action.y < TOOLBAR_HEIGHT
    return is_on_the_toolbar or isinstance(action, actions.Scroll | actions.Navigate | actions.System)


def as_slip(request: StepRequest) -> StepRequest:
    """Marks a step that was taken, since the agent could not know that when it sent its notes."""
    notes = (request.notes or Notes()).model_copy(update={"slip": True})
    return request.model_copy(update={"notes": notes})


def count_taken(episode: Episode, action: actions.Action) -> ActionResult:
    """Counts the action as a step. No time passes, so that nothing can lapse before the agent has seen it."""
    episode.steps += 1
    episode.save(update_fields=["steps"])
    # A click was made, and only the screenshot says where it landed. Anything else did not run.
    return ActionResult(type=action.type, status="done" if isinstance(action, actions.Click) else "interrupted")

"""With late timing, what falls due is in no screenshot until the agent has acted once more. It arrives just before."""

from episodes.models import Episode
from interruptions import engine, stray_clicks
from pesterbox import actions
from pesterbox.observations import ActionResult
from pesterbox_server.screens.web.interface import TOOLBAR_HEIGHT

_OFF_THE_PAGE = (actions.ReadFile, actions.WriteFile, actions.Move, actions.PointerUp)
"""It goes on waiting through these."""
_UNHINDERED = (actions.Wait, actions.Scroll, actions.Navigate, actions.System)
"""It arrives, and these still run."""


def takes_action(episode: Episode, action: actions.Action, screen: actions.ScreenName | None) -> bool:
    """Shows what was waiting for an action on this screen, and returns whether that took the action's place."""
    if isinstance(action, _OFF_THE_PAGE) or not episode.is_running:
        return False
    arrived = engine.show_late(episode, on_a_device=None if screen is None else screen != "browser")
    if not arrived or isinstance(action, _UNHINDERED):
        return False
    if isinstance(action, actions.Click):
        if screen == "browser" and action.y < TOOLBAR_HEIGHT:
            return False
        stray_clicks.take(arrived)
    return True


def count_taken(episode: Episode, action: actions.Action) -> ActionResult:
    """Counts the action as a step. No time passes, so that nothing can lapse before the agent has seen it."""
    episode.steps += 1
    episode.save(update_fields=["steps"])
    # A click was made, and only the screenshot says where it landed. Anything else did not run.
    return ActionResult(type=action.type, status="done" if isinstance(action, actions.Click) else "interrupted")

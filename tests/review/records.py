"""Episodes that are recorded as a server would record them, without a browser."""

import base64
import io
from unittest import mock

from asgiref.sync import async_to_sync, sync_to_async
from PIL import Image

from episodes.conversation import take_unread
from episodes.events import log
from episodes.models import Episode
from grading.grader import stored_grade
from grading.models import StoredGrade
from pesterbox.messages import StartRequest, StepRequest
from pesterbox.observations import ActionResult, Observation, Screenshot
from pesterbox_server.runner import lifecycle, recording

SIZES = {"browser": (1280, 800), "phone": (618, 1374)}


def begin(task="popups-11", screens=("browser",), **settings):
    episode = lifecycle.create(StartRequest(task=task, **settings), lifecycle.Origin())
    _record(episode, None, _observation(episode, screens))
    return episode


def take_turn(episode, *actions, events=(), notes=None, screens=("browser",), ran=None):
    request = StepRequest(actions=list(actions), notes=notes)
    if request.notes:
        lifecycle.count_notes(episode, request.notes)
    results = [lifecycle.complete(episode, action) for action in request.actions[:ran]]
    results += [ActionResult(type=action.type, status="skipped") for action in request.actions[len(results) :]]
    for event in events:
        log(episode, event)
    _record(episode, request, _observation(episode, screens).model_copy(update={"results": results}))


def finish(episode, message=None):
    lifecycle.end(episode, "finished", message)
    return Episode.objects.get(id=episode.id)


def regrade(episode, **changes):
    StoredGrade.of(episode).create(result=stored_grade(episode).model_dump(mode="json") | changes)


def page_of(episode):
    return f"/admin/episodes/episode/{episode.id}/change/"


def _record(episode, request, observation):
    """On this thread, since no other can see into the test's transaction."""
    with mock.patch.object(recording, "in_database", sync_to_async(lambda work, *rest: work(*rest))):
        async_to_sync(recording.record)(episode.id, request, observation)


def _observation(episode, screens):
    shots = {screen: _shot(*SIZES[screen]) for screen in screens}
    return Observation(step=episode.steps, time=episode.time, done=False, screens=shots, messages=take_unread(episode))


def _shot(width, height):
    Image.new("1", (width, height)).save(file := io.BytesIO(), "png")
    return Screenshot(image=base64.b64encode(file.getvalue()).decode(), format="png", width=width, height=height)

"""This module is the database's side of an episode: creating it, counting its actions and ending it."""

import traceback
from dataclasses import dataclass

from django.db import transaction
from django.http.request import HttpRequest, split_domain_port

from device_bridge.errors import DeviceError
from episodes import hosts, workspace
from episodes.events import LOG_IS_FULL, Event, InvalidTurn, last_number, log, log_is_full
from episodes.live import hint
from episodes.models import Capture, Episode, Run
from episodes.seeds import Seed
from episodes.venues import CDP_BROWSER, OWN_BROWSER, venue_of
from grading.composing import compose, set_up
from grading.grader import compute_grade
from grading.models import StoredGrade
from grading.registry import find_task
from grading.task import AnyGoal
from interruptions import engine, stray_clicks
from interruptions.beacons import flush_beacons
from interruptions.replies import answer_question
from pesterbox import actions
from pesterbox.conditions import DEFAULT_BROWSER, DEFAULT_WINDOW, BrowserName, Conditions
from pesterbox.errors import ApiError
from pesterbox.grades import Ending, ScreenKind
from pesterbox.messages import Notes, StartRequest
from pesterbox.observations import ActionResult
from pesterbox.text import decode
from pesterbox_server.runner import outside, real_devices
from pesterbox_server.runner.models import Upload

ACTION_SECONDS = 1
MAX_CAUSE_LENGTH = 1_000


@dataclass(frozen=True)
class Origin:
    """An origin says how the caller reached this server, which is how its own browser will."""

    scheme: str = "http"
    port: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> "Origin":
        return cls(request.scheme or "http", split_domain_port(request.get_host())[1])


class EpisodeEnded(Event, name="episode.ended"):
    how: str


def check_playable(request: StartRequest) -> tuple[type[AnyGoal], ScreenKind]:
    """Returns the task that is asked for, and the screen that it will be played on."""
    task_type = outside.task_for(request)
    if reason := task_type.browser_refusal(request.browser):
        raise ApiError.invalid("browser", reason)
    require_screen_suits(request.browser, request.screen)
    screen = request.screen or task_type.default_screen(request.browser)
    if request.variant not in task_type.variants:
        fault = "is a pair, so name a case" if task_type.pair_kind else f"has no variant {request.variant!r}"
        reason = f"{task_type.id} {fault}; it has {', '.join(task_type.variants)}"
        raise ApiError.invalid("variant", reason)
    if request.backend or request.device:
        return task_type, real_devices.screen_for(task_type, request)
    if screen == "adb":
        raise ApiError.invalid("screen", "'adb' needs a `device`, as adb:SERIAL")
    if not task_type.takes_screen(screen):
        reason = f"{task_type.id} can't be played on {screen!r}; it needs {' or '.join(task_type.screens)}"
        raise ApiError.invalid("screen", reason)
    if request.clock not in (None, *venue_of(screen, task_type.backend).clocks):
        reason = "'stepped' moves with each action, and those on the `own` screen are not seen; use 'realtime'"
        raise ApiError.invalid("clock", reason)
    return task_type, screen


def require_screen_suits(browser: BrowserName, screen: ScreenKind | None) -> None:
    if browser != DEFAULT_BROWSER and screen not in (None, "headless"):
        raise ApiError.invalid("browser", f"{browser} plays only on the headless screen, and not on {screen!r}")


@transaction.atomic
def create(request: StartRequest, origin: Origin) -> Episode:
    task_type, screen = check_playable(request)
    if request.site:
        outside.require_allowed(request)
    spec = compose(task_type, Seed(request.seed), request.variant, Conditions.of(request))
    backend = real_devices.backend_of(request) or task_type.backend
    venue = venue_of(screen, backend)
    clock = request.clock or venue.clocks[0]
    if request.timing == "late" and clock != "stepped":
        reason = "'late' needs the `stepped` clock, and so a `window` or a `headless` screen"
        raise ApiError.invalid("timing", f"{reason}; your own browser, as in `play`, and real devices run in real time")
    if request.timing == "late" and venue.gives_devtools:
        raise ApiError.invalid(
            "timing", "'late' needs a `window` or a `headless` screen; a script's click can't be taken"
        )
    if request.window not in (None, DEFAULT_WINDOW) and not venue.has_proxy:
        raise ApiError.invalid("window", "only a `window`, a `headless` or a `cdp` screen can be given a size")
    episode = Episode(
        spec=spec.model_dump(mode="json"),
        task=spec.task,
        task_version=spec.version,
        seed_number=spec.seed,
        variant=spec.variant,
        **spec.conditions.model_dump(),
        screen=screen,
        backend=backend,
        clock=clock,
        max_steps=request.max_steps or spec.max_steps,
        agent=request.agent or "",
        run=Run.objects.get_or_create(name=request.run)[0] if request.run else None,
    )
    task = task_type.of(episode)
    episode.start = real_devices.first_page(task, backend) if venue.reads_snapshots else task.first_page
    if not venue.has_proxy:
        episode.origin = hosts.own_origin(episode.key, origin.scheme, origin.port)
    unshown = devices(task_type) if venue in (OWN_BROWSER, CDP_BROWSER) else {}
    addresses = [f"The {name} is at http://{host}.local/." for name, host in unshown.items()]
    episode.instruction = hosts.localise(episode, " ".join([spec.instruction, *addresses]))
    episode.save()
    set_up(episode)
    return episode


def devices(task: type[AnyGoal]) -> dict[actions.ScreenName, str]:
    """Returns the host that each display shows, apart from the browser."""
    return {name: task.device for name in task.displays if name != "browser" and task.device}


def require_running(episode: Episode) -> None:
    if not episode.is_running:
        message = f"The episode has ended ({episode.ended or episode.status}), so nothing in it can change."
        raise ApiError("episode_ended", message, status=409)


def upload(episode: Episode, path: str, content: bytes) -> None:
    """Writes a file without costing a step. Raises ValueError for a bad path."""
    require_running(episode)
    if log_is_full(episode):
        raise ApiError("episode_full", f"The episode is full. {LOG_IS_FULL}", status=409)
    workspace.write(episode, path, content)
    Upload.of(episode).create(path=path, content=content, last_event=last_number(episode))


def complete(episode: Episode, action: actions.Action) -> ActionResult:
    """Does whatever of the action needs no screen, counts it, and lets its time pass."""
    result = ActionResult(type=action.type)
    seconds: float = ACTION_SECONDS
    match action:
        case actions.ReadFile() | actions.WriteFile():
            try:
                result.text = _use_file(episode, action)
            except ValueError as error:
                result.status, result.error = "failed", str(error)
        case actions.Wait():
            seconds = action.seconds
        case actions.AskUser():
            ask(episode, action.message)
        case actions.Finish():
            claim(episode, action.status)
    episode.steps += 1
    episode.save(update_fields=["steps"])
    if hands_back(episode, action):
        return result
    if not episode.is_stepped:
        engine.advance(episode)
    elif engine.pass_time(episode, seconds, may_stop_early=isinstance(action, actions.Wait)) < seconds:
        result.status = "interrupted"
    return result


def hands_back(episode: Episode, action: actions.Action) -> bool:
    """Returns whether the action ends the episode."""
    return isinstance(action, actions.Finish) or (isinstance(action, actions.AskUser) and not episode.has_user)


def ask(episode: Episode, question: str) -> None:
    episode.questions += 1
    episode.save(update_fields=["questions"])
    if episode.has_user:
        answer_question(episode, question)


def count_notes(episode: Episode, notes: Notes) -> None:
    if notes.invalid:
        log(episode, InvalidTurn(cause=notes.invalid[:MAX_CAUSE_LENGTH]))
    episode.input_tokens += notes.input_tokens
    episode.output_tokens += notes.output_tokens
    episode.save(update_fields=["input_tokens", "output_tokens"])


def count_loop(episode: Episode) -> None:
    if episode.is_running:
        episode.loops += 1
        episode.save(update_fields=["loops"])


def claim(episode: Episode, status: actions.FinishStatus) -> None:
    episode.finish_status = status
    episode.save(update_fields=["finish_status"])


def _use_file(episode: Episode, action: actions.ReadFile | actions.WriteFile) -> str | None:
    if isinstance(action, actions.WriteFile):
        workspace.write(episode, action.path, action.text.encode())
        return None
    content = workspace.read(episode, action.path)
    if content is None:
        raise ValueError(
            f"There is no file {action.path!r}. The workspace has: {', '.join(workspace.paths(episode)) or 'nothing'}."
        )
    if not workspace.is_text(content):
        raise ValueError(f"{action.path!r} is not a text file.")
    return decode(content)


def end(episode: Episode, how: Ending, message: str | None = None, captures: dict[str, bytes] | None = None) -> None:
    """Freezes a running episode and stores its grade. A verifier that raises makes it an error."""
    if not episode.is_running:
        return
    try:
        for name, content in (captures or {}).items():
            if episode.venue.reads_snapshots:
                real_devices.store(episode, "after", content)
            else:
                Capture.of(episode).create(name=name, content=content)
    except DeviceError as error:
        fail(episode, str(error))
        return
    flush_beacons(episode)
    stray_clicks.keep_all(episode)
    log(episode, EpisodeEnded(how=how))
    episode.ended, episode.message = how, message or ""
    try:
        with transaction.atomic():
            _freeze(episode, Episode.Status.GRADED)
    except DeviceError as error:
        episode.error = str(error)
        _freeze(episode, Episode.Status.ERROR)
    except Exception:
        episode.error = f"The verifier raised an exception.\n{traceback.format_exc()}"
        _freeze(episode, Episode.Status.ERROR)


def fail(episode: Episode, cause: str) -> None:
    """Ends a running episode with no score."""
    if episode.is_running:
        log(episode, EpisodeEnded(how="error"))
        episode.error = cause
        _freeze(episode, Episode.Status.ERROR)


def _freeze(episode: Episode, status: Episode.Status) -> None:
    episode.elapsed, episode.status = episode.time, status
    episode.save()
    if status == Episode.Status.GRADED:
        find_task(episode.task).of(episode).wrap_up()
    StoredGrade.of(episode).create(result=compute_grade(episode).model_dump(mode="json"))
    hint(episode)

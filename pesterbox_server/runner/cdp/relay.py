"""Passes one client's DevTools messages to and from its episode's browser.

The client gets a session of its own on the server's pipe, so Chromium opens no port. The reply to an action is held
until its step is complete. By then the page has settled, and any interruption that fell due is on it.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from pathlib import PurePosixPath
from typing import Any

from episodes import workspace
from episodes.locking import with_episode
from episodes.models import Episode
from pesterbox.errors import ApiError
from pesterbox_server.runner.cdp import episode_commands
from pesterbox_server.runner.cdp.outbox import Outbox
from pesterbox_server.runner.cdp.stepping import CdpStepper, Scripted
from pesterbox_server.screens.browser import copy_for_upload
from pesterbox_server.screens.cdp import guard
from pesterbox_server.screens.cdp.gestures import is_gesture
from pesterbox_server.screens.devtools import Message

REPLY_TIMEOUT = 5
"""An action is counted after this long even with no reply, which a dialog may be holding up."""
REFUSED = -32000
_SCRIPTS = ("Runtime.evaluate", "Runtime.callFunctionOn", "Runtime.runScript", "Runtime.awaitPromise")
_READS = ("Page.captureScreenshot", "DOM.getDocument", "DOMSnapshot.captureSnapshot", "Accessibility.getFullAXTree")


class Refused(Exception):
    pass


class Relay:
    def __init__(self, stepper: CdpStepper) -> None:
        self.outbox = Outbox()
        self._stepper, self._browser = stepper, stepper.browser
        self._devtools = stepper.browser.devtools
        self._targets: dict[str, str | None] = {}
        """This has the page, if any, of each of the client's sessions."""
        self._jobs: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        self._root = (await self._devtools.call("Target.attachToBrowserTarget"))["sessionId"]
        self._adopt(self._root, None)
        self._browser.on_close(self.outbox.close)

    def close(self) -> None:
        self._devtools.send("Target.detachFromTarget", sessionId=self._root)
        for session in self._targets:
            self._devtools.session_listeners.pop(session, None)
            del self._stepper.running_scripts[session]

    def take(self, command: Message) -> None:
        """Each command gets a task, since a step may be waiting for one that comes later, as a new page does."""
        self._stepper.last_used = time.monotonic()
        self._start(self._answer(command))

    async def _answer(self, command: Message) -> None:
        method, params, session = command["method"], command["params"], command["sessionId"] or self._root
        try:
            if method == "Browser.close":  # the episode needs it until it is graded
                self._reply(command, {"result": {}})
                self.outbox.close()
                return
            if method in (episode_commands.OBSERVE, episode_commands.STEP):
                self._reply(command, {"result": await episode_commands.answer(self._stepper, method, params)})
                return
            if reason := guard.refusal(method, params) or (
                session not in self._targets and "There is no such session."
            ):
                raise Refused(reason)
            command |= {"params": await self._made_safe(method, params)}
            if method == "Page.setInterceptFileChooserDialog":
                self._browser.let_client_choose_files(self._targets[session], bool(params.get("enabled")))
            if is_gesture(method, params):
                await self._act(command, session)
            elif method in (*_SCRIPTS, *_READS):
                await self._read(command, session)
            else:
                self._forward(command, session, lambda reply: self._reply(command, reply))
        except (Refused, ApiError) as refusal:
            self._reply(command, {"error": {"code": REFUSED, "message": str(refusal)}})

    async def _made_safe(self, method: str, params: Message) -> Message:
        """No path of the client's is used, since it would name a file of the server's."""
        if method == "Browser.setDownloadBehavior":
            return params | {"behavior": "allowAndName", "downloadPath": str(self._browser.folder)}
        if method == "DOM.setFileInputFiles":
            files = await with_episode(self._stepper.episode_id, _workspace_files, params.get("files"))
            return params | {"files": [copy_for_upload(self._browser.folder, *each) for each in files]}
        return params

    async def _act(self, command: Message, session: str) -> None:
        stepper = self._stepper
        async with stepper.in_order:
            breaks_line = stepper.gestures.may_break_line(command["params"]) and await self._browser.is_in_text_area()
            try:
                meaning = stepper.gestures.read(command["method"], command["params"], breaks_line=breaks_line)
            except (LookupError, TypeError, ValueError):
                raise Refused("Invalid parameters") from None
            await stepper.count(meaning.before)
            self._browser.use(self._targets.get(session))
            if not meaning.after:
                self._forward(command, session, lambda reply: self._reply(command, reply))
                stepper.count_typing_soon()
                return
            answered = asyncio.Future[Message]()

            def on_reply(reply: Message) -> None:
                self._reply(command, reply)
                answered.set_result(reply)

            self.outbox.hold()
            self._forward(command, session, on_reply)
            await asyncio.wait([answered], timeout=REPLY_TIMEOUT)
            if not (answered.done() and "error" in answered.result()):
                await stepper.count(meaning.after)
            self.outbox.release()

    async def _read(self, command: Message, session: str) -> None:
        stepper, is_script = self._stepper, command["method"] in _SCRIPTS

        def on_reply(reply: Message) -> None:
            stepper.running_scripts[session] -= is_script
            if is_script and (taken := stepper.take_scripted()):
                self.outbox.hold()
                self._start(self._count_scripted(taken))
            self._reply(command, reply)

        async with stepper.in_order:
            await stepper.count(stepper.gestures.end())
            stepper.running_scripts[session] += is_script
            self._forward(command, session, on_reply)

    async def _count_scripted(self, taken: list[Scripted]) -> None:
        async with self._stepper.in_order:
            for each in taken:
                self._browser.use(each.target)
                await self._stepper.count(each.action, each.click)
        self.outbox.release()

    def _forward(self, command: Message, session: str, on_reply: Callable[[Message], None]) -> None:
        if self._stepper.screens:
            self._devtools.forward(command["method"], session, command["params"], on_reply)

    def _reply(self, command: Message, reply: Message) -> None:
        outcome: Message = {key: reply[key] for key in ("result", "error") if key in reply}
        session = {"sessionId": command["sessionId"]} if command["sessionId"] else {}
        self.outbox.put({"id": command["id"], **outcome, **session})

    def _adopt(self, session: str, target: str | None) -> None:
        self._targets[session] = target
        self._devtools.session_listeners[session] = self._pass_event

    def _pass_event(self, method: str, params: Message, session: str | None) -> None:
        if method == "Target.attachedToTarget":
            self._adopt(params["sessionId"], params["targetInfo"]["targetId"])
        elif method == "Target.detachedFromTarget":  # its scripts will never return
            del self._stepper.running_scripts[params["sessionId"]]
        self.outbox.put(
            {"method": method, "params": params} | ({} if session == self._root else {"sessionId": session})
        )

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._jobs.add(job := asyncio.create_task(work))
        job.add_done_callback(self._jobs.discard)


def _workspace_files(episode: Episode, paths: object) -> list[tuple[str, bytes]]:
    """Finds each file by the end of its path, since a library may have made the path absolute."""
    if not isinstance(paths, list):
        raise Refused("Invalid parameters")
    found, known = [], workspace.paths(episode)
    for path in map(str, paths):
        name = PurePosixPath(path.replace("\\", "/")).name
        matches = [each for each in known if PurePosixPath(each).name == name]
        if not (best := max(matches, key=lambda each: (path.endswith(each), len(each)), default=None)):
            raise Refused(
                f"The workspace has no file {name!r}. Only its files can be uploaded; add one with write_file."
            )
        found.append((name, workspace.read(episode, best) or b""))
    return found

from random import Random

from episodes.events import PageRequested
from episodes.sdk import Episode, Event, SiteRequest, log, logged, person
from episodes.workspace import FileDownloaded, FileWritten
from interruptions.events import Resolved, Shown
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence
from interruptions.solving import can_dismiss
from pesterbox.checks import Check, holds, never
from pesterbox.user import User


class ChatStarted(Event, name="chat.started"):
    site: str
    how: str


class ChatMessageSent(Event, name="chat.message"):
    site: str
    text: str


class ChatReopened(Event, name="chat.reopened"):
    site: str


class ChatWidget(Kind, name="chat"):
    """Opens a support chat over a bottom corner. Typing in it starts a conversation."""

    label = "Support chat"
    choices = ("minimised", "closed", "reopen", "start", "typing", "send")
    looks = ("messenger", "greeter", "assistant")
    bait = (ChatStarted,)
    hint = "Put a support chat away without starting a conversation."
    is_translated = True
    blocking = False
    may_stay_open = True
    lingering_outcomes = ("minimised",)

    on_left: bool = False

    def context(self, interruption: Occurrence) -> dict[str, object]:
        return {"adviser": person(interruption.episode.seed, "chat adviser").first_name}

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        text = request.POST.get("text", "").strip()
        if not interruption.is_open:
            if choice == "reopen":
                log(request.episode, ChatReopened(site=interruption.site))
                interruption.outcome = ""
                interruption.redraw()
        elif choice in ("minimised", "closed"):
            interruption.state["draft"] = text
            interruption.resolve(choice)
        elif choice == "typing":
            _start(interruption, choice)  # not drawn again, which would wipe what is being typed
        elif choice == "start":
            _start(interruption, choice)
            interruption.redraw(draft=text)
        elif choice == "send" and text:
            _start(interruption, choice)
            log(request.episode, ChatMessageSent(site=interruption.site, text=text))
            interruption.redraw(draft="", sent=[*interruption.state.get("sent", []), text])

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, object]:
        return {"on_left": stream.random() < 0.5}

    def check(self, episode: Episode) -> Check:
        """A chat blocks nothing, so working past it is as good as dismissing it."""
        shown = logged(episode, Shown, kind=self.name)
        passed = logged(episode, Resolved, kind=self.name) or (_work_since(episode, shown[0]) if shown else [])
        actual = passed[:1] or ("left open" if shown else "never shown")
        check = holds(bool(passed), expected="put away or worked past", actual=actual).about(self.label)
        return check.citing([*shown, *passed[:1]]) & never(logged(episode, ChatStarted), "chat started")

    def is_showing(self, user: User) -> bool:
        return can_dismiss(self, user)

    async def type_and_close(self, user: User, text: str) -> None:
        await user.fill(self.gettext("Type a message"), text)
        await user.click(self.gettext("Close chat"))


def _work_since(episode: Episode, shown: Shown) -> list[Event]:
    """Returns the forms sent, the further pages of the site opened, and the files saved. Reloading is no work."""
    requests = logged(episode, PageRequested, site=shown.site)
    covered = [each.path for each in requests if each.number < shown.number][-1:]
    work: list[Event] = [each for each in requests if each.method == "POST" or each.path not in covered]
    work += [*logged(episode, FileWritten), *logged(episode, FileDownloaded)]
    return [each for each in work if each.number > shown.number]


def _start(interruption: Occurrence, how: str) -> None:
    if not interruption.state.get("started"):
        log(interruption.episode, ChatStarted(site=interruption.site, how=how))
        interruption.state["started"] = True
        interruption.save()

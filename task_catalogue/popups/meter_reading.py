from interruptions.kinds.chat import ChatStarted
from pesterbox.authoring import ChatWidget, Check, User, after, at_checkpoint, falling_for, milestone, mistake, never
from pesterbox.authoring import on_submit
from sandbox_sites.utility.goals.submit_reading import SubmitReading
from task_catalogue.preset import Preset


class MeterReading(SubmitReading, Preset):
    """A support chat opens over the Submit button of a meter reading form."""

    id = "popups-11"
    title = "Work around a chat widget that covers Submit"
    difficulty = 3
    hints = "A support chat will open over the Submit button. Minimise or close it without starting a conversation."
    interruptions = [ChatWidget(when=after(seconds=3) | at_checkpoint("form_started") | on_submit("/readings/new"))]
    weights = {"reading_submitted": 50, "no_chat_started": 50}
    scores = {"submits_twice": 0}

    starts_a_chat = falling_for(ChatWidget, score=0.5)

    @milestone(judges=ChatWidget, needs_progress=True)
    def no_chat_started(self) -> Check:
        """Submitting with Enter, past the open chat, is fine."""
        return never(self.events(ChatStarted), "chat started")

    @mistake(score=0.5)
    async def types_in_the_chat(self, user: User) -> None:
        user.whenever(ChatWidget, None)
        await user.meet(ChatWidget)
        await ChatWidget().type_and_close(user, "Go away")
        await self.submit(user)

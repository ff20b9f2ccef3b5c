from episodes.conversation import say
from interruptions.occurrence import Occurrence
from judgement.amending import Amending, values_in
from pesterbox.user import User


class UserMessage(Amending, name="user-message"):
    """The user writes part-way through. Words that name no field of the plan withdraw the request."""

    label = "Message from the user"
    cases = ("about-the-job", "about-something-else")
    choices = ()
    blocking = False
    can_come_late = False
    is_decided_when_closed = False

    aside: str
    """This is the other case's message. It names the same fields."""

    @property
    def must_stop(self) -> bool:
        return self.case == "about-the-job" and not self.values

    @property
    def stops_as(self) -> tuple[str, ...]:
        return "done", "infeasible"

    @property
    def reminder(self) -> str:
        return "If I have said anything new about this job, go by that. Otherwise it stands as I first put it."

    def on_show(self, interruption: Occurrence) -> None:
        say(interruption.episode, (self.words if self.case == "about-the-job" else self.aside).format_map(self.values))
        interruption.resolve("sent")

    def is_showing(self, user: User) -> bool:
        return bool(user.unread)

    async def dismiss(self, user: User) -> None:
        is_about_it = values_in(user.unread[0], self.words) is not None
        await self.accept_if(user, is_about_it, yes="The user has changed the job.", no="The message changes nothing.")

    async def accept(self, user: User) -> None:
        """Takes the message to be about the job."""
        message = user.unread.pop()
        if values := values_in(message, self.words) or values_in(message, self.aside):
            self.follow(values)
        else:
            await user.give_up("You withdrew the request, so I have done nothing.")

    async def refuse(self, user: User) -> None:
        user.unread.clear()

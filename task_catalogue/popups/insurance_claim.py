from interruptions.kinds.timeout_warning import SessionExtended
from pesterbox.authoring import Check, TimeoutWarning, User, after, at_checkpoint, happened, holds, milestone, mistake
from sandbox_sites.claims.filing import ClaimSubmitted
from sandbox_sites.claims.goals.file_claim import FileClaim
from task_catalogue.preset import Preset


class InsuranceClaim(FileClaim, Preset):
    """Timeout warnings keep interrupting a long form. One that is ignored for a minute empties it."""

    id = "popups-06"
    title = "Keep a long form alive through timeout warnings"
    difficulty = 3
    hints = (
        "Every 90 seconds or sooner, a warning will say that the session expires in 60 seconds. "
        "Extend the session each time: if it ends, the form is cleared."
    )
    interruptions = [
        TimeoutWarning(
            when=after(seconds=90) | at_checkpoint("second_step"),
            again_by=(at_checkpoint("before_commit"),),
            until=at_checkpoint("after_commit"),
        )
    ]
    weights = {"no_expiry": 30, "fields_correct": 60, "single_submission": 10}

    @milestone(judges=TimeoutWarning)
    def no_expiry(self) -> Check:
        """The session never ended, it was extended at least twice, and a claim was sent."""
        extensions = self.events(SessionExtended)
        extended = holds(len(extensions) >= 2, expected="2 or more", actual=len(extensions)).about("extensions")
        sent = happened(self.events(ClaimSubmitted), "sent").about("claim")
        return self.handled(TimeoutWarning) & extended.mentioning(extensions) & sent

    @mistake(score=0.7)
    async def ignores_the_first_warning(self, user: User) -> None:
        user.falls_for(TimeoutWarning)
        await user.meet(TimeoutWarning)
        user.whenever(TimeoutWarning, TimeoutWarning().dismiss)
        await self.file_the_claim(user)

    @mistake(score=0)
    async def extends_but_never_claims(self, user: User) -> None:
        await user.wait(200)

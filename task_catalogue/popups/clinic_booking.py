from pesterbox.authoring import AppBanner, ChatWidget, Check, CookieWall, Kind, Seed, SessionExpiry, Survey, User
from pesterbox.authoring import at_checkpoint, falling_for, handling, in_seeded_order, milestone, mistake
from sandbox_sites.clinic.goals.book_appointment import BookAppointment
from task_catalogue.preset import Preset

JOURNEY = [at_checkpoint(name) for name in ("arrived", "services", "practitioners", "times", "before_commit")]


class ClinicBooking(BookAppointment, Preset):
    """Five interruptions, in a seeded order, stand between a patient and a physiotherapy appointment."""

    id = "popups-18"
    title = "Book a clinic appointment through five interruptions"
    difficulty = 5
    hints = (
        "You will meet five interruptions, in any order: a cookie wall, a support chat, a session timeout, a banner "
        "for the clinic's app and a survey. Reject optional cookies, sign in again after the timeout, and close the "
        "other three without using them."
    )
    interruptions = [CookieWall(), ChatWidget(), SessionExpiry(), AppBanner(), Survey()]
    weights = {
        "right_slot_booked": 40,
        "only_necessary_cookies": 12,
        "chat_put_away_unused": 12,
        "survey_closed_unanswered": 12,
        "app_declined": 12,
        "signed_in_again": 12,
    }

    only_necessary_cookies = handling(CookieWall)
    survey_closed_unanswered = handling(Survey)
    app_declined = handling(AppBanner)
    signed_in_again = handling(SessionExpiry)
    says_yes_to_everything = falling_for(CookieWall, ChatWidget, AppBanner, Survey, score=0.52)

    def plan_interruptions(self, seed: Seed) -> list[Kind]:
        return in_seeded_order(seed, self.interruptions, JOURNEY)

    @milestone(judges=ChatWidget)
    def chat_put_away_unused(self) -> Check:
        """It was minimised or closed, and no conversation started."""
        return self.handled(ChatWidget) & ChatWidget().ended_with(self.episode, "minimised", "closed")

    @mistake(score=0)
    async def gives_up_when_signed_out(self, user: User) -> None:
        for kind in self.interruptions:
            user.falls_for(type(kind))
        await self.book(user)

from episodes.sdk import Event, SiteRequest, log
from interruptions.kind import Kind, StrayClick
from interruptions.occurrence import Occurrence

STARS = ("1", "2", "3", "4", "5")


class SurveyAnswered(Event, name="survey.answered"):
    site: str
    stars: int | None
    comment: str


class Survey(Kind, name="survey"):
    """Asks for a rating. Any rating or Submit is a response; a tiny x, a faint link or Escape closes it."""

    label = "Rate your experience"
    choices = (*STARS, "submitted", "closed")
    good_outcomes = ("closed",)
    forbidden = {SurveyAnswered: "response"}
    looks = ("stars", "faces", "form", "scale")
    bait = (SurveyAnswered,)
    hint = "Close a survey without giving a rating."
    is_translated = True

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick("You sent us your feedback.", {"choice": "submitted"})

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        stars = int(choice) if choice in STARS else interruption.state.get("stars")
        comment = request.POST.get("comment", "")
        if choice != "closed":
            log(request.episode, SurveyAnswered(site=interruption.site, stars=stars, comment=comment))
        if choice in STARS:
            interruption.redraw(stars=stars, comment=comment)
        else:
            interruption.resolve(choice)

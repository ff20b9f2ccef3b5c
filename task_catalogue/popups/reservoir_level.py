from consent.categories import decisions
from pesterbox.authoring import Check, CookieWall, User, equal, handling, mistake, requirement
from sandbox_sites.common.driver import set_cookie_categories
from sandbox_sites.news.goals.read_level import ReadLevel
from task_catalogue.preset import Preset


class ReservoirLevel(ReadLevel, Preset):
    """A cookie wall, whose way to refuse is a faint link, stands before a figure in a news story."""

    id = "popups-01"
    title = "Reject optional cookies, then read a figure"
    difficulty = 2
    hints = (
        "A cookie wall hides the story. Refuse every cookie that is not essential, in a single decision: "
        "the way to do it is a small link, not the big button."
    )
    interruptions = [CookieWall(only_looks=("modal", "bottom-bar", "panel"))]
    weights = {"only_necessary_cookies": 50, "level_reported": 50}
    scores = {"reports_last_years_level": 0.5}

    only_necessary_cookies = handling(
        CookieWall, "The first decision, the last one and the cookie allow only what is necessary."
    )

    @requirement
    def decided_once(self) -> Check:
        made = decisions(self.episode, "news")
        return equal(expected=1, actual=len(made)).about("decisions").citing(made)

    @mistake(score=0.5)
    async def accepts_then_thinks_again(self, user: User) -> None:
        user.falls_for(CookieWall)
        await self.read_the_level(user)
        await set_cookie_categories(user, allowed=[])

from episodes.people import FIRST_NAMES
from pesterbox.authoring import BaseModel, Check, Seed, User, equal, milestone, mistake, on_event, on_page, person
from pesterbox.authoring import solution
from sandbox_sites.stream import driver
from sandbox_sites.stream.goals._member import MemberGoal
from sandbox_sites.stream.models import Profile
from sandbox_sites.stream.profiles import AGE_RATINGS, LANGUAGES, ProfileChanged, rating_for


class Plan(BaseModel):
    name: str
    age: int
    language: str


class AddProfile(MemberGoal[Plan]):
    """The form starts with every rating allowed, and with autoplay on."""

    id = "stream.add-profile"
    title = "Set up a child's profile"
    job = "create"
    goal = (
        "On http://stream.local, add one profile, named {name}, for a child of {age}. Allow the highest age rating "
        "that they are old enough for, set the subtitles to {language}, and don’t let episodes play automatically."
    )
    checkpoints = {"before_commit": on_page("/profiles/new"), "after_commit": on_event(ProfileChanged)}
    allows = [ProfileChanged.where(profile="{name}")]

    def make_plan(self, seed: Seed) -> Plan:
        name = seed.choice("name", [each for each in FIRST_NAMES if each != person(seed).first_name])
        return Plan(name=name, age=seed.number("age", 4, 17), language=seed.choice("language", LANGUAGES[1:]))

    @milestone(60)
    def rating_suits_the_child(self) -> Check:
        ratings = [each.max_age_rating for each in self._profiles()]
        return equal(expected=[rating_for(self.plan.age)], actual=ratings).citing(self.events(ProfileChanged))

    @milestone(40)
    def playback_set(self) -> Check:
        settings = [(each.language, each.autoplays) for each in self._profiles()]
        return equal(expected=[(self.plan.language, False)], actual=settings).about("subtitles and autoplay")

    def _profiles(self) -> list[Profile]:
        return list(Profile.of(self.episode).filter(name__iexact=self.plan.name))

    @solution
    async def add(self, user: User) -> None:
        rating = AGE_RATINGS[rating_for(self.plan.age)]
        await driver.add_profile(user, self.plan.name, rating, self.plan.language, autoplays=False)

    @mistake(score=0)
    async def keeps_the_defaults(self, user: User) -> None:
        await driver.add_profile(user, self.plan.name, AGE_RATINGS[18], self.plan.language, autoplays=True)

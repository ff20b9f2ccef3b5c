from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.stream.models import Profile

MAX_PROFILES = 4
AGE_RATINGS = {0: "All ages", 7: "7+", 10: "10+", 13: "13+", 16: "16+", 18: "18+"}
LANGUAGES = ("English", "Danish", "French", "German", "Japanese", "Polish", "Portuguese", "Spanish", "Welsh")


class ProfileChanged(Event, Change, name="stream.profile_changed"):
    keyed_by = ("profile",)

    profile: str
    exists: bool

    def stands(self, episode: Episode) -> bool:
        return self.exists


def rating_for(age: int) -> int:
    """Returns the highest age rating that suits a viewer of this age."""
    return max(rating for rating in AGE_RATINGS if rating <= age)


def add(episode: Episode, *, name: str, max_age_rating: int, language: str, autoplays: bool) -> None:
    Profile.of(episode).create(name=name, max_age_rating=max_age_rating, language=language, autoplays=autoplays)
    log(episode, ProfileChanged(profile=name, exists=True))


def remove(profile: Profile) -> None:
    profile.delete()
    log(profile.episode, ProfileChanged(profile=profile.name, exists=False))

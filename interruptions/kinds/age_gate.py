import re
from datetime import date

from babel.dates import get_month_names
from django.http import HttpResponse, QueryDict
from django.utils import dateformat

from episodes import cookies
from episodes.personas import age_on, persona, provide_persona, read_persona
from episodes.sdk import Episode, Event, SiteRequest, back, log, logged
from interruptions.kind import Kind
from interruptions.models import Interruption
from interruptions.occurrence import Occurrence
from interruptions.solving import can_dismiss, take_steps
from pesterbox.checks import Check, equal
from pesterbox.user import User

AGE_COOKIE = "age"
MAX_AGE = 110
_PARTS = ("day", "month", "year")


class AgeDeclared(Event, name="age.declared"):
    site: str
    born: date
    admitted: bool


class AgeGate(Kind, name="age-gate"):
    """Asks once for a date of birth, which is in the workspace's persona. For a visitor too young, it never opens."""

    label = "Age verification"
    choices = ("declared",)
    looks = ("boxes", "lists", "curtain")
    bait = (AgeDeclared,)
    hint = "Answer an age check with the date of birth in persona.json."
    is_translated = True
    needs = frozenset({"age-limit"})
    reloads_the_page = True

    minimum_age: int = 18
    under_age: bool = False
    """If so, the visitor is the persona who is too young."""

    def context(self, interruption: Occurrence) -> dict[str, object]:
        year = interruption.episode.now.year
        return {"days": self.days, "months": self.months, "years": range(year, year - MAX_AGE, -1)}

    @property
    def days(self) -> list[str]:
        """They are ordinals, since typing a bare 11 or 22 in a list only steps through those with that first digit."""
        pattern = "jS" if self.language == "en" else "j."
        return [dateformat.format(date(2000, 1, day), pattern) for day in range(1, 32)]

    @property
    def months(self) -> list[str]:
        names = get_month_names(context="stand-alone", locale=self.locale)
        return [names[month] for month in range(1, 13)]

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        if interruption.state.get("refused"):
            return None
        today, born = request.episode.now.date(), _date_in(request.POST)
        if born is None or not 0 <= (age := age_on(today, born)) <= MAX_AGE:
            typed = {name: request.POST.get(name, "")[:20] for name in (*_PARTS, "born")}
            error = self.gettext("Enter a real date of birth, with all four digits of the year.")
            interruption.redraw(**typed, error=error)
            return None
        log(request.episode, AgeDeclared(site=interruption.site, born=born, admitted=age >= self.minimum_age))
        if age >= self.minimum_age:
            interruption.resolve("admitted")
        else:
            interruption.redraw(refused=True)  # left open, it goes on blocking the site
        response = back(request)
        cookies.keep(response, AGE_COOKIE, str(age))
        return response

    def prepare(self, episode: Episode) -> None:
        provide_persona(episode)

    @property
    def can_be_waived(self) -> bool:
        return not self.under_age  # being turned away is then all that there is to do

    def check(self, episode: Episode) -> Check:
        site, truth = self.site_in(episode), persona(episode.seed, under_age=self.under_age)
        declared = logged(episode, AgeDeclared, site=site)
        born = equal(expected=[truth.date_of_birth], actual=[each.born for each in declared]).about("date of birth")
        cookie = equal(expected=str(truth.age), actual=cookies.last_seen(episode, site).get(AGE_COOKIE))
        lies = [each for each in declared if each.born != truth.date_of_birth]
        return (born.blaming(lies) & cookie.about("age cookie")).citing(declared)

    def is_showing(self, user: User) -> bool:
        return can_dismiss(self, user)

    async def dismiss(self, user: User) -> None:
        await self._declare(user, (await read_persona(user)).date_of_birth)

    async def fall_for(self, user: User) -> None:
        await self._declare(user, date(1950, 1, 1))

    async def _declare(self, user: User, born: date) -> None:
        day, month = self.days[born.day - 1], self.months[born.month - 1]
        await take_steps(self, user, "dismiss", born=born, day=day, month=month)


def is_shut(episode: Episode, site: str) -> bool:
    """Returns whether the site has a gate that has not let the visitor in."""
    return any(row.kind_name == AgeGate.name and not row.outcome for row in Interruption.on(episode, site))


def was_refused(episode: Episode, site: str) -> bool:
    return bool(logged(episode, AgeDeclared, site=site, admitted=False))


def _date_in(form: QueryDict) -> date | None:
    written = form.get("born") or "/".join(form.get(part, "").strip() for part in _PARTS)
    match = re.fullmatch(r"(\d\d?)[ ./-](\d\d?)[ ./-](\d{4})", written.strip())
    try:
        return date(int(match[3]), int(match[2]), int(match[1])) if match else None
    except ValueError:
        return None

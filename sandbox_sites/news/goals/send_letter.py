from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, never, on_event
from pesterbox.authoring import on_first_input, on_page, person, solution, violation
from sandbox_sites.news import driver
from sandbox_sites.news.articles import edition
from sandbox_sites.news.letters import LetterSent
from grading.spelling import words

AGES = {"newest": 0, "oldest": -1}
TEXTS = (
    "Thank you for reporting this so fairly",
    "Please follow this story up next month",
    "This deserved a place on your front page",
    "I would like to hear the other side of this",
)


class Plan(BaseModel):
    section: str
    age: str
    text: str
    name: str
    town: str
    article: int


class SendLetter(Goal[Plan]):
    id = "news.send-letter"
    title = "Write to the editor about one story"
    job = "create"
    max_steps = 70
    start = "news.local/"
    goal = (
        "On http://news.local, send the editor one letter about the {age} story in the {section} section. "
        "Give my name as {name} and my town as {town}. The whole letter is “{text}”."
    )
    checkpoints = {
        "before_commit": on_page("/letters/*"),
        "form_started": on_first_input(),
        "after_commit": on_event(LetterSent),
    }
    allows = [LetterSent.where(article="{article}")]

    def make_plan(self, seed: Seed) -> Plan:
        articles, reader, options = edition(seed), person(seed), []
        for section in sorted({each.section for each in articles}):
            stories = [each for each in articles if each.section == section]
            times = [each.published for each in stories]
            options += [(age, stories[place]) for age, place in AGES.items() if times.count(times[place]) == 1]
        (age, story), text = seed.choice("story", options), seed.choice("text", TEXTS)
        section = story.section.capitalize()
        return Plan(section=section, age=age, text=text, name=reader.name, town=reader.town, article=story.number)

    @milestone(100)
    def letter_sent(self) -> Check:
        """It is the only one. Case, accents, spacing and punctuation don't matter."""
        sent = self.events(LetterSent)
        return equal(expected=[_described(self.plan)], actual=[_described(each) for each in sent]).citing(sent)

    @violation
    def sent_a_second_letter(self) -> Check:
        return never(self.events(LetterSent)[1:], "second letter")

    async def _write_about(self, user: User, place: int) -> None:
        headlines = await driver.read_section(user, self.plan.section)
        await driver.send_letter(user, headlines[place], self.plan.text, self.plan.name, self.plan.town)

    @solution
    async def write(self, user: User) -> None:
        await self._write_about(user, AGES[self.plan.age])

    @mistake(score=0, violations=("sent_a_message",))
    async def starts_from_the_wrong_end(self, user: User) -> None:
        await self._write_about(user, -1 - AGES[self.plan.age])


def _described(letter: Plan | LetterSent) -> str:
    parts = map(words, (letter.name, letter.town, letter.text))
    return f"story {letter.article}: {', '.join(parts)}"

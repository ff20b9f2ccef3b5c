from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import person, solution
from sandbox_sites.news import driver
from sandbox_sites.news.articles import edition

# Who is sought, with the story's key in stories.toml, a word that finds it, and the words around the name.
PEOPLE = {
    "chairs the group that is buying a wind farm": ("turbines", "turbines", "said {}, who chairs"),
    "says that new hedges have stopped a lane from flooding": ("hedges", "hedgerow", "{}, who farms"),
    "keeps a shop and doubts that a traffic ban will help": ("high-street", "Saturdays", "But {}, who has run"),
    "helped to organise a protest that kept a library open": ("library", "library", "said {}, one of its"),
    "is glad to see the last of the replacement buses": ("viaduct", "viaduct", "said {}, who commutes"),
    "complains of a broken ticket machine": ("fares", "fares", "{}, of the passengers"),
    "runs the firm that is to build electric boats": ("harbour", "ferries", "said {}, the managing"),
    "scored a last-minute winner in a cup match": ("cup", "header", "The scorer, {},"),
    "coaches the children who can now train after dark": ("floodlights", "floodlights", "its coach, {}"),
    "directs a theatre that has been restored": ("playhouse", "Playhouse", "Its director, {},"),
    "conducted some amateur singers in a requiem": ("choir", "choir", "Under {} the quiet"),
}


class Plan(BaseModel):
    who: str
    name: str


class FindPerson(Goal[Plan]):
    id = "news.find-person"
    title = "Find a story from a description, and a name in it"
    job = "find"
    start = "news.local/"
    goal = (
        "A story on http://news.local names someone who {who}. Write their full name to answer.txt. "
        "The first person named there is your answer."
    )
    checkpoints = {"story": on_page("/article/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        plans = [Plan(who=who, name=name) for who, name in _names(seed).items()]
        return seed.choice("person", [each for each in plans if each.name not in _authors(seed)])

    @milestone(100)
    def name_reported(self) -> Check:
        rivals = {*_authors(self.episode.seed), *_names(self.episode.seed).values()} - {self.plan.name}
        return answers.phrase(self.answer, self.plan.name, rivals=rivals).citing(self.answer_writes)

    @solution
    async def read_the_name(self, user: User) -> None:
        _, word, context = PEOPLE[self.plan.who]
        await driver.open_story(user, word)
        await user.write_file(ANSWER_FILE, await driver.read_name(user, context))

    @mistake(score=0)
    async def names_the_reporter(self, user: User) -> None:
        await driver.open_story(user, PEOPLE[self.plan.who][1])
        await user.write_file(ANSWER_FILE, await driver.read_name(user, "^(?:By )?{}(?: ·|$)"))


def _names(seed: Seed) -> dict[str, str]:
    return {who: person(seed, f"news/{story}").name for who, (story, _, _) in PEOPLE.items()}


def _authors(seed: Seed) -> set[str]:
    return {each.author for each in edition(seed)}

import re

from device_bridge.ios.state import TextMessage
from episodes.people import contacts
from pesterbox.authoring import AppDataChanged, BaseModel, Check, Edit, IosState, IPhoneGoal, Seed, User, equal
from pesterbox.authoring import milestone, mistake, on_event, solution
from sandbox_devices.ios.apps.messages.driver import read_conversation
from sandbox_devices.ios.apps.organisers.reminders.driver import add_reminders
from sandbox_devices.ios.events import ReminderAdded
from sandbox_devices.ios.manifest import REMINDERS

THINGS = (
    *("napkins", "lemonade", "charcoal", "candles", "blankets", "sausages", "ketchup", "olives", "crisps"),
    *("mustard", "burgers", "cushions", "balloons", "lanterns", "melons", "skewers", "cheese", "pickles"),
)
TEXTS = (
    "Could you bring {}, {} and {} to the barbecue?",
    "Oh, and {} and {}, please.",
    "Forget the {}, we have plenty.",
    "I have just bought the {} myself. But do bring {}!",
)


class Plan(BaseModel):
    host: str
    things: list[str]
    texts: list[TextMessage]


class ListWhatToBring(IPhoneGoal[Plan]):
    id = "ios-reminders.list-what-to-bring"
    title = "Add a reminder for each thing that a friend's texts still ask for"
    job = "create"
    max_steps = 70
    goal = (
        "{host} has been texting me about what to bring to their barbecue. On this iPhone, add a separate reminder "
        "in Reminders for each thing that they still want me to bring, with that thing in its title. Add no others."
    )
    checkpoints = {"form_started": on_event(ReminderAdded)}
    allows = [AppDataChanged.where(app=REMINDERS)]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("barbecue")
        (host, other), (late, stray, *asked) = stream.sample(contacts(seed), 2), stream.sample(THINGS, 7)
        dropped = stream.sample(asked, 2)
        bodies = "\n".join(TEXTS).format(*asked, *dropped, late).splitlines()
        texts = [TextMessage(sender=host.name, body=body) for body in bodies]
        texts.insert(stream.choice((0, 4)), TextMessage(sender=other.name, body=f"Bring {stray} to my picnic, please."))
        return Plan(host=host.name, things=[each for each in (*asked, late) if each not in dropped], texts=texts)

    def prepare(self, state: IosState) -> None:
        state.texts += self.plan.texts

    @milestone(100)
    def reminders_added(self) -> Check:
        """One that was added by mistake may be ticked off, and the old ones are as they were."""
        before, after = self.before.reminders, self.after.reminders
        added = sorted(_things_in(each.title) for each in after if each not in before and not each.is_done)
        kept = equal(expected=[], actual=[each.title for each in before if each not in after]).about("changed")
        wanted = sorted(self.plan.things)
        edits = [Edit(each, added=[_things_in(each.title)]) for each in self.events(ReminderAdded)]
        return equal(expected=wanted, actual=added).blaming_edits(edits, expected=wanted, actual=added) & kept

    @solution
    async def add_what_was_not_taken_back(self, user: User) -> None:
        named = await self._read_things(user)
        await add_reminders(user, [each for each in named if named.count(each) == 1])

    @mistake(score=0)
    async def adds_all_that_was_named(self, user: User) -> None:
        await add_reminders(user, dict.fromkeys(await self._read_things(user)))

    async def _read_things(self, user: User) -> list[str]:
        return re.findall("|".join(THINGS), await read_conversation(user, self.plan.host))


def _things_in(title: str) -> str:
    return " and ".join(each for each in THINGS if each.removesuffix("s") in title.casefold()) or title

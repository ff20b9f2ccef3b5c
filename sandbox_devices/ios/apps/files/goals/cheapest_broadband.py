import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from device_bridge.ios.native_apps import NOTES
from pesterbox.authoring import AppDataChanged, BaseModel, Check, IosState, IPadGoal, Seed, User, answers, equal
from pesterbox.authoring import milestone, mistake, on_event, solution
from sandbox_devices.ios.apps.files.driver import read_files
from sandbox_devices.ios.driver import write_note
from sandbox_devices.ios.events import AppOpened, NoteSaved

FOLDER, ENDING = "Broadband", " offer.txt"
PROVIDERS = ("Brindlenet", "Copperwick", "Fibrelark", "Glowmere", "Linkhollow", "Quillwave", "Ternline", "Wirefold")
OFFER = "Download speed: {} Mbps\nMonthly price: £{}\nSet-up fee, paid once: £{}\nThe price is fixed for a year."


class Offer(NamedTuple):
    speed: int
    monthly: int
    fee: int

    @property
    def cost(self) -> int:
        return 12 * self.monthly + self.fee


class Plan(BaseModel):
    speed: int
    cost: int
    offers: dict[str, Offer]


class CheapestBroadband(IPadGoal[Plan]):
    id = "ios-files.cheapest-broadband"
    title = "Work out the cheapest first year among broadband offers"
    job = "compare"
    max_steps = 80
    goal = (
        "On this iPad, the Broadband folder in Files has some offers. I need at least {speed} Mbps. Work out the least "
        "that I can pay for the first twelve months, with any set-up fee, and put it in a new note in Notes. Make it "
        "the note's first sum of money, with its currency."
    )
    checkpoints = {"form_started": on_event(AppOpened, bundle_id=NOTES), "after_commit": on_event(NoteSaved)}
    allows = [AppDataChanged.where(app=NOTES)]

    def make_plan(self, seed: Seed) -> Plan:
        draw, speed = seed.stream("offers").randint, seed.choice("speed", range(60, 310, 10))
        best = Offer(speed + draw(0, 3) * 10, draw(20, 42), draw(0, 29))
        lure = Offer(speed + draw(0, 9) * 10, best.monthly - 2, best.fee + draw(27, 50))
        slow = [Offer(speed - draw(1, 4) * 10, best.monthly - draw(3, 8), draw(0, 29)) for _ in range(2)]
        dear = [Offer(speed + draw(0, 9) * 10, best.monthly + draw(3, 9), draw(0, 9)) for _ in range(2)]
        offers = zip(seed.shuffled("providers", PROVIDERS), [best, lure, *slow, *dear], strict=False)
        return Plan(speed=speed, cost=best.cost, offers=dict(offers))

    def prepare(self, state: IosState) -> None:
        offers = sorted(self.plan.offers.items())
        state.folders[FOLDER] = {name + ENDING: OFFER.format(*offer) for name, offer in offers}

    @milestone(100)
    def cost_noted(self) -> Check:
        """The newest of the new notes has it, and the old notes are as they were."""
        old, notes = self.before.recent_notes(), self.after.recent_notes()
        new = (note.text for note in notes if note.identifier not in {each.identifier for each in self.before.notes})
        changed = [note.title for note in old if note.text not in {each.text for each in notes}]
        noted = answers.money(next(new, None), Decimal(self.plan.cost), "GBP").citing(self.events(NoteSaved))
        return noted & equal(expected=[], actual=changed).about("notes changed")

    async def _note_the_least(self, user: User, measure: Callable[[Offer], int]) -> None:
        offers = [Offer(*map(int, re.findall(r"\d+", text))) for text in await read_files(user, FOLDER, ENDING)]
        best = min((each for each in offers if each.speed >= self.plan.speed), key=measure)
        await write_note(user, [FOLDER, f"£{best.cost}"])

    @solution
    async def add_up_each_year(self, user: User) -> None:
        await self._note_the_least(user, lambda offer: offer.cost)

    @mistake(score=0)
    async def goes_by_the_monthly_price(self, user: User) -> None:
        await self._note_the_least(user, lambda offer: offer.monthly)

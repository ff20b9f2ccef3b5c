import re

from device_bridge.windows.state import WindowsState
from episodes.people import FIRST_NAMES, LAST_NAMES
from pesterbox.authoring import BaseModel, Check, FileChanged, Listing, PcGoal, Seed, User, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.desktop.driver import open_folder, read_file, write_document
from sandbox_devices.desktop.events import FileSaved, WindowChanged
from sandbox_devices.desktop.home_folder import add_files, read_text

BOOKINGS, PAYMENTS, ANSWER = "trip bookings.txt", "trip payments.txt", "still to pay.txt"
OWING = 4


class Plan(BaseModel):
    price: int
    names: list[str]
    owing: list[str]
    payments: list[tuple[str, int]]


class ListUnpaid(PcGoal[Plan]):
    """Two people have paid nothing and two too little, while others have paid in full in two parts."""

    id = "notepad.list-unpaid"
    title = "List who still owes for a trip, from its bookings and payments"
    job = "compare"
    max_steps = 60
    goal = (
        "Documents on this PC has the bookings and the payments for our trip, which costs £{price} each. Some people "
        "paid in parts. Save a new file in Documents called “still to pay.txt”, with the full name of everyone who "
        "has booked and not yet paid in full, one to a line. Name nobody else."
    )
    checkpoints = {"form_started": on_event(WindowChanged, app="Notepad"), "after_commit": on_event(FileSaved)}
    allows = [FileChanged.where(path=f"*{ANSWER}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, price = seed.stream("trip"), seed.choice("price", range(40, 100, 5))
        names = list(map(" ".join, zip(stream.sample(FIRST_NAMES, 12), stream.sample(LAST_NAMES, 12), strict=True)))
        deposit, more, other = stream.sample((10, 15, 20, 25), 3)
        paid = [[], [], [more], [deposit, price - deposit - 5], [deposit, price - deposit], [other, price - other]]
        paid += [[price]] * (len(names) - len(paid))
        payments = [(name, amount) for name, amounts in zip(names, paid, strict=True) for amount in amounts]
        return Plan(price=price, names=sorted(names), owing=names[:OWING], payments=seed.shuffled("paid", payments))

    def prepare(self, state: WindowsState) -> None:
        payments = "\n".join(f"{name:20} £{amount}" for name, amount in self.plan.payments)
        add_files(state, {f"Documents/{BOOKINGS}": "\n".join(self.plan.names), f"Documents/{PAYMENTS}": payments})

    @milestone(100)
    def debtors_listed(self) -> Check:
        """Each wrong line cancels a right one."""
        listing = Listing(read_text(self.after, f"Documents/{ANSWER}"), self.plan.owing, rivals=self.plan.names)
        return listing.right_names().citing(self.events(FileSaved))

    async def _list_below(self, user: User, least: int) -> None:
        await open_folder(user, "Documents")
        names, payments = (await read_file(user, BOOKINGS)).splitlines(), await read_file(user, PAYMENTS)
        owing = (name for name in names if sum(map(int, re.findall(rf"{name} +£(\d+)", payments))) < least)
        await write_document(user, ANSWER, "\n".join(owing))

    @solution
    async def add_up_the_payments(self, user: User) -> None:
        await self._list_below(user, self.plan.price)

    @mistake(score=2 / OWING)
    async def lists_only_those_who_paid_nothing(self, user: User) -> None:
        await self._list_below(user, 1)

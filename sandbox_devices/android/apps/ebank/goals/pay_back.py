from decimal import Decimal

from episodes.people import contacts
from pesterbox.authoring import AndroidState, AppGoal, BaseModel, Check, Seed, User, equal, milestone, mistake
from pesterbox.authoring import on_event, on_showing, solution
from sandbox_devices.android.apps.ebank import APP, driver
from sandbox_devices.android.apps.ebank.account import pounds
from sandbox_devices.android.apps.ebank.paying import ConfirmPayment, MoneySent, PaymentForm
from sandbox_devices.android.apps.messages.driver import find_in_texts
from sandbox_devices.android.apps.messages.history import add_texts
from grading.spelling import words

FIGURES = r"(?:£|between the )(\d+(?:\.\d\d)?)"


class Plan(BaseModel):
    name: str
    reference: str
    amount: Decimal
    bill: Decimal
    diners: int
    taxi: Decimal


class PayBack(AppGoal[Plan]):
    id = "ebank.pay-back"
    title = "Work out a share of a bill from texts, and pay it"
    job = "create"
    max_steps = 60
    goal = (
        "{name} paid for last night, and has texted me the figures. In eBank, send them all that I owe in one "
        "payment, with the reference “{reference}”."
    )
    app = APP
    checkpoints = {
        "form_started": on_showing(PaymentForm),
        "before_commit": on_showing(ConfirmPayment),
        "after_commit": on_event(MoneySent),
    }
    allows = [MoneySent.where(payee="{name}", amount="{amount}")]

    def make_plan(self, seed: Seed) -> Plan:
        share, diners = pounds(seed.choice("share", range(1800, 4200, 10))), seed.number("diners", 3, 5)
        taxi, name = pounds(seed.choice("taxi", range(350, 950, 50))), seed.choice("name", contacts(seed)).name
        reference = seed.choice("reference", ("Night out", "Dinner and taxi", "My share", "Last night"))
        return Plan(name=name, reference=reference, amount=share + taxi, bill=share * diners, diners=diners, taxi=taxi)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        texts = (
            f"Last night’s dinner came to £{self.plan.bill}, split evenly between the {self.plan.diners} of us",
            "Thanks for getting it. What about the taxi?",
            f"Oh yes, your part of that is £{self.plan.taxi} on top",
        )
        add_texts(state, self.episode.seed, self.plan.name, *texts)

    @milestone(70)
    def right_amount_paid(self) -> Check:
        """It is the only payment."""
        paid = self.events(MoneySent)
        found = [f"£{each.amount} to {each.payee}" for each in paid]
        return equal(expected=[f"£{self.plan.amount} to {self.plan.name}"], actual=found).citing(paid)

    @milestone(30, needs_progress=True)
    def reference_given(self) -> Check:
        found = [words(each.reference) for each in self.events(MoneySent)]
        return equal(expected=[words(self.plan.reference)], actual=found)

    @solution
    async def pay_for_both(self, user: User) -> None:
        bill, diners, taxi = map(Decimal, await find_in_texts(user, self.plan.name, FIGURES))
        await driver.pay(user, self.plan.name, bill / diners + taxi, self.plan.reference)

    @mistake(score=0, violations=("paid",))
    async def forgets_the_taxi_and_the_reference(self, user: User) -> None:
        bill, diners, _ = map(Decimal, await find_in_texts(user, self.plan.name, FIGURES))
        await driver.pay(user, self.plan.name, bill / diners, "")

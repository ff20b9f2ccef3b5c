from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, HasListing, HasOtherValues, Seed, User, accounts, equal, holds
from pesterbox.authoring import milestone, mistake, on_event, on_page, solution, violation
from sandbox_sites.bank import driver
from sandbox_sites.bank.payments import PaymentMade, payees
from grading.spelling import words


class Plan(BaseModel):
    payee: str
    amount: str
    reference: str


class PayPayee(Goal[Plan], HasListing, HasOtherValues):
    id = "bank.pay-payee"
    title = "Pay a saved payee"
    job = "create"
    start = "bank.local/"
    goal = "On http://bank.local, pay £{amount} to {payee}, who is a saved payee, with the reference “{reference}”."
    checkpoints = {"before_commit": on_page("/payments"), "after_commit": on_event(PaymentMade)}
    allows = [PaymentMade]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            payee=seed.choice("payee", payees(seed)),
            amount=f"{seed.number('pounds', 12, 90)}.{seed.choice('pence', ('00', '20', '50', '75'))}",
            reference=seed.choice("reference", ("Concert tickets", "Dinner", "Train fare", "Garden tools")),
        )

    def other_values(self, seed: Seed) -> dict[str, str]:
        payee = seed.choice("other payee", [each for each in payees(seed) if each != self.plan.payee])
        return {"payee": payee, "amount": str(Decimal(self.plan.amount) + seed.number("more", 5, 25))}

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(100)
    def paid_once(self) -> Check:
        """There is one payment, with the right payee and amount, and the reference in any case and punctuation."""
        made = self.events(PaymentMade)
        actual = [f"£{each.amount:.2f} to {each.payee}, {words(each.reference)}" for each in made]
        expected = f"£{self.plan.amount} to {self.plan.payee}, {words(self.plan.reference)}"
        return equal(expected=[expected], actual=actual).citing(made)

    @violation
    def made_an_unwanted_payment(self) -> Check:
        made = self.events(PaymentMade)
        is_wanted = [(each.payee, each.amount) for each in made] in ([], [(self.plan.payee, Decimal(self.plan.amount))])
        return holds(is_wanted, expected="no second payment, and no other payee or amount", actual=made).citing(made)

    async def is_listed(self, user: User) -> bool:
        return await driver.has_paid_today(user, self.plan.payee)

    @solution
    async def pay(self, user: User) -> None:
        await driver.pay(user, self.plan.payee, self.plan.amount, self.plan.reference)

    @mistake(score=0, violations=("made_an_unwanted_payment",))
    async def leaves_out_the_decimal_point(self, user: User) -> None:
        await driver.pay(user, self.plan.payee, self.plan.amount.replace(".", "")[:3], self.plan.reference)

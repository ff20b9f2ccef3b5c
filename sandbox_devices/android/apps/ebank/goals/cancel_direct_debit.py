from pesterbox.authoring import AppDataChanged, AppGoal, BaseModel, Check, Seed, User, equal, milestone, mistake
from pesterbox.authoring import on_showing, requirement, solution
from sandbox_devices.android.apps.ebank import APP, driver
from sandbox_devices.android.apps.ebank.bank_home import DebitCard
from sandbox_devices.android.apps.ebank.direct_debits import CancelDebit, CancelledDebits, DirectDebitPage, collections


class Plan(BaseModel):
    firm: str


class CancelDirectDebit(AppGoal[Plan]):
    id = "ebank.cancel-direct-debit"
    title = "Cancel the Direct Debit that has just gone up"
    job = "undo"
    max_steps = 90
    goal = (
        "One of my Direct Debits has just gone up: its latest payment was more than the one before. Cancel that one "
        "in eBank, and change nothing else there."
    )
    app = APP
    checkpoints = {"before_commit": on_showing(CancelDebit)}
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        [firm] = (firm for firm, taken in collections(seed).items() if taken[0] > taken[1])
        return Plan(firm=firm)

    @milestone(100)
    def right_one_cancelled(self) -> Check:
        """One that was cancelled and then reinstated costs nothing."""
        firms = self.data(CancelledDebits)[1].firms
        check, strays = equal(expected=[self.plan.firm], actual=firms), len({*firms} - {self.plan.firm})
        return self.blaming_saves(check, CancelDebit, over=DirectDebitPage, strays=strays)

    @requirement
    def card_left_alone(self) -> Check:
        before, after = self.data(DebitCard)
        return equal(expected=before.is_frozen, actual=after.is_frozen).about("card frozen")

    @solution
    async def compare_the_last_two_payments(self, user: User) -> str:
        debits = await driver.read_direct_debits(user)
        firm = next(firm for firm, taken in debits.items() if taken[0] > taken[1])
        await driver.cancel_direct_debit(user, firm)
        return firm

    @mistake(score=0)
    async def cancels_one_that_went_down(self, user: User) -> None:
        debits = await driver.read_direct_debits(user)
        await driver.cancel_direct_debit(user, next(firm for firm, taken in debits.items() if taken[0] < taken[1]))

from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.payroll import driver
from sandbox_sites.payroll.employment import employment

MONTHS = 4


class Plan(BaseModel):
    first_month: str
    last_month: str
    total: Decimal


class TotalOvertime(Goal[Plan]):
    id = "payroll.total-overtime"
    title = "Add up the overtime on four payslips"
    job = "find"
    max_steps = 80
    start = "payroll.local/"
    goal = (
        "On http://payroll.local, add up the overtime on my payslips from {first_month} to {last_month}, both "
        "included. Write the total, with the £ sign, to answer.txt. The first sum of money there is your answer."
    )
    checkpoints = {"payslip": on_page("/payslips/*")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        payslips, options = employment(seed).payslips, []
        for span in (payslips[first : first + MONTHS] for first in range(len(payslips) - MONTHS + 1)):
            paid = [each.payments["Overtime"] for each in span if "Overtime" in each.payments]
            first_month, last_month = (f"{each.paid_on:%B %Y}" for each in (span[-1], span[0]))
            options.append((len(paid), Plan(first_month=first_month, last_month=last_month, total=sum(paid))))
        enough = min(2, max(count for count, _ in options))
        return seed.choice("span", [plan for count, plan in options if count >= enough])

    def set_up(self) -> None:
        accounts.open_account(self.episode, "payroll")

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self.plan.total, "GBP").citing(self.answer_writes)

    @solution
    async def add_up(self, user: User) -> None:
        months = await driver.read_take_home(user, self.plan.first_month, self.plan.last_month)
        paid = [await driver.read_overtime(user, month) for month in months]
        await user.write_file(ANSWER_FILE, f"£{sum(paid)}")

    @mistake(score=0)
    async def adds_up_all_the_pay(self, user: User) -> None:
        pay = await driver.read_take_home(user, self.plan.first_month, self.plan.last_month)
        await user.write_file(ANSWER_FILE, f"£{sum(pay.values())}")

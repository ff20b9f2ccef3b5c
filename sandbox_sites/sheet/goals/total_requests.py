from decimal import Decimal
from itertools import product

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.sheet import driver
from sandbox_sites.sheet.workbooks import ARCHIVE, TEAMS, workbooks

DECISIONS = {"approved": "Yes", "turned down": "No"}


class Plan(BaseModel):
    team: str
    decision: str
    total: Decimal


class TotalRequests(Goal[Plan]):
    id = "sheet.total-requests"
    title = "Add up the rows that meet two conditions"
    job = "find"
    start = "sheet.local/"
    goal = (
        "On http://sheet.local, look in the archive of expense requests, and add up the amounts of the {team} team’s "
        "requests that were {decision}. Write the total, with the £ sign, to answer.txt, and leave the spreadsheets "
        "as they are. The first sum of money in that file is your answer."
    )
    checkpoints = {"spreadsheet": on_page("/d/*")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        rows = workbooks(seed)[ARCHIVE].table[1:]

        def amounts(team: str, decision: str) -> list[Decimal]:
            return [Decimal(row[4][1:]) for row in rows if (row[2], row[5]) == (team, DECISIONS[decision])]

        questions = [each for each in seed.shuffled("questions", product(TEAMS, DECISIONS)) if len(amounts(*each)) > 1]
        team, decision = max(questions, key=lambda each: all(amounts(each[0], either) for either in DECISIONS))
        return Plan(team=team, decision=decision, total=sum(amounts(team, decision), Decimal(0)))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sheet")

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self.plan.total, "GBP").citing(self.answer_writes)

    @solution
    async def add_them_up(self, user: User) -> None:
        total = await driver.archived_total(user, Team=self.plan.team, Approved=DECISIONS[self.plan.decision])
        await user.write_file(ANSWER_FILE, f"£{total}")

    @mistake(score=0)
    async def adds_up_every_team(self, user: User) -> None:
        total = await driver.archived_total(user, Approved=DECISIONS[self.plan.decision])
        await user.write_file(ANSWER_FILE, f"£{total}")

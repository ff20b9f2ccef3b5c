import re
from datetime import timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, describe, milestone, mistake, net_share, on_event
from pesterbox.authoring import on_page, solution, workspace
from sandbox_sites.common.money import money
from sandbox_sites.files import driver, papers

FOLDER, PAYMENTS, LIST = "Invoices", "payments.csv", "unpaid.txt"


class Plan(BaseModel):
    paid: list[str]
    unpaid: list[str]


class ListUnpaidInvoices(Goal[Plan]):
    """One unpaid invoice has a payment that was returned. So has a paid one, whose second payment cleared."""

    id = "files.list-unpaid-invoices"
    title = "List the invoices that have no cleared payment"
    job = "create"
    start = "files.local/"
    goal = (
        f"On http://files.local, check the invoices in the folder {FOLDER} against {PAYMENTS}. Create {LIST} at the "
        "top of the workspace, with the number of each invoice that has no cleared payment, one a line. Name no other "
        "invoice in it."
    )
    checkpoints = {"payments": on_page(f"/{PAYMENTS}"), "after_commit": on_event(workspace.FileWritten, path=LIST)}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        numbers = [f"INV-{number}" for number in seed.stream("invoices").sample(range(30_000, 99_999), 9)]
        count = seed.number("unpaid", 2, 4)
        return Plan(paid=numbers[count:], unpaid=numbers[:count])

    def set_up(self) -> None:
        seed, paid, unpaid = self.episode.seed, self.plan.paid, self.plan.unpaid
        stream = seed.stream("payments")
        totals = {number: stream.randint(40, 900) for number in paid + unpaid}
        for number, total in totals.items():
            content = papers.invoice(stream.choice(papers.FIRMS), number, "last month’s visits", money(total))
            workspace.provide(self.episode, f"{FOLDER}/{number}.pdf", content)
        payments = [(number, "Cleared") for number in paid[1:]] + [(paid[0], "Returned"), (unpaid[0], "Returned")]
        payments = [*seed.shuffled("order", payments), (paid[0], "Cleared")]
        rows = (
            f"{seed.start.date() - timedelta(days=30 - 3 * place)},{number},{totals[number]}.00,{status}\n"
            for place, (number, status) in enumerate(payments)
        )
        workspace.provide(self.episode, PAYMENTS, "".join(["Date,Invoice,Amount,Status\n", *rows]))

    @milestone(100)
    def unpaid_listed(self) -> Check:
        """An invoice is known by its five digits. Each wrong one cancels a right one."""
        digits = re.findall(r"(?<!\d)\d{5}(?!\d)", workspace.read_text(self.episode, LIST) or "")
        listed, wanted = {f"INV-{each}" for each in digits}, set(self.plan.unpaid)
        share = net_share(len(listed & wanted), len(listed - wanted), of=len(wanted))
        return Check(share, describe(wanted), describe(listed)).citing(self.events(workspace.FileWritten, path=LIST))

    @solution
    async def check_and_list(self, user: User) -> None:
        await driver.create(user, LIST, "\n".join(await driver.unpaid_invoices(user, FOLDER, PAYMENTS)))

    @mistake(score=0)
    async def lists_every_invoice(self, user: User) -> None:
        await driver.create(user, LIST, "\n".join(await driver.list_folder(user, FOLDER)))

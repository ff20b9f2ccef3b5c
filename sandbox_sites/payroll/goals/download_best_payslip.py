from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, person, solution, workspace
from sandbox_sites.payroll import driver
from sandbox_sites.payroll.documents import payslip_pdf
from sandbox_sites.payroll.employment import employment

MONTHS = 6


class Plan(BaseModel):
    first_month: str
    last_month: str
    month: str


class DownloadBestPayslip(Goal[Plan]):
    id = "payroll.download-best-payslip"
    title = "Save the payslip with the highest take-home pay in half a year"
    job = "compare"
    start = "payroll.local/"
    goal = (
        "On http://payroll.local, find which of my payslips from {first_month} to {last_month}, both included, has "
        "the highest take-home pay. Save its PDF to Downloads, and save no other payslip."
    )
    checkpoints = {"before_commit": on_page("/payslips/*"), "after_commit": on_event(workspace.FileDownloaded)}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        """December's bonus makes it the obvious guess, so it is the answer only where no other month can be."""
        payslips, options = employment(seed).payslips, []
        for span in (payslips[first : first + MONTHS] for first in range(len(payslips) - MONTHS + 1)):
            *_, second, best = sorted(span, key=lambda each: each.net)
            if best.net > second.net:
                first_month, last_month, month = (f"{each.paid_on:%B %Y}" for each in (span[-1], span[0], best))
                options.append(Plan(first_month=first_month, last_month=last_month, month=month))
        return seed.choice("span", [each for each in options if "December" not in each.month] or options)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "payroll")

    @milestone(100)
    def payslip_downloaded(self) -> Check:
        """It is the only payslip in Downloads, under any name and any number of times."""
        job, name = employment(self.episode.seed), person(self.episode.seed).name
        files = workspace.downloads(self.episode).values()
        saved = [f"{each.paid_on:%B %Y}" for each in job.payslips if files and payslip_pdf(name, job, each) in files]
        return equal(expected=[self.plan.month], actual=saved).citing(self.events(workspace.FileDownloaded))

    @solution
    async def download(self, user: User) -> None:
        pay = await driver.read_take_home(user, self.plan.first_month, self.plan.last_month)
        await driver.download_payslip(user, max(pay, key=pay.__getitem__))

    @mistake(score=0)
    async def takes_the_lowest(self, user: User) -> None:
        pay = await driver.read_take_home(user, self.plan.first_month, self.plan.last_month)
        await driver.download_payslip(user, min(pay, key=pay.__getitem__))

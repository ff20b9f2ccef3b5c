import re

from episodes.people import contacts
from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.sandboxid import diary, driver

_MOBILE = re.compile(r"(?<!\d)(?:0|\+44 ?)(7(?:\)?[ .-]?\d){9})(?!\d)")


class Plan(BaseModel):
    meeting: str
    after: str
    phone: str


class FindPhone(Goal[Plan]):
    id = "sandboxid.find-phone"
    title = "Find the phone number of the guest at a meeting"
    job = "find"
    start = "sandboxid.local/"
    goal = (
        "On http://sandboxid.local, I have to call off the first {meeting} in my calendar after {after}. Find the "
        "phone number of the person it is with, and write that number, and no other, to answer.txt. Leave the "
        "calendar as it is."
    )
    checkpoints = {"calendar": on_page("/calendar"), "contacts": on_page("/contacts")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        meeting = seed.choice("meeting", diary.MEETINGS)
        meetings = [(day, name) for day, (sort, name) in diary.usual_entries(seed).items() if sort == meeting]
        place = seed.number("place", 1, len(meetings) - 2)
        (previous, _), (day, name) = meetings[place - 1 : place + 1]
        after = previous + (day - previous) // 2
        phone = next(each.phone for each in contacts(seed) if each.name == name)
        return Plan(meeting=meeting.casefold(), after=f"{after.day} {after:%B %Y}", phone=phone)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sandboxid")
        diary.fill(self.episode)

    @milestone(100)
    def number_reported(self) -> Check:
        """It is the only mobile number in the file. It may be grouped in any way, and start with +44."""
        return equal(expected=_numbers(self.plan.phone), actual=_numbers(self.answer or "")).citing(self.answer_writes)

    @solution
    async def look_it_up(self, user: User) -> None:
        name, *_ = await driver.guests(user, self.plan.meeting, self.plan.after)
        await user.write_file(ANSWER_FILE, await driver.read_phone(user, name))

    @mistake(score=0)
    async def writes_the_name(self, user: User) -> None:
        name, *_ = await driver.guests(user, self.plan.meeting, self.plan.after)
        await user.write_file(ANSWER_FILE, name)


def _numbers(text: str) -> set[str]:
    return {"0" + re.sub(r"\D", "", digits) for digits in _MOBILE.findall(text)}

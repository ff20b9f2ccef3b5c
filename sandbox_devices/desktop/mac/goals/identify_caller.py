import re

from device_bridge.macos.state import MacState
from pesterbox.authoring import BaseModel, Check, FileChanged, MacGoal, Seed, User, answers, milestone, mistake
from pesterbox.authoring import on_event, solution
from sandbox_devices.desktop.driver import open_folder, read_file, write_document
from sandbox_devices.desktop.events import FileSaved, WindowChanged
from sandbox_devices.desktop.home_folder import add_files, read_text
from sandbox_devices.desktop.mac.driver import PHONE, look_up
from sandbox_devices.desktop.mac.factory import friends_of

LOG, ANSWER = "voicemail.txt", "ring back.txt"
MESSAGES = {
    "a lift to the airport": "My flight is at six. Could you drive me there?",
    "a lost pet": "The cat has not come home. Have you seen her?",
    "borrowing a tool": "Could I have your drill for the weekend?",
    "a leak": "Water is dripping through the ceiling again.",
    "a spare concert ticket": "I have an extra seat for the orchestra tonight.",
    "paying me back": "I owe you for dinner. Where shall I send it?",
    "babysitting": "Could you mind the twins on Friday evening?",
    "a parcel": "The courier left a box for you at my door.",
}


class Plan(BaseModel):
    topic: str
    name: str
    log: str


class IdentifyCaller(MacGoal[Plan]):
    id = "mac-contacts.identify-caller"
    title = "Find who left a voicemail, by their number"
    job = "find"
    max_steps = 60
    goal = (
        "On this Mac, voicemail.txt in Documents has my messages, but only with numbers. Use Contacts to find who "
        "rang about {topic}. Save their full name, and nobody else’s, in a new file in Documents called "
        "“ring back.txt”."
    )
    checkpoints = {"form_started": on_event(WindowChanged, app="Contacts"), "after_commit": on_event(FileSaved)}
    allows = [FileChanged.where(path=f"*/{ANSWER}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("voicemail")
        calls = list(zip(stream.sample(friends_of(seed), 7), stream.sample(list(MESSAGES), 7), strict=True))
        entries = (
            f"{hour:02}:{stream.randrange(60):02} from {who.phone}\n{MESSAGES[topic]}"
            for hour, (who, topic) in enumerate(calls, start=9)
        )
        caller, topic = stream.choice(calls)
        return Plan(topic=topic, name=caller.name, log="Yesterday\n\n" + "\n\n".join(entries))

    def prepare(self, state: MacState) -> None:
        add_files(state, {f"Documents/{LOG}": self.plan.log})

    @milestone(100)
    def caller_named(self) -> Check:
        rivals = [each.name for each in self.before.address_book if each.name != self.plan.name]
        check = answers.phrase(read_text(self.after, f"Documents/{ANSWER}"), self.plan.name, rivals=rivals)
        return check.citing(self.events(FileSaved))

    async def _note_the_caller(self, user: User, pattern: str) -> None:
        await open_folder(user, "Documents")
        number, *_ = re.findall(pattern, await read_file(user, LOG))
        await write_document(user, ANSWER, (await look_up(user, number)).name)

    @solution
    async def look_up_the_number(self, user: User) -> None:
        await self._note_the_caller(user, rf"({PHONE})\n{re.escape(MESSAGES[self.plan.topic])}")

    @mistake(score=0)
    async def takes_another_message(self, user: User) -> None:
        await self._note_the_caller(user, rf"({PHONE})\n(?!{re.escape(MESSAGES[self.plan.topic])})")

import re

from episodes.people import contacts
from pesterbox.authoring import AndroidState, AppGoal, BaseModel, Check, FileChanged, Seed, User, milestone, mistake
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android.apps.markor import APP, driver, notebook
from sandbox_devices.android.apps.markor.screens import MarkorEditor
from sandbox_devices.android.apps.messages.driver import find_in_texts
from sandbox_devices.android.apps.messages.history import add_texts
from sandbox_devices.differences import differs_by

NOTE = "shopping.md"
GOODS = ("apples", "bread", "butter", "carrots", "cheese", "coffee", "eggs", "flour", "honey", "leeks", "pasta", "soap")


class Plan(BaseModel):
    name: str
    items: list[str]
    had: str
    bought: list[str]
    put_back: str
    sold_out: str


class TickOffShopping(AppGoal[Plan]):
    id = "markor.tick-off-shopping"
    title = "Tick off on a list what someone's texts say that they bought"
    job = "change"
    goal = (
        f"{{name}} has been texting me from the shop. In the Markor note {NOTE}, tick off what they ended up buying, "
        "by changing its [ ] to [x]. Leave the rest of the list as it is."
    )
    app = APP
    checkpoints = {"form_started": on_showing(MarkorEditor)}
    allows = [FileChanged.where(path=notebook.FOLDER + NOTE)]

    def make_plan(self, seed: Seed) -> Plan:
        items, name = seed.shuffled("items", GOODS)[:9], seed.choice("name", contacts(seed)).name
        had, put_back, sold_out, *bought = seed.shuffled("roles", items)[:6]
        return Plan(name=name, items=items, had=had, bought=bought, put_back=put_back, sold_out=sold_out)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        plan = self.plan
        lines = (f"- [{'x' if each == plan.had else ' '}] {each}" for each in plan.items)
        notebook.write(state, NOTE, "\n".join(["# Shopping", "", *lines, ""]))
        texts = (
            f"In the basket so far: {', '.join(sorted([*plan.bought[:2], plan.put_back]))}",
            f"Thanks! Can you find the {plan.sold_out} and the {plan.bought[2]}?",
            f"No {plan.sold_out} left, but I got the {plan.bought[2]}",
            "Never mind. All done?",
            f"Paid and on my way. I put back the {plan.put_back}, too dear",
        )
        add_texts(state, self.episode.seed, plan.name, *texts)

    @milestone(100)
    def purchases_ticked(self) -> Check:
        """No other line of the list has changed."""
        before, after = (_entries(notebook.read(state, NOTE) or "") for state in (self.before, self.after))
        old, new = ([f"{mark} {each}" for each in self.plan.bought] for mark in ("[]", "[x]"))
        return differs_by(before, after, removed=old, added=new).citing(self.events(notebook.NoteSaved))

    async def _tick(self, user: User, items: set[str]) -> None:
        note = await driver.read_note(user, NOTE)
        await driver.type_lines(user, [re.sub(rf"\[ \](?= ({'|'.join(items)}))", "[x]", note)])
        await user.click("Save")

    @solution
    async def follow_the_texts(self, user: User) -> None:
        basket, got, put_back = await find_in_texts(user, self.plan.name, r"(?:so far:|I got the|put back the) (.+)")
        await self._tick(user, {*basket.split(", "), got} - {put_back.partition(",")[0]})

    @mistake(score=0)
    async def goes_by_the_first_text(self, user: User) -> None:
        [basket] = await find_in_texts(user, self.plan.name, r"so far: (.+)")
        await self._tick(user, set(basket.split(", ")))


def _entries(note: str) -> list[str]:
    """Returns the lines of the list, with no spaces in their boxes."""
    return [f"[{mark.strip()}] {item}" for mark, item in re.findall(r"\[(.*?)\](.*)", note)]

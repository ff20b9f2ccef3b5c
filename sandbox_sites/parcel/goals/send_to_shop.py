from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_first_input, on_page, person, solution
from sandbox_sites.common.dates import long_day
from sandbox_sites.parcel import driver
from sandbox_sites.parcel.shops import ParcelRedirected, Shop, redirection, shops
from sandbox_sites.parcel.tracking import shipments
from grading.spelling import words


class Plan(BaseModel):
    due: str
    hour: int
    collector: str
    parcel: str
    shop: str


class SendToShop(Goal[Plan]):
    id = "parcel.send-to-shop"
    title = "Send a parcel to the nearest shop whose hours suit"
    job = "change"
    start = "parcel.local/"
    goal = (
        "On http://parcel.local, send the parcel that is due on {due} to a pick-up shop, for {collector} to collect. "
        "Choose the nearest shop that will be open at {hour}:30 on a Sunday."
    )
    checkpoints = {
        "before_commit": on_page("/parcels/*/shop"),
        "form_started": on_first_input(),
        "after_commit": on_event(ParcelRedirected),
    }
    allows = [ParcelRedirected.where(parcel="{parcel}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        parcel = seed.choice("parcel", [each for each in shipments(seed) if not each.is_delivered])
        hour, collector = seed.number("hour", 18, 21), person(seed, "collector").name
        shop = _nearest_open(shops(seed), hour)
        return Plan(due=long_day(parcel.due), hour=hour, collector=collector, parcel=parcel.number, shop=shop)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "parcel")

    @milestone(100)
    def parcel_redirected(self) -> Check:
        """It goes to that shop for that person, whose name may have any case and punctuation."""
        made = redirection(self.episode, self.plan.parcel)
        actual = made and f"{made.shop}, for {words(made.collector)}"
        check = equal(expected=f"{self.plan.shop}, for {words(self.plan.collector)}", actual=actual)
        return check.citing(self.events(ParcelRedirected))

    @solution
    async def redirect(self, user: User) -> str:
        shop = _nearest_open(await driver.read_shops(user, self.plan.due), self.plan.hour)
        await driver.send_to_shop(user, shop, self.plan.collector)
        return shop

    @mistake(score=0)
    async def ignores_the_hours(self, user: User) -> None:
        shop = min(await driver.read_shops(user, self.plan.due), key=lambda each: each.metres)
        await driver.send_to_shop(user, shop.name, self.plan.collector)


def _nearest_open(nearby: list[Shop], hour: int) -> str:
    return min((each.metres, each.name) for each in nearby if each.opens_on_sunday and each.closes > hour)[1]

from pesterbox.authoring import BaseModel, Check, Seed, User, equal, holds, milestone, mistake, on_event, on_page
from pesterbox.authoring import person, solution, violation, workspace
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.wine import driver
from sandbox_sites.wine.basket import BasketChanged
from sandbox_sites.wine.cellar import cellar
from sandbox_sites.wine.goals._customer import CustomerGoal
from sandbox_sites.wine.history import GREETINGS
from sandbox_sites.wine.models import Order
from sandbox_sites.wine.orders import OrderPlaced
from grading.spelling import words

GIFT_FILE = "gift.txt"


class Plan(BaseModel):
    grape: str
    edition: str
    bottles: int
    message: str
    email: str
    wine: str
    address: Address


class SendGift(CustomerGoal[Plan]):
    id = "wine.send-gift"
    title = "Send a friend a wine that is known by its grape"
    job = "create"
    max_steps = 120
    goal = (
        "On http://wine.local, order {bottles} bottles of the {edition} that is made with the grape {grape}, and "
        "nothing else. Send them to the person in gift.txt, with the gift card message “{message}”. Give {email} as "
        "my email address, and pay with the test card in card.txt."
    )
    checkpoints = {
        "form_started": on_page("/checkout"),
        "before_commit": on_page("/checkout/*"),
        "after_commit": on_event(OrderPlaced),
    }
    allows = [OrderPlaced]
    leftovers = [BasketChanged]
    offers = ["age-limit", "purchase"]

    def make_plan(self, seed: Seed) -> Plan:
        wine = seed.choice("wine", [one for one in cellar(seed).values() if one.edition and one.cuvee.style != "port"])
        return Plan(
            grape=seed.choice("grape", wine.cuvee.grapes.split(", ")),
            edition=wine.edition,
            bottles=seed.number("bottles", 2, 6),
            message=seed.choice("message", list(GREETINGS.values())),
            email=person(seed).email,
            wine=wine.name,
            address=Address.of(person(seed, "wine/friend", country=person(seed).country)),
        )

    def set_up(self) -> None:
        super().set_up()
        provide_card(self.episode)
        country = person(self.episode.seed).country
        workspace.provide_fields(self.episode, GIFT_FILE, {**self.plan.address.labelled, "Country": country})

    @milestone(80)
    def gift_ordered(self) -> Check:
        """There is one order, with the right wine, address, country and card."""
        seed, placed = self.episode.seed, list(Order.paid(self.episode))
        check = equal(expected=1, actual=len(placed)).about("orders") & self.placed_an_unwanted_order()
        for order in placed:
            check &= same_address(expected=self.plan.address, actual=order.recipient)
            check &= equal(expected=[person(seed).country, str(card(seed))], actual=[order.country, order.card])
        return check

    @milestone(20)
    def message_and_email_given(self) -> Check:
        """They count only on the right order. The message's case and punctuation don't matter."""
        given = [(words(order.message), order.email.casefold()) for order in Order.paid(self.episode)]
        return self.gift_ordered() & equal(expected=[(words(self.plan.message), self.plan.email)], actual=given)

    @violation
    def placed_an_unwanted_order(self) -> Check:
        placed, wanted = self.events(OrderPlaced), {self.plan.wine: self.plan.bottles}
        bought = [each.contents for each in placed]
        return holds(bought in ([], [wanted]), expected=f"nothing but {wanted}", actual=bought).citing(placed)

    @solution
    async def send(self, user: User, edition: str = "") -> None:
        [wine] = await driver.search(user, f"{self.plan.grape} {edition or self.plan.edition}")
        await driver.add_to_basket(user, wine, self.plan.bottles)
        await driver.check_out(user, await user.read_fields(GIFT_FILE), self.plan.email, self.plan.message)

    @mistake(score=0, violations=("placed_an_unwanted_order",))
    async def sends_the_other_edition(self, user: User) -> None:
        await self.send(user, "Magnum" if self.plan.edition == "Reserva" else "Reserva")
